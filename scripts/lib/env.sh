# shellcheck shell=bash
# Sourced by every script. It puts the project's Rust on the PATH, installing it
# if need be, and keeps all build output in a cache outside the checkout.

RUST_VERSION=1.86.0
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export INKADE_CACHE=${INKADE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/inkade}
export CARGO_TARGET_DIR=$INKADE_CACHE/target
mkdir -p "$INKADE_CACHE"

say() { printf '%s\n' "$*" >&2; }
die() { say "error: $*"; exit 1; }
have() { command -v "$1" >/dev/null; }

# Whether the Rust on the PATH is the right version, with all the parts we use.
rust_is_ready() {
    local sysroot
    [[ $(rustc --version 2>/dev/null) == "rustc $RUST_VERSION "* ]] &&
        sysroot=$(rustc --print sysroot) &&
        [[ -d $sysroot/lib/rustlib/wasm32-unknown-unknown && -d $sysroot/lib/rustlib/src ]] &&
        cargo clippy --version >/dev/null 2>&1
}

# Puts a folder first on the PATH if it holds such a Rust.
use_rust_in() {
    [[ -x $1/rustc ]] && PATH=$1:$PATH rust_is_ready && export PATH=$1:$PATH
}

use_rustup_rust() {
    have rustup &&
        use_rust_in "$(dirname "$(RUSTUP_AUTO_INSTALL=0 rustup which --toolchain "$RUST_VERSION" rustc 2>/dev/null)")"
}

set_up_rust() {
    local own=$INKADE_CACHE/rust-$RUST_VERSION
    if use_rust_in "$own/bin" || rust_is_ready || use_rustup_rust; then
        return
    fi
    say "Installing Rust $RUST_VERSION with its Wasm target, once."
    if have micromamba; then
        rm -rf "$own"
        micromamba create --quiet --yes --prefix "$own" --override-channels --channel conda-forge \
            "rust=$RUST_VERSION" "rust-src=$RUST_VERSION" \
            "rust-std-wasm32-unknown-unknown=$RUST_VERSION" >&2 &&
            use_rust_in "$own/bin" && return
    fi
    if ! have rustup && have curl; then
        export RUSTUP_HOME=$INKADE_CACHE/rustup PATH=$INKADE_CACHE/rustup/bin:$PATH
        have rustup || curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
            CARGO_HOME=$RUSTUP_HOME sh -s -- -y --no-modify-path --default-toolchain none >&2 || true
    fi
    have rustup && rustup toolchain install "$RUST_VERSION" --profile default \
        --component rust-src --target wasm32-unknown-unknown >&2 && use_rustup_rust && return
    die "could not install Rust $RUST_VERSION. Install rustup or micromamba, and try again."
}

# build_program NAME [--workspace]: builds one of our programs, and prints its path. It selects
# the default members or all of them, never one, so that dependencies keep their features.
build_program() {
    (cd "$ROOT" && cargo build --locked --bin "$@" >&2) || return
    printf '%s\n' "$CARGO_TARGET_DIR/debug/$1"
}

# claim_builds FOLDER CHECKOUT: Cargo goes by the times of files, so it would take another
# checkout's newer build for this one's. This forgets our own crates if they were built elsewhere.
claim_builds() {
    local folder=$CARGO_TARGET_DIR/$1 crate
    [[ $(cat "$folder/checkout" 2>/dev/null) == "$2" ]] && return
    for crate in inkade rlibc floor probe "$ROOT"/contracts/*; do
        rm -rf "$folder"/{,*/,*/*/,*/*/*/}.fingerprint/"${crate##*/}"-*
    done
    mkdir -p "$folder"
    printf '%s\n' "$2" >"$folder/checkout"
}

have cc || die "a C compiler is needed: install build-essential, or the Xcode command line tools."
set_up_rust
for folder in debug release ink wasm32-unknown-unknown; do claim_builds "$folder" "$ROOT"; done
