# shellcheck shell=bash
# What building and testing the web app need. Source env.sh first.

NODEJS_VERSION=22

nodejs_is_ready() {
    have node && have npm && (($(node --print 'parseInt(process.versions.node)') >= NODEJS_VERSION))
}

# Puts Node.js on the PATH, and installs the app's packages.
ensure_packages() {
    local own=$INKADE_CACHE/nodejs-$NODEJS_VERSION
    nodejs_is_ready || export PATH=$own/bin:$PATH
    if ! nodejs_is_ready; then
        have micromamba || die "the web app's tests need Node.js $NODEJS_VERSION or later, with npm"
        micromamba create --quiet --yes --prefix "$own" --override-channels --channel conda-forge \
            "nodejs=$NODEJS_VERSION" >&2
    fi
    [[ $ROOT/web/node_modules/.package-lock.json -nt $ROOT/web/package-lock.json ]] ||
        npm ci --prefix "$ROOT/web" --no-audit --no-fund >&2
}

# Names the browser for Playwright, in $CHROMIUM. The headless shell runs the tests fastest.
ensure_chromium() {
    CHROMIUM=${CHROMIUM:-$(command -v chromium-headless-shell chromium chromium-browser google-chrome | head -n 1 || true)}
    [[ -n $CHROMIUM ]] ||
        die "the web app's tests need Chromium. On Debian: apt-get install chromium-headless-shell. Or set CHROMIUM to its path."
    export CHROMIUM
}

# Puts Caddy on the PATH, for the test of a site behind a proxy.
ensure_caddy() {
    export PATH=$PATH:$INKADE_CACHE/caddy/bin
    have caddy || have micromamba || die "the web app's tests need Caddy. On Debian: apt-get install caddy"
    have caddy || micromamba create --quiet --yes --prefix "$INKADE_CACHE/caddy" --override-channels --channel conda-forge caddy >&2
}

# optimise_wasm MODULE [PASS...] rewrites a module in web/generated, without its functions' names.
optimise_wasm() {
    local file=$ROOT/web/generated/$1_bg.wasm
    "$ROOT/web/node_modules/.bin/wasm-opt" "$file" --output "$file" "${@:2}" --strip-debug \
        --enable-{bulk-memory,multivalue,nontrapping-float-to-int,reference-types,sign-ext}
}

# Builds the core, the bots' search and tournaments for a browser, into web/generated.
build_web_core() {
    local target=wasm32-unknown-unknown registry remaps=()
    # A panic names its file, and no path of the builder's belongs in the app.
    for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        remaps+=("--remap-path-prefix=$registry=crates")
    done
    remaps+=("--remap-path-prefix=$(rustc --print sysroot)=rust" "--remap-path-prefix=$INKADE_CACHE=cache")
    (
        cd "$ROOT" || exit
        # The standard library is built too, without the code that words a panic.
        RUSTC_BOOTSTRAP=1 CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${remaps[*]}") \
            cargo build --locked --profile web --package=inkade-{,search-,tournament-}wasm \
            --no-default-features --target "$target" \
            -Zbuild-std=std,panic_abort -Zbuild-std-features=panic_immediate_abort,optimize_for_size || exit
        for module in inkade_wasm:core inkade_search_wasm:search inkade_tournament_wasm:tournament; do
            cargo run --quiet --locked --package inkade-bindings -- \
                "$CARGO_TARGET_DIR/$target/web/${module%:*}.wasm" web/generated "${module#*:}" || exit
        done
        # The core is what a first move waits for. Like functions compress best side by side, and not inlined.
        optimise_wasm core -Oz --one-caller-inline-max-function-size 20 --low-memory-unused --zero-filled-memory \
            --reorder-functions-by-name &&
            optimise_wasm search && optimise_wasm tournament
    ) >&2
}
