# shellcheck shell=sh

# set_checksum FILE: the long words of its boot block, added with end-around carry, must give all
# ones. The second is the checksum.
set_checksum() {
    dd if=/dev/zero of="$1" bs=4 seek=1 count=1 conv=notrunc status=none
    sum=0
    for long in $(od -An -v -tu4 --endian=big -N1024 "$1"); do
        sum=$((sum + long))
        sum=$(((sum & 0xFFFFFFFF) + (sum >> 32)))
    done
    for shift in 24 16 8 0; do
        printf '%b' "\\0$(printf %o $((~sum >> shift & 255)))"
    done | dd of="$1" bs=1 seek=4 conv=notrunc status=none
}
