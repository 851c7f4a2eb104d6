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
send "$owner" rank-registry "$registry" 0 list_manager "$manager" Active
echo "export MANAGER=$manager"

crates=$(instantiate "$owner" lootcrate)
echo "export CRATES=$crates"

# add_game NAME RATED [ARGUMENT...]: deploys a game under the manager, and lists it there.
add_game() {
    local name=$1 rated=$2
    shift 2
    address=$(instantiate "$owner" "$name" "$manager" "$@")
    send "$owner" manager "$manager" 0 list_game "$address" "\"$name\"" "$rated"
    echo "export $(tr '[:lower:]' '[:upper:]' <<<"$name")=$address"
}
add_game chess true
add_game checkers true
add_game rhascau false
add_game solitaire false
add_game tournament false
add_game gangwars false "$crates"
send "$owner" lootcrate "$crates" 0 list_game "$address" Active
