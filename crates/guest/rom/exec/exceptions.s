| The CPU's exceptions: interrupts, traps, and the ways into supervisor mode.
        .include "offsets.i"
        .text

| Leaves the interrupts that are both requested and enabled in D1.
        .macro  LEVEL number
GLOBAL interrupt_level_\number
        movem.l d0-d1/a0-a1/a5-a6,-(sp)
again_\number:
        lea     CUSTOM,a0
        move.l  4.w,a6
        move.w  INTENAR(a0),d1
        btst    #14,d1
        beq     leave
        and.w   INTREQR(a0),d1
        .endm

        .macro  SERVE bit, then=ExitIntr_entry
        btst    #\bit,d1
        beq.s   1f
        movem.l IntVects+12*\bit(a6),a1/a5
        pea     \then
        jmp     (a5)
1:
        .endm

        LEVEL   1
        SERVE   0
        SERVE   1
        SERVE   2
        bra     leave
        LEVEL   2
        SERVE   3
leave:  jmp     ExitIntr_entry
        LEVEL   3
        SERVE   6
        SERVE   5
        SERVE   4
        bra     leave
        LEVEL   4
        SERVE   8, again_4
        SERVE   10, again_4
        SERVE   7, again_4
        SERVE   9, again_4
        bra     leave
        LEVEL   5
        SERVE   12
        SERVE   11
        bra     leave
        LEVEL   6
        SERVE   14
        SERVE   13
        bra     leave
GLOBAL interrupt_level_7
        movem.l d0-d1/a0-a1/a5-a6,-(sp)
        move.l  4.w,a6
        movem.l IntVects+12*15(a6),a1/a5
        jsr     (a5)
        movem.l (sp)+,d0-d1/a0-a1/a5-a6
        rte

| The handler of an interrupt that has none: it silences the one in A1.
GLOBAL silence_interrupt
        move.w  a1,INTREQ(a0)
        rts

| The vertical blank also times the running task's turn.
GLOBAL serve_vertical_blank
        subq.w  #1,Elapsed(a6)
        bgt.s   1f
        clr.w   Elapsed(a6)
        or.b    #(1<<SB_SCHEDULE)+(1<<SB_QUANTUM_OVER),SysFlags(a6)
| Calls the servers of the chain in A1, until one returns with the Z flag clear.
GLOBAL serve_chain
1:      move.w  14(a1),-(sp)
        move.l  a2,-(sp)
        move.l  (a1),a2
1:      move.l  (a2),d0
        beq.s   2f
        movem.l IS_DATA(a2),a1/a5
        move.l  d0,-(sp)
        lea     CUSTOM,a0
        move.l  4.w,a6
        jsr     (a5)
        move.l  (sp)+,a2
        beq.s   1b
2:      move.l  (sp)+,a2
        move.w  (sp)+,CUSTOM+INTREQ
        rts

GLOBAL privilege_violation
        cmp.l   #supervisor_trap,2(sp)
        bne.s   1f
        move.l  #supervisor_return,2(sp)
        jmp     (a5)
1:      pea     8.w
        bra     3f

| A vector's place in this table gives its number.
GLOBAL trap_table
        .rept   64
        bsr.w   trap
        .endr
trap:   sub.l   #trap_table+4,(sp)
        lsr.w   2(sp)
        lsr.w   2(sp)
| The task's tc_TrapCode gets the number above the CPU's frame, and every register as it was.
3:      subq.l  #4,sp
        move.l  a0,-(sp)
        move.l  4.w,a0
        move.l  ThisTask(a0),a0
        move.l  TC_TRAPCODE(a0),4(sp)
        move.l  (sp)+,a0
        rts

GLOBAL default_trap_code
        move.l  (sp),d7
        bset    #31,d7
        move.l  4.w,a6
        jmp     -108(a6)                | Alert

GLOBAL default_exception_code
        rts

GLOBAL default_exit_code
        move.l  4.w,a6
        sub.l   a1,a1
        jmp     -288(a6)                | RemTask

GLOBAL SetSR_entry
        move.l  a5,-(sp)
        lea     1f(pc),a5
        jsr     Supervisor_entry
        move.l  (sp)+,a5
        rts
1:      move.w  (sp),a5
        and.w   d1,d0
        not.w   d1
        and.w   d1,(sp)
        or.w    d0,(sp)
        not.w   d1
        moveq   #0,d0
        move.w  a5,d0
        rte

GLOBAL GetCC_entry
        move.w  sr,d0
        and.w   #0xFF,d0
        rts
GLOBAL get_cc_68010
        .word   0x42C0                  | move.w ccr,d0
        rts

| The caller goes on in supervisor mode, on its own stack.
GLOBAL SuperState_entry
        move.l  a5,a0
        lea     1f(pc),a5
        jmp     Supervisor_entry
1:      move.l  a0,a5
        moveq   #0,d0
        btst    #SUPERVISOR_BIT,(sp)
        beq.s   2f
        rte
2:      move.w  (sp)+,d1
        addq.l  #4,sp
        btst    #AFB_68010,AttnFlags+1(a6)
        beq.s   3f
        addq.l  #2,sp
3:      move.l  sp,d0
        move.l  usp,sp
        or.w    #0x2000,d1
        move.w  d1,sr
        rts

GLOBAL UserState_entry
        tst.l   d0
        beq.s   1f
        move.l  sp,usp
        move.l  d0,sp
        and.w   #0xDFFF,sr
1:      rts

GLOBAL StackSwap_entry
        move.l  (sp)+,d1
        move.l  ThisTask(a6),a1
        DISABLE
        move.l  58(a1),d0               | tc_SPLower
        move.l  (a0),58(a1)
        move.l  d0,(a0)
        move.l  62(a1),d0               | tc_SPUpper
        move.l  4(a0),62(a1)
        move.l  d0,4(a0)
        move.l  8(a0),d0
        move.l  sp,8(a0)
        move.l  d0,sp
        ENABLE
        move.l  d1,-(sp)
        rts

| ULONG change_cache_register(bits, mask), for a 68020 or later: gives what CACR held.
GLOBAL change_cache_register
        movem.l 4(sp),d0-d1
        move.l  a5,a1
        lea     1f(pc),a5
        move.l  4.w,a6
        jsr     Supervisor_entry
        move.l  a1,a5
        move.l  a0,d0
        rts
1:      or.w    #0x700,sr
        .long   0x4E7A8002              | movec cacr,a0
        and.l   d1,d0
        not.l   d1
        exg     d2,a0
        and.l   d2,d1
        exg     d2,a0
        or.l    d1,d0
        .long   0x4E7B0002              | movec d0,cacr
        btst    #AFB_68040,AttnFlags+1(a6)
        beq.s   2f
        .word   0xF4F8                  | cpusha bc
2:      rte

| Called in place of a function, with the function's name after the call.
GLOBAL report_unwritten
        move.l  4.w,a0
        move.l  (sp)+,Unwritten(a0)
        sub.l   a0,a0
GLOBAL return_zero
        moveq   #0,d0
        rts
