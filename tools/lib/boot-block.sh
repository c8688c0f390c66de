# shellcheck shell=sh

# write_complement NUMBER FILE OFFSET
write_complement() {
    for shift in 24 16 8 0; do
        printf '%b' "\\0$(printf %o $((~$1 >> shift & 255)))"
    done | dd of="$2" bs=1 seek="$3" conv=notrunc status=none
}

# set_checksum FILE: the long words of its boot block, added with end-around carry, must give all
# ones. The second is the checksum.
set_checksum() {
    dd if=/dev/zero of="$1" bs=4 seek=1 count=1 conv=notrunc status=none
    sum=0
    for long in $(od -An -v -tu4 --endian=big -N1024 "$1"); do
        sum=$((sum + long))
        sum=$(((sum & 0xFFFFFFFF) + (sum >> 32)))
    done
    write_complement "$sum" "$1" 4
}

# set_rom_checksum FILE: the same sum over a whole ROM, whose checksum is 24 bytes from its end and
# is zero so far.
set_rom_checksum() {
    sum=$(od -An -v -tu4 --endian=big "$1" | awk '
        { for (i = 1; i <= NF; i++) if ((sum += $i) >= 2 ^ 32) sum -= 2 ^ 32 - 1 }
        END { printf "%.0f", sum }')
    write_complement "$sum" "$1" $(($(wc -c <"$1") - 24))
}
