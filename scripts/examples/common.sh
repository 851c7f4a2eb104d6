# shellcheck shell=bash
# What the example scripts share. They need cargo-contract 5 and a node.

URL=${INKADE_URL:-ws://127.0.0.1:9944}
BUNDLES=$(dirname "${BASH_SOURCE[0]}")/../../cli/artifacts
# One token of the dev node, in its smallest unit.
TOKEN=1000000000000
# The address of //Alice, who deploys.
ALICE=5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY

# instantiate SIGNER NAME [ARGUMENT...]: deploys a contract, and prints its address.
instantiate() {
    local signer=$1 name=$2 output
    shift 2
    # A random salt gives each run contracts of its own.
    output=$(cargo contract instantiate "$BUNDLES/$name.contract" --url "$URL" --suri "$signer" \
        --salt "$(od -An -N8 -tx1 /dev/urandom | tr -d ' ')" \
        --execute --skip-confirm --output-json --constructor new --args "$@") || return
    sed -n 's/^  "contract": "\(.*\)",$/\1/p' <<<"$output"
}

# send SIGNER NAME ADDRESS VALUE MESSAGE [ARGUMENT...]: sends a transaction.
send() {
    local signer=$1 name=$2 address=$3 value=$4 message=$5
    shift 5
    cargo contract call "$BUNDLES/$name.contract" --url "$URL" --suri "$signer" --contract "$address" \
        --value "$value" --execute --skip-confirm --message "$message" --args "$@" >/dev/null
}

# view NAME ADDRESS MESSAGE [ARGUMENT...]: prints the answer to a dry run.
view() {
    local name=$1 address=$2 message=$3
    shift 3
    cargo contract call "$BUNDLES/$name.contract" --url "$URL" --suri //Alice --contract "$address" \
        --message "$message" --args "$@" | sed -n 's/^ *Result //p'
}

# newest NAME ADDRESS: prints the id of the newest game. On a chain that others use
# too, take it from Game::games_of instead.
newest() {
    view "$1" "$2" Game::config | sed 's/.*games: \([0-9]*\).*/\1/'
}

# result NAME ADDRESS MESSAGE ID: prints how a game ended, and the fees so far.
result() {
    view "$1" "$2" "$3" "$4" | grep -o 'End {[^}]*}'
    echo "Fees: $(view "$1" "$2" Game::credit_of "$ALICE")"
}

# board NAME ADDRESS MESSAGE ID: prints a game's board, a row to a line.
board() {
    view "$1" "$2" "$3" "$4" | sed 's/^Ok(Ok(\[//; s/\]))$//; s/, /\n/g'
}

# play_duel NAME ADDRESS SIDE MOVE...: //Alice takes SIDE and stakes 10 tokens against
# //Bob. They make the moves in turn, and the result is reported for points.
play_duel() {
    local name=$1 address=$2 side=$3 stake=$((10 * TOKEN)) signers=(//Alice //Bob) ply=0 id move
    shift 3

    send //Alice "$name" "$address" "$stake" Duel::create \
        "$side" 'Clock { base_seconds: 3600, increment_seconds: 10 }' "$stake" None None
    id=$(newest "$name" "$address")
    send //Bob "$name" "$address" "$stake" Duel::join "$id"
    echo "Game $id has begun."

    for move in "$@"; do
        # A text argument keeps its double quotes.
        send "${signers[ply++ % 2]}" "$name" "$address" 0 Duel::play "$id" "\"$move\""
        echo "Played $move"
    done
    # The last move ended the game, and paid the winner.
    result "$name" "$address" Duel::game "$id"
    board "$name" "$address" Duel::board "$id"
    send //Alice "$name" "$address" 0 Game::report "$id"
}
