#!/usr/bin/env bash
# Plays a few moves of casual solitaire with cargo contract, on the suite from deploy.sh.
set -euo pipefail
# shellcheck source=scripts/examples/common.sh
source "$(dirname "$0")/common.sh"
: "${SOLITAIRE:?run deploy.sh first, as its comment shows}"

send //Alice solitaire "$SOLITAIRE" 0 create Normal true
id=$(newest solitaire "$SOLITAIRE")
for _ in 1 2 3; do
    send //Alice solitaire "$SOLITAIRE" 0 play "$id" '[Open]'
done
board solitaire "$SOLITAIRE" board "$id"
# Other moves read like '[DeckToColumn { to: 2 }, ColumnToColumn { from: 4, to: 0, cards: 2 }]'.
send //Alice solitaire "$SOLITAIRE" 0 resign "$id"
result solitaire "$SOLITAIRE" game "$id"
