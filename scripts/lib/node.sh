# shellcheck shell=bash
# Finds or builds the stock node and cargo-contract. Source env.sh first.

NODE_VERSION=0.42.0
CARGO_CONTRACT_VERSION=5.0.3
OWN_NODE=$INKADE_CACHE/node-$NODE_VERSION/bin/substrate-contracts-node

# Prints the path of a node that is already here, or fails.
find_node() {
    if [[ -n ${CONTRACTS_NODE:-} ]]; then
        command -v "$CONTRACTS_NODE" || die "CONTRACTS_NODE is not a program: $CONTRACTS_NODE"
    else
        command -v substrate-contracts-node || command -v "$OWN_NODE"
    fi
}

build_node() {
    local folder=$INKADE_CACHE/node-build tool
    for tool in protoc clang; do
        have "$tool" || die "building the node needs $tool. On Debian: apt-get install protobuf-compiler clang libclang-dev"
    done
    say "Building substrate-contracts-node $NODE_VERSION, once. It takes about 35 minutes on 2 cores, and 7 GB in $folder."
    if [[ ! -d $folder ]]; then
        rm -rf "$folder.new" && mkdir -p "$folder.new"
        (cd "$folder.new" && cargo info --quiet "contracts-node@$NODE_VERSION" >/dev/null)
        local crates=("${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/"contracts-node-$NODE_VERSION.crate")
        tar -xzf "${crates[0]}" -C "$folder.new" --strip-components=1
        printf '\n[workspace]\n' >>"$folder.new/Cargo.toml"
        mv "$folder.new" "$folder"
    fi
    # A dev node is fast enough with only its hottest crates optimised, and needs no relay runtimes.
    (
        cd "$folder" || exit
        unset CARGO_TARGET_DIR
        export CARGO_PROFILE_RELEASE_DEBUG=0 WASM_BUILD_WORKSPACE_HINT=$folder WASM_BUILD_TYPE=release \
            CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback SKIP_ROCOCO_RUNTIME_WASM_BUILD=1 \
            SKIP_WESTEND_RUNTIME_WASM_BUILD=1 SKIP_CONTRACTS_PARACHAIN_RUNTIME_WASM_BUILD=1
        cargo build --release --locked --config profile.release.opt-level=0 \
            --config=profile.release.package.{cranelift-codegen,regalloc2,blake2b_simd,twox-hash,curve25519-dalek,keccak,impl-serde}.opt-level=2 >&2
    )
    mkdir -p "$(dirname "$OWN_NODE")"
    mv "$folder/target/release/substrate-contracts-node" "$OWN_NODE"
    rm -rf "$folder"
}

ensure_node() {
    find_node >/dev/null || build_node
}

# Prints a setting by which Cargo links the builder's Binaryen, and does not compile that C++ again.
builders_binaryen() {
    local folder
    folder=$(cd "$ROOT" && cargo build --locked --workspace --bin inkade-builder --message-format json |
        jq --raw-output 'select(.linked_libs // [] | index("static=wasm-opt-cc")) | .out_dir')
    printf '[target.%s.binaryen]\n' "$(rustc --print host-tuple)"
    printf 'rustc-link-lib = ["static=wasm-opt-cc"]\nrustc-link-search = ["%s"]\n' "$folder"
    sed -n 's/^cargo:\(CXXBRIDGE_[A-Z0-9]*\)=\(.*\)/\1 = "\2"/p' "$folder/../output"
}

# Puts cargo-contract 5 on the PATH. It needs jq.
ensure_cargo_contract() {
    local own=$INKADE_CACHE/cargo-contract-$CARGO_CONTRACT_VERSION
    export PATH=$own/bin:$PATH
    [[ $(cargo-contract contract --version 2>/dev/null) == *" 5."* ]] && return
    say "Building cargo-contract $CARGO_CONTRACT_VERSION, once. It takes about 7 minutes on 2 cores."
    mkdir -p "$own"
    builders_binaryen >"$own/binaryen.toml"
    env -u CARGO_TARGET_DIR CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo install cargo-contract \
        --version "$CARGO_CONTRACT_VERSION" --locked --root "$own" --config "$own/binaryen.toml" >&2
}

port_is_taken() {
    (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null
}
