| The parts of the ROM that lie at fixed addresses.

        .section .header, "ax"
        .word   0x1114                  | a ROM of 512 KiB
        jmp     cold_start.l            | its operand is also the CPU's first PC
        .word   0, 0xFFFF
        .word   40, 100, 40, 100        | the versions of the ROM and of Exec
        .long   -1
        .asciz  "Lorraine ROM"          | src/media/checksums.rs knows it by this
        .org    0x28
| An enum Look. Lorraine sets it for --look.
        .globl  chosen_look
chosen_look:
        .byte   0, 0
| Programs restart the machine by a jump to where a Kickstart begins.
        .org    0xD0
        reset
cold_start:
        jmp     start_machine.l

| Those written for Kickstart 1 jump to the middle.
        .section .middle, "ax"
        .word   0x1111
        jmp     cold_start.l
        .word   0, 0xFFFF, 40, 100, 40, 100
        .org    0xD0
        reset
        jmp     cold_start.l

        .section .last, "a"
        .long   0                       | the checksum
        .long   0x80000
| A 68000 that is not given an autovector reads its vector's number here.
        .word   24, 25, 26, 27, 28, 29, 30, 31
