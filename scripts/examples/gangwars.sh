#!/usr/bin/env bash
# Fights a casual battle of three against three with cargo contract, on the suite from deploy.sh.
set -euo pipefail
# shellcheck source=scripts/examples/common.sh
source "$(dirname "$0")/common.sh"
: "${GANGWARS:?run deploy.sh first, as its comment shows}"

terms='Terms { casual: true, format: Full { team_size: 3, modes: [AllOut, Brawl] }, registration_seconds: 3600,
    reveal_seconds: 60, max_rounds: Some(1000), crates_for_playing: 0, crates_for_winning: 0 }'
send //Alice gangwars "$GANGWARS" 0 create "$terms"
id=$(newest gangwars "$GANGWARS")
character=0
for player in //Alice //Bob //Charlie //Dave //Eve //Ferdie; do
    send "$player" gangwars "$GANGWARS" 0 join "$id" "Roster($((character++)))" 250
done

send //Bob gangwars "$GANGWARS" 0 start "$id"
# A dry run of `finish` is refused for as long as there are rounds to fight.
while [[ $(view gangwars "$GANGWARS" finish "$id") == *NotOver* ]]; do
    send //Bob gangwars "$GANGWARS" 0 simulate "$id" 50
done
send //Bob gangwars "$GANGWARS" 0 finish "$id"
result gangwars "$GANGWARS" game "$id"
board gangwars "$GANGWARS" board "$id"
