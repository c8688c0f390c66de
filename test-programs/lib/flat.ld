/* One piece of memory: code, then data, then the space that is not in the file. */
SECTIONS {
    .text : { *(.text) *(.data) }
    .bss : { *(.bss) }
    program_end = .;
}
