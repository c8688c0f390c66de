# shellcheck shell=sh
# The set-up that tools/run, tools/test and tools/bench share. They set $root and source it.
# Everything here prints to standard error, because standard output may be the Amiga's.

target=${CARGO_TARGET_DIR:-${root:?}/target}
missing=

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 2
}

has() {
    command -v "$1" >/dev/null
}

has_library() {
    PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null | grep -qF "$1"
}

# want PACKAGE TEST...: marks a Debian package for install_wanted, unless the test succeeds.
want() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

# What it takes to build Lorraine and to open its window.
want_basics() {
    has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    has cargo || fail "Rust is not installed; get it from https://rustup.rs"
    [ "$(uname)" = Linux ] || return 0
    want build-essential has cc
    want pkg-config has pkg-config
    want libasound2-dev pkg-config --exists alsa
    want libudev-dev pkg-config --exists libudev
    if has apt-get; then
        want libx11-6 has_library libX11.so.6
        want libxcursor1 has_library libXcursor.so.1
    fi
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        fail "these packages are missing; as root, run: apt-get install$missing"
    fi
}

install_wanted() {
    [ -n "$missing" ] || return 0
    has apt-get || fail "install what these Debian packages hold, then try again:$missing"
    echo "Installing:$missing" >&2
    # One broken source fails the update, although the others may have everything.
    as_root apt-get -qq update >&2 || true
    # shellcheck disable=SC2086 # a list of words
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 \
        install --yes --no-install-recommends $missing </dev/null >&2 ||
        fail "apt-get could not install:$missing"
    missing=
}

# use_python NAME REQUIREMENT...: puts some packages' commands on the path, from a Python
# environment of their own.
use_python() {
    venv=$target/$1
    shift
    want python3-venv python3 -c 'import ensurepip'
    install_wanted
    if [ "$(cat "$venv/installed" 2>/dev/null)" != "$*" ]; then
        python3 -m venv "$venv"
        "$venv/bin/pip" --quiet --disable-pip-version-check install "$@" >&2
        echo "$*" >"$venv/installed"
    fi
    PATH=$(CDPATH='' cd -- "$venv/bin" && pwd):$PATH
}

# Installs the web page's tools, unless they are those of its lock file.
use_node_modules() {
    want nodejs has node
    want npm has npm
    install_wanted
    if ! cmp -s "$root/web/package-lock.json" "$root/web/node_modules/installed"; then
        (cd "$root/web" && npm ci --silent --no-audit --no-fund >&2)
        cp "$root/web/package-lock.json" "$root/web/node_modules/installed"
    fi
}

# use_rust_for TRIPLE: makes `cargo` one that builds for another system: rustup's if it can add the
# target, or else conda-forge's, in a folder of its own. $std is then what cargo has to be told.
# shellcheck disable=SC2034 # the caller uses it
use_rust_for() {
    std=
    rustup target add "$1" >/dev/null 2>&1 && return
    has micromamba || fail "run: rustup target add $1"
    cross=$(mkdir -p "$target" && CDPATH='' cd -- "$target" && pwd)/cross-rust
    [ -x "$cross/bin/cargo" ] ||
        micromamba create --yes --quiet --prefix "$cross" --channel conda-forge rust=1.96.0 \
            rust-src rust-std-wasm32-unknown-unknown rust-std-aarch64-apple-darwin >&2
    PATH=$cross/bin:$PATH
    if [ ! -d "$cross/lib/rustlib/$1" ]; then
        std=-Zbuild-std
        export RUSTC_BOOTSTRAP=1
    fi
}

# Leaves the optimised program in $lorraine.
build_release() {
    lorraine=$target/release/lorraine
    # The first build takes minutes, so it shows its progress.
    quiet=
    [ ! -x "$lorraine" ] || quiet=--quiet
    cargo build --release --locked $quiet --manifest-path "$root/Cargo.toml" \
        --target-dir "$target" >&2
}
