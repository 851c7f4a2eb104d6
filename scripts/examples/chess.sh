#!/usr/bin/env bash
# Plays a staked game of chess with cargo contract, on the suite from deploy.sh.
set -euo pipefail
# shellcheck source=scripts/examples/common.sh
source "$(dirname "$0")/common.sh"
: "${CHESS:?run deploy.sh first, as its comment shows}" "${REGISTRY:?}"

# Légal's mate.
play_duel chess "$CHESS" White e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 f3e5 g4d1 c4f7 e8e7 c3d5
view rank-registry "$REGISTRY" leaderboard
