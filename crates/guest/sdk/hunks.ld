/* One section for each hunk. They lie far apart, so that nothing reaches another by distance. */
SECTIONS {
    .text 0x1000000 : { KEEP(*(.entry)) KEEP(*(.resident)) *(.text .text.* .rodata .rodata.*) }
    .data 0x2000000 : { *(.data .data.*) }
    .chip 0x3000000 : { *(.chip) }
    .bss 0x4000000 : { *(.bss .bss.* COMMON) }
    /DISCARD/ : { *(.comment .note* .eh_frame) }
}
