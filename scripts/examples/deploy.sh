#!/usr/bin/env bash
# Deploys and wires the suite with cargo contract, and prints the addresses as variables:
#
#   eval "$(scripts/examples/deploy.sh)"
set -euo pipefail
# shellcheck source=scripts/examples/common.sh
source "$(dirname "$0")/common.sh"
owner=//Alice

registry=$(instantiate "$owner" rank-registry)
echo "export REGISTRY=$registry"

# A prize of 100 tokens earns 4,000 points, and a channel takes one token at least.
manager=$(instantiate "$owner" manager "$registry" $((100 * TOKEN)) "$TOKEN")
send "$owner" rank-registry "$registry" 0 list_manager "$manager" Active >/dev/null
echo "export MANAGER=$manager"

for game in chess checkers; do
    address=$(instantiate "$owner" "$game" "$manager")
    send "$owner" manager "$manager" 0 list_game "$address" "\"$game\"" true >/dev/null
    echo "export $(tr '[:lower:]' '[:upper:]' <<<"$game")=$address"
done
