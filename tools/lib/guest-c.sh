# shellcheck shell=sh
# The C half of tools/build-guest, which sets $work and defines `deliver`.
# crates/guest/sdk/README.md describes the BUILD files that it reads.

# Patterns must expand in the same order everywhere.
LC_COLLATE=C
unset LC_ALL
SDK=crates/guest/sdk
# The committed binaries are this compiler's. Another makes other bytes of the same source.
GCC_VERSION=12.2.0

# GCC for Linux assumes that words may lie at odd addresses, so it must not join bytes into them.
compile() {
    case $1 in
    *.s) m68k-linux-gnu-as -m68000 --register-prefix-optional --fatal-warnings --MD "$2.d" \
        -I test-programs/lib -I $SDK -I "$(dirname "$1")" -o "$2" "$1" ;;
    *.S) m68k-linux-gnu-gcc -m68000 -Wa,--register-prefix-optional,--fatal-warnings -MMD -MF "$2.d" \
        -I $SDK -c -o "$2" "$1" ;;
    *)
        # shellcheck disable=SC2086 # a list of words
        m68k-linux-gnu-gcc -std=gnu11 -Wall -Werror -g -Os -m68000 -msoft-float -ffreestanding \
            -fno-pic -fomit-frame-pointer -fno-strict-aliasing -fno-delete-null-pointer-checks \
            -fno-store-merging -fno-expensive-optimizations -fno-tree-loop-distribute-patterns \
            -ffunction-sections -fdata-sections --param=min-pagesize=0 -fexec-charset=ISO-8859-1 \
            -MMD -MF "$2.d" -I $SDK ${3-} -S -o "$2.s" "$1"
        # It may still take the middle of a long word as a word.
        if grep -E '^\s[a-z]+\.[wl] (.*,)?(-?[0-9]*[13579]\(|\(-?[0-9]*[13579],)' "$2.s" >&2; then
            echo "error: $1: a word lies at an odd address" >&2 && exit 1
        fi
        # shellcheck disable=SC2086 # a list of words
        m68k-linux-gnu-gcc -m68000 ${3-} -c -o "$2" "$2.s"
        ;;
    esac
}

# is_current OBJECT: whether it is newer than this file and than all that it was made from.
is_current() {
    [ -f "$1" ] || return 1
    # shellcheck disable=SC2162 # a backslash continues the line
    read _ sources <"$1.d"
    for source in $sources tools/lib/guest-c.sh; do
        # shellcheck disable=SC3013 # every shell has -nt
        { [ -f "$source" ] && [ "$1" -nt "$source" ]; } || return 1
    done
}

# object SOURCE OPTIONS: adds it to $objects, compiling it unless that has been done.
object() {
    made=$tools/objects/$(echo "$1$2" | tr -c 'A-Za-z0-9\n' _).o
    is_current "$made" || compile "$1" "$made" "$2"
    objects="$objects $made"
}

prepare_c() {
    tools=${CARGO_TARGET_DIR:-target}/guest
    mkdir -p "$tools/objects"
    if ! cmp -s tools/lib/elf2hunk.rs "$tools/elf2hunk.rs"; then
        rustc --edition 2024 -D warnings -o "$tools/elf2hunk" tools/lib/elf2hunk.rs
        cp tools/lib/elf2hunk.rs "$tools"
    fi
    if [ "$(m68k-linux-gnu-gcc -dumpfullversion)" != $GCC_VERSION ] && ${check:?}; then
        echo "warning: the C binaries are GCC $GCC_VERSION's, so they are built but not compared" >&2
        comparable=false
    fi
}

# Leaves the ROM in $work/image, and its functions' addresses in $work/symbols.
link_rom() {
    for part in text.c system.c arithmetic.s; do
        object $SDK/$part "$everywhere"
    done
    # shellcheck disable=SC2086 # a list of words
    m68k-linux-gnu-ld --fatal-warnings --no-warn-rwx-segments -z noexecstack --gc-sections \
        --enable-non-contiguous-regions -e 0 -T "$folder/rom.ld" -o "${work:?}/elf" $objects
    m68k-linux-gnu-objcopy -O binary --gap-fill 0xFF "$work/elf" "$work/image"
    set_rom_checksum "$work/image"
    m68k-linux-gnu-nm --numeric-sort "$work/elf" | sed -n 's/^00\(f.....\) [TtW] /\1 /p' >"$work/symbols"
}

# build_c FOLDER KIND WORD...: a word is a pattern for source files, or an option for the compiler.
build_c() {
    folder=$1 kind=$2 objects='' options='' everywhere=''
    shift 2
    for word; do
        case $word in -*) options="$options $word" ;; esac
    done
    case $kind in
    program) object $SDK/start.c '' ;;
    library) object $SDK/library.c '' ;;
    bare | data) ;;
    board) everywhere=-mpcrel ;;
    rom) everywhere="-DIN_ROM -ffixed-a6 -Wvla -Walloca -I$folder" ;;
    *) echo "error: $folder/BUILD: unknown kind $kind" >&2 && exit 1 ;;
    esac
    for word; do
        case $word in -*) continue ;; esac
        for file in "$folder"/$word; do
            object "$file" "$options $everywhere"
        done
    done
    if [ "$kind" = data ]; then
        # shellcheck disable=SC2086 # one word
        m68k-linux-gnu-objcopy -O binary $objects "$work/image"
        return
    fi
    if [ "$kind" = rom ]; then
        link_rom
        return
    fi
    for part in text.c system.c arithmetic.s; do
        object $SDK/$part "$everywhere"
    done
    if [ "$kind" = board ]; then
        # shellcheck disable=SC2086 # a list of words
        m68k-linux-gnu-ld --fatal-warnings --no-warn-rwx-segments -z noexecstack --gc-sections \
            -e 0 -T "$folder/board.ld" -o "$work/elf" $objects
        m68k-linux-gnu-objcopy -O binary -j .text "$work/elf" "$work/image"
        return
    fi
    # shellcheck disable=SC2086 # a list of words
    m68k-linux-gnu-ld --fatal-warnings --no-warn-rwx-segments -z noexecstack --emit-relocs \
        --gc-sections -e 0 -T $SDK/hunks.ld -o "$work/elf" $objects
    case $folder in
    test-programs/*) "$tools/elf2hunk" "$work/elf" "$work/image" --symbols ;;
    *) "$tools/elf2hunk" "$work/elf" "$work/image" ;;
    esac
}

# build_folder FOLDER: makes each target of its BUILD file.
build_folder() {
    # shellcheck disable=SC2162 # a backslash continues the line
    while read target recipe; do
        case $target in '' | '#'*) continue ;; esac
        # shellcheck disable=SC2086 # a list of words
        build_c "$1" $recipe
        if [ -n "${debug:-}" ]; then
            mkdir -p "$(dirname "$debug/$target")"
            cp "$work/image" "$debug/$target"
            [ "$kind" = data ] || cp "$work/elf" "$debug/$target.elf"
        elif ${comparable:-true}; then
            deliver "$1/$target" cat cat
            if [ "$kind" = rom ]; then
                mv "$work/symbols" "$work/image"
                deliver "$1/${target%.*}.symbols" cat cat
            fi
        fi
    done <"$1/BUILD"
}
