#!/usr/bin/env bash
# Plays random moves in a game of checkers in which your wallet has a seat. It needs jq.
#
#   INKADE_SURI=//Bob scripts/examples/checkers-bot.sh ID
set -euo pipefail
id=$1
me=$(inkade key show --json | jq -r .address)

while :; do
    game=$(inkade checkers show "$id" --json)
    if jq -e '.status == "ended"' <<<"$game" >/dev/null; then
        jq -r .ending <<<"$game"
        exit
    fi
    move=$(jq -r --arg me "$me" --argjson luck "$RANDOM" \
        'select(.[.turn].wallet == $me) | .legal | select(length > 0) | .[$luck % length]' <<<"$game")
    if [[ -n $move ]]; then
        inkade checkers move "$id" "$move" --json >/dev/null
    else
        sleep 0.5
    fi
done
