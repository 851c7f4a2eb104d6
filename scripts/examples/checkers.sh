#!/usr/bin/env bash
# Plays a staked game of checkers with cargo contract, on the suite from deploy.sh.
set -euo pipefail
# shellcheck source=scripts/examples/common.sh
source "$(dirname "$0")/common.sh"
: "${CHECKERS:?run deploy.sh first, as its comment shows}" "${REGISTRY:?}"

# Black wins by leaving White without a move.
play_duel checkers "$CHECKERS" Black \
    11-15 23-18 15-19 24x15 10x19 18-15 7-11 15-10 6x15 28-24 19x28 27-23 11-16 23-19 15x24 \
    31-27 24x31 22-17 31x22x13 32-27 2-7 30-26 7-10 26-23 9-14 27-24 10-15 21-17 14x21x30 \
    23-18 15x22 29-25 22x29 24-19 16x23
view rank-registry "$REGISTRY" leaderboard
