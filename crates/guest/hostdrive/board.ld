/* The host board, which may be given any address: see host_board.rs in the hardware. */
SECTIONS {
    .text 0 : { KEEP(*(.entry)) *(.text .text.* .rodata .rodata.*) }
    .bss 0x4000 : { *(.bss .bss.* COMMON) }
    ASSERT(. <= 0x8000, "the variables overlap the doorbell")
    .doorbell 0x8000 : { doorbell = .; }
    .data : { *(.data .data.*) }
    ASSERT(SIZEOF(.data) == 0, "nothing would initialise these variables")
    /DISCARD/ : { *(.comment .note* .eh_frame) }
}
