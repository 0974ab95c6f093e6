# Cross tools for firmware/check and capi/check, which source this file. What is installed is
# used as it is. What is missing goes into a cache, without root; delete the cache to start over.
# shellcheck shell=bash

cache=${XDG_CACHE_HOME:-$HOME/.cache}/target-sudoku
debian=$cache/debian libraries=lib/$(uname -m)-linux-gnu
repository=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
PATH=$PATH:$cache/bin
# The functions that fill it hold locks, as CI runs both scripts at once.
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

# need_targets TARGET...: lets cargo build for them. rustup is asked first. Where it cannot add
# them, the rest of the script uses the newest compiler whose library sources conda-forge has.
need_targets() {
    local target missing=()
    flock 9
    for target; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] || missing+=("$target")
    done
    if [[ ${CONDA_RUST:-} ]] || ! rustup_adds "${missing[@]}"; then
        use_conda_rust
        build_core "$@"
    fi
} 9>"$cache/lock"

# The sources are for the targets that have no prebuilt library: AVR and RV32E.
rustup_adds() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/src ]] || rustup component add rust-src || return
    (($# == 0)) || rustup target add "$@"
} &>/dev/null

use_conda_rust() {
    [[ -z ${CONDA_RUST:-} ]] || return 0
    local wanted
    wanted=$(rustc --version | cut -d' ' -f2)
    export CONDA_RUST=$cache/rust
    if [[ ! -x $CONDA_RUST/first/cargo ]]; then
        command -v micromamba >/dev/null || fail "rustup cannot add the targets, and micromamba is missing"
        quietly micromamba create -y -p "$CONDA_RUST" -c conda-forge --no-deps rust-src
        local version
        version=$(basename "$CONDA_RUST"/conda-meta/rust-src-*.json | cut -d- -f3)
        quietly micromamba install -y -p "$CONDA_RUST" -c conda-forge --no-deps \
            "rust=$version" "rust-std-$(rustc --print host-tuple)=$version"
        mkdir "$CONDA_RUST/first"
        cat >"$CONDA_RUST/first/cargo" <<'SCRIPT'
#!/usr/bin/env bash
# The manifests ask for a newer compiler than this one.
[[ $1 =~ ^(add|build|clippy|run|rustc)$ ]] && set -- "$1" --ignore-rust-version "${@:2}"
exec "$CONDA_RUST/bin/cargo" "$@"
SCRIPT
        chmod +x "$CONDA_RUST/first/cargo"
    fi
    PATH=$CONDA_RUST/first:$CONDA_RUST/bin:$PATH
    echo "note: rustup cannot add targets to Rust $wanted, so this uses $(rustc --version)" >&2
}

# build_core TARGET...: compiles the core libraries that conda-forge's compiler lacks.
build_core() {
    local target missing=() libraries=$CONDA_RUST/lib/rustlib
    for target; do
        [[ -d $libraries/$target/lib ]] || missing+=("$target")
    done
    ((${#missing[@]})) || return 0
    echo "Building the core library for ${missing[*]}" >&2
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zforce-unstable-if-unmarked -Cembed-bitcode=yes" \
        quietly cargo build --release --locked --features compiler-builtins-mem \
        --manifest-path "$libraries/src/rust/library/alloc/Cargo.toml" \
        --target-dir "$CONDA_RUST/build" "${missing[@]/#/--target=}"
    for target in "${missing[@]}"; do
        mkdir -p "$libraries/$target/lib"
        find "$CONDA_RUST/build/$target" -name 'lib*-*.r*' -exec mv -t "$libraries/$target/lib" {} +
    done
    rm -r "$CONDA_RUST/build"
}

# need_debian NAME:PACKAGE...: gets each program, or file under /usr, that is missing. Debian's
# packages are unpacked rather than installed, as installing QEMU can remove other versions of its
# tools. Programs go on the PATH, and `located` finds files.
need_debian() {
    local pair names=() packages=()
    flock 9
    for pair; do
        command -v "${pair%:*}" >/dev/null || [[ $pair == /* && -e $(located "${pair%:*}") ]] && continue
        names+=("${pair%:*}")
        packages+=("${pair#*:}")
    done
    ((${#names[@]})) || return 0
    command -v apt-get >/dev/null || fail "please install ${names[*]}"

    echo "Unpacking ${packages[*]}" >&2
    local apt=$cache/apt program
    local options=(-o "Dir::State::lists=$apt/lists" -o "Dir::Cache=$apt" -o Debug::NoLocking=1)
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$debian" "$cache/bin"
    quietly apt-get "${options[@]}" update
    quietly apt-get "${options[@]}" install -y --download-only --no-install-recommends "${packages[@]}"
    # Files that are there may be in use by the other script.
    find "$apt/archives" -name '*.deb' -print0 | while read -rd '' program; do
        dpkg --fsys-tarfile "$program" | tar -x --skip-old-files -C "$debian"
    done
    rm -r "$apt"
    for program in "${names[@]}"; do
        [[ $program != /* ]] || continue
        printf '#!/bin/sh\nLD_LIBRARY_PATH="%s" exec "%s" "$@"\n' \
            "$debian/usr/$libraries:$debian/$libraries" "$debian/usr/bin/$program" >"$cache/bin/$program"
        chmod +x "$cache/bin/$program"
    done
} 9>"$cache/debian.lock"

# located PATH: where a file from need_debian is.
located() {
    if [[ -e $1 ]]; then echo "$1"; else echo "$debian$1"; fi
}

# need_conda PROGRAM VERSION [PACKAGE]: puts the program on the PATH, in that version or later.
need_conda() {
    local found
    flock 9
    PATH=$cache/$1/bin:$PATH
    found=$("$1" --version 2>/dev/null | grep -Eo '[0-9][0-9.]+') || found=0
    printf '%s\n' "$2" "$found" | sort -CV && return
    command -v micromamba >/dev/null || fail "please install $1 $2 or later"
    quietly micromamba create -y -p "$cache/$1" -c conda-forge "${3:-$1}>=$2"
} 9>"$cache/$1.lock"

# emulate MACHINE IMAGE [QEMU OPTION...]: runs an image, which exits by semihosting.
# With -icount, timers advance by instruction, so that every run gives the same figures.
emulate() {
    local qemu=(qemu-system-arm)
    [[ $1 == virt ]] && qemu=(qemu-system-riscv32 -bios none)
    timeout --foreground 300 "${qemu[@]}" -M "$1" -nographic -monitor none -nic none \
        -semihosting-config enable=on,target=native -icount shift=0,sleep=off -kernel "${@:2}" </dev/null
}

# until_line PATTERN COMMAND...: for a program that never exits, as on a real board. Prints its
# output up to the first line that matches, and ends it.
until_line() (
    exec 3< <(exec timeout 30 "${@:2}" </dev/null 2>&1)
    trap 'kill $! 2>/dev/null || true' EXIT
    sed -nE "s/\r//g; p; /$1/q" <&3
)

# within_stack_table PROFILE: reads lines of `CALL BYTES`, and fails unless docs/embedding.md
# states at least that many bytes for each call in that profile.
within_stack_table() {
    awk -F ' *[|] *' -v profile="$1" '
        NR == FNR && /^#/ { inside = /^#+ Stack$/ }
        NR == FNR && inside && /^[|]/ {
            for (i = 3; i < NF; i++) if ($i == "`" profile "`") column = i
            gsub(",", "", $column)
            for (i = split($2, calls, "`") - 1; i > 1; i -= 2) stated[calls[i]] = $column + 0
        }
        NR == FNR { next }
        { split($0, field, " "); figures = figures " " field[1] "=" field[2] }
        field[2] > stated[field[1]] + 0 { over = over " " field[1] }
        END {
            print "stack, " profile ":" figures
            if (over) print "error: more stack than the manual states:" over > "/dev/stderr"
            exit over || !figures
        }
    ' "$repository/docs/embedding.md" -
}
