#!/usr/bin/env bash
# Plays a round of a staked race with cargo contract, on the suite from deploy.sh.
# `inkade secret` works out the hash chains, and never talks to the node.
set -euo pipefail
# shellcheck source=scripts/examples/common.sh
source "$(dirname "$0")/common.sh"
: "${RHASCAU:?run deploy.sh first, as its comment shows}"

inkade=${INKADE:-$(dirname "$0")/../inkade}
players=(//Alice //Bob //Charlie //Dave) stake=$((10 * TOKEN)) heads=() salts=()

for seat in 0 1 2 3; do
    commitment=$("$inkade" secret commit "$RHASCAU" --suri "${players[seat]}")
    read -r _ _ _ "heads[seat]" _ "salts[seat]" _ <<<"${commitment/,/}"
    if ((seat == 0)); then
        send //Alice rhascau "$RHASCAU" "$stake" create 600 '[]' "Some($commitment)"
        id=$(newest rhascau "$RHASCAU")
    else
        send "${players[seat]}" rhascau "$RHASCAU" "$stake" join "$id" "Some($commitment)"
    fi
done

# advance SEAT: moves the seat's head back to its next link.
advance() {
    heads[$1]=$("$inkade" secret link "$RHASCAU" --head "${heads[$1]}" --salt "${salts[$1]}" --suri "${players[$1]}")
}
for seat in 0 1 2 3; do
    advance "$seat"
    send "${players[seat]}" rhascau "$RHASCAU" 0 reveal "$id" "${heads[seat]}"
done

# The link alone only rolls. `game` then shows a roll for as long as one waits for an action.
for seat in 0 1 2 3; do
    advance "$seat"
    send "${players[seat]}" rhascau "$RHASCAU" 0 play "$id" "Some(${heads[seat]})" '[]'
    while roll=$(view rhascau "$RHASCAU" game "$id" | grep -o 'roll: Some([1-6])'); do
        # The front vehicle moves, unless an earlier seat has destroyed it.
        send "${players[seat]}" rhascau "$RHASCAU" 0 play "$id" None '[Move { vehicle: 1, skill: None }]' 2>/dev/null ||
            send "${players[seat]}" rhascau "$RHASCAU" 0 play "$id" None '[Move { vehicle: 0, skill: None }]'
        echo "Seat $seat played its $roll"
    done
done
board rhascau "$RHASCAU" board "$id"

# When three resign, the fourth wins.
for seat in 1 2 3; do
    send "${players[seat]}" rhascau "$RHASCAU" 0 resign "$id"
done
result rhascau "$RHASCAU" game "$id"
