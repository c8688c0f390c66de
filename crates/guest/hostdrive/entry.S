| The ways into the ROM: from expansion.library, from AmigaDOS, and from the patches through which
| the host learns why a program fails.

#include "host_interface.h"

FindResident = -96
RT_INIT = 22
PR_RETURN_ADDR = 176
THIS_TASK = 276
TASK_READY = 406
INTENAR = 0xDFF01C
INTENA = 0xDFF09A
INTEN = 0x4000
SETCLR = 0x8000
TC_SP_LOWER = 58
TC_SP_UPPER = 62
SPARE_STACK_BYTES = 2048

        .section .entry, "ax"
        .org 0x10
| Exec copies this to RAM, and later finds the resident module in the copy.
diag_area:
        .byte 0x90, 0                   | DAC_WORDWIDE, DAC_CONFIGTIME
        .word diag_end - diag_area, diag_point - diag_area, boot_point - diag_area
        .word name - diag_area, 0, 0
resident:
        .word 0x4AFC
        .long 0, 0
        .byte 1, 1, 0, 20               | RTF_COLDSTART, version, type, priority
        .long 0, 0, 0

| A0 is the board.
diag_point:
        add.w #resident_init - diag_area + 0x10, %a0
        move.l %a0, %d0
        lea resident(%pc), %a0
        move.l %a0, 2(%a0)
        move.l %d0, RT_INIT(%a0)
        lea diag_end(%pc), %a1
        move.l %a1, 6(%a0)
        lea name(%pc), %a1
        move.l %a1, 14(%a0)
        move.l %a1, 18(%a0)
        moveq #1, %d0
        rts

boot_point:
        move.l 4.w, %a6
        lea dos_name(%pc), %a1
        jsr FindResident(%a6)
        move.l %d0, %a0
        move.l RT_INIT(%a0), %a0
        moveq #0, %d0
        jmp (%a0)

name:   .asciz "Lorraine host drive"
dos_name:
        .asciz "dos.library"
        .even
diag_end:

resident_init:
        bsr add_boot_node
        moveq #0, %d0
        rts

        .balign 4
        .long 16
        .globl handler_segment
handler_segment:
        .long 0
        bra handler

| Rings with what is on the stack, and changes no register.
        .macro RING service
        pea \service
        bsr ring_with_stack
        addq.l #4, %sp
        .endm

ring_with_stack:
        movem.l %a0-%a1, -(%sp)
        lea 12(%sp), %a1
        lea doorbell(%pc), %a0
        move.l %a1, (%a0)
        movem.l (%sp)+, %a0-%a1
        rts

| Defines a patch, and the variable for the function that it replaces.
        .macro PATCH name
        .globl \name\()_patch, \name\()_original
        .bss
\name\()_original:
        .space 4
        .section .entry
\name\()_patch:
        .endm

        .macro GO_ON name
        move.l \name\()_original(%pc), -(%sp)
        rts
        .endm

| Calls the original. Unless `if_good` branches, the host is shown the arguments and the caller.
        .macro WATCH name, if_good, service
        PATCH \name
        movem.l %d0-%d1/%a0-%a1, -(%sp)
        pea 1f(%pc)
        GO_ON \name
1:      tst.l %d0
        \if_good 2f
        RING \service
2:      lea 16(%sp), %sp
        tst.l %d0
        rts
        .endm

        WATCH open_library, bne, SERVICE_NO_LIBRARY
        WATCH open_device, beq, SERVICE_NO_DEVICE
        WATCH alloc_mem, bne, SERVICE_NO_MEMORY
        WATCH open_screen, bne, SERVICE_NO_SCREEN

| A Kickstart's CMove keeps only the register's offset.
        PATCH copper_move
        and.l #0x1FE, %d0
        GO_ON copper_move

| A Kickstart's Exec needs little stack, and boot blocks that make their own give it no more. So a
| caller that has left its task's stack is lent another, if nobody else has that. For a boot block
| AROS lifts the task's bounds, which counts the same.
        .macro ROOMY name
        PATCH \name
        move.l \name\()_original(%pc), -(%sp)
        bra with_room
        .endm

        ROOMY roomy_alloc_mem
        ROOMY roomy_do_io

| The function is on the stack. Neither takes anything in A0.
with_room:
        move.l THIS_TASK(%a6), %a0
        tst.l TC_SP_LOWER(%a0)
        beq 1f
        cmp.l TC_SP_LOWER(%a0), %sp
        blo 1f
        cmp.l TC_SP_UPPER(%a0), %sp
        blo 2f
1:      lea is_lent(%pc), %a0
        bset #0, (%a0)
        bne 2f
        move.l %sp, -(%a0)
        exg %a0, %sp
        move.l (%a0), %a0
        jsr (%a0)
        move.l (%sp), %sp
        lea is_lent(%pc), %a0
        clr.b (%a0)
        addq.l #4, %sp
        tst.l %d0
2:      rts

        .bss
        .space SPARE_STACK_BYTES
is_lent:
        .space 4
        .section .entry

| AROS puts a preempted task into the ready list with interrupts on, and so loses one if an
| interrupt adds another just then. Disable() is of no use in the midst of a switch.
        PATCH enqueue
        move.l %a0, %d0
        sub.l %a6, %d0
        cmp.l #TASK_READY, %d0
        bne 2f
        move.w INTENAR, -(%sp)
        move.w #INTEN, INTENA
        bsr 2f
        and.w #INTEN, (%sp)+
        beq 1f
        move.w #SETCLR + INTEN, INTENA
1:      rts
2:      GO_ON enqueue

        .globl old_open_library_patch
old_open_library_patch:
        moveq #0, %d0
        bra open_library_patch

        PATCH alert
        move.l %d7, -(%sp)
        RING SERVICE_ALERT
        addq.l #4, %sp
        GO_ON alert

| Not a function but a task's trap handler: the exception's number is on the stack.
        PATCH trap
        RING SERVICE_TRAP
        GO_ON trap

        PATCH load_seg
        RING SERVICE_LOADING
        pea 1f(%pc)
        GO_ON load_seg
1:      RING SERVICE_LOADED
        rts

        PATCH error_report
        movem.l %d1-%d3, -(%sp)
        bsr needs_requester
        movem.l (%sp)+, %d1-%d3
        tst.l %d0
        bne 1f
        rts
1:      GO_ON error_report

| LONG call_on_stack(code, arguments, length, stack, size): what RunCommand does from version 36.
        .globl call_on_stack
call_on_stack:
        movem.l %d2-%d7/%a2-%a6, -(%sp)
        movem.l 48(%sp), %d2-%d6
        move.l 4.w, %a6
        move.l THIS_TASK(%a6), %a1
        move.l %sp, %d1
        add.l %d6, %d5
        move.l %d5, %sp
        move.l %d1, -(%sp)
        move.l %d6, -(%sp)
        move.l %sp, PR_RETURN_ADDR(%a1)
        move.l %d2, %a1
        move.l %d3, %a0
        move.l %d4, %d0
        jsr (%a1)
        move.l 4(%sp), %sp
        movem.l (%sp)+, %d2-%d7/%a2-%a6
        rts
