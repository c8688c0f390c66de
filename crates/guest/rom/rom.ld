/* The ROM has no variables of its own. Its middle and its end hold what programs look for there. */
SysBase = 4;
MEMORY {
    lower : ORIGIN = 0xF80000, LENGTH = 0x40000
    middle : ORIGIN = 0xFC0000, LENGTH = 0xD8
    upper : ORIGIN = 0xFC00D8, LENGTH = 0x3FF10
    last : ORIGIN = 0xFFFFE8, LENGTH = 0x18
}
SECTIONS {
    .lower : {
        KEEP(*(.header))
        first_resident = .;
        KEEP(*(.resident))
        last_resident = .;
        *(.text .text.*)
        lower_end = .;
    } >lower
    .middle : { KEEP(*(.middle)) } >middle
    .upper : { *(.rodata .rodata.*) *(.text .text.*) } >upper
    .last : { KEEP(*(.last)) } >last
    .variables (NOLOAD) : { *(.data .data.* .bss .bss.* COMMON) } >last
    /DISCARD/ : { *(.comment .note* .eh_frame) }
}
used_end = lower_end + SIZEOF(.upper);
