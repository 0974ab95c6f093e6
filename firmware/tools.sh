# Cross tools for firmware/check and capi/check, which source this file. What is installed is
# used as it is. What is missing goes into a cache, without root; delete the cache to start over.
# shellcheck shell=bash

cache=${XDG_CACHE_HOME:-$HOME/.cache}/target-sudoku
PATH=$PATH:$cache/bin
# The functions that fill it hold its lock, as CI runs both scripts at once.
mkdir -p "$cache"

fail() {
    echo "error: $*" >&2
    exit 1
}

# Runs a command and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$* failed:"$'\n'"$output"
}

# add_rustflags TARGET FLAGS
add_rustflags() {
    local name
    name=CARGO_TARGET_$(tr a-z- A-Z_ <<<"$1")_RUSTFLAGS
    export "$name=${!name:-} $2"
}

# need_targets TARGET...: lets cargo build for them. With micromamba, which also serves where
# rustup cannot download, a missing core library is compiled from conda-forge's Rust sources.
need_targets() {
    local version sysroot target missing=()
    flock 9
    version=$(rustc --version | cut -d' ' -f2)
    sysroot=$cache/rust-$version
    for target; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] && continue
        if ! command -v micromamba >/dev/null; then
            rustup target add "$target"
            continue
        fi
        [[ -d $sysroot/lib/rustlib/$target/lib ]] || missing+=("$target")
        add_rustflags "$target" "--sysroot=$sysroot"
    done
    ((${#missing[@]})) || return 0

    echo "Building the core library for ${missing[*]}" >&2
    local manifest=$sysroot/lib/rustlib/src/rust/library/alloc/Cargo.toml
    [[ -f $manifest ]] || quietly micromamba create -y -p "$sysroot" -c conda-forge "rust-src=$version"
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zforce-unstable-if-unmarked -Cembed-bitcode=yes" \
        quietly cargo build --release --locked --manifest-path "$manifest" \
        --features compiler-builtins-mem --target-dir "$sysroot/build" "${missing[@]/#/--target=}"
    for target in "${missing[@]}"; do
        mkdir -p "$sysroot/lib/rustlib/$target"
        mv "$sysroot/build/$target/release/deps" "$sysroot/lib/rustlib/$target/lib"
    done
    rm -r "$sysroot/build"
} 9>"$cache/lock"

# need_programs PROGRAM:PACKAGE...: puts them on the PATH. Debian's packages are unpacked rather
# than installed, as installing QEMU can remove other versions of its tools.
need_programs() {
    local pair programs=() packages=()
    flock 9
    for pair; do
        command -v "${pair%:*}" >/dev/null && continue
        programs+=("${pair%:*}")
        packages+=("${pair#*:}")
    done
    ((${#programs[@]})) || return 0
    command -v apt-get >/dev/null || fail "please install ${programs[*]}"

    echo "Unpacking ${packages[*]}" >&2
    local apt=$cache/apt root=$cache/debian program libraries
    local options=(-o "Dir::State::lists=$apt/lists" -o "Dir::Cache=$apt" -o Debug::NoLocking=1)
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$root" "$cache/bin"
    quietly apt-get "${options[@]}" update
    quietly apt-get "${options[@]}" install -y --download-only --no-install-recommends "${packages[@]}"
    find "$apt/archives" -name '*.deb' -exec dpkg -x {} "$root" \;
    rm -r "$apt"
    libraries=lib/$(uname -m)-linux-gnu
    for program in "${programs[@]}"; do
        printf '#!/bin/sh\nLD_LIBRARY_PATH="%s" exec "%s" "$@"\n' \
            "$root/usr/$libraries:$root/$libraries" "$root/usr/bin/$program" >"$cache/bin/$program"
        chmod +x "$cache/bin/$program"
    done
} 9>"$cache/lock"

# emulate MACHINE IMAGE [QEMU OPTION...]: runs an image, which prints and exits by semihosting.
# With -icount, timers advance by instruction, so that every run gives the same figures.
emulate() {
    local qemu=(qemu-system-arm)
    [[ $1 == virt ]] && qemu=(qemu-system-riscv32 -bios none)
    timeout --foreground 300 "${qemu[@]}" -M "$1" -nographic -monitor none -serial none -nic none \
        -semihosting-config enable=on,target=native -icount shift=0,sleep=off -kernel "${@:2}"
}
