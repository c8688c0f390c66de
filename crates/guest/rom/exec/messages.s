| Messages, and requests to devices. Boot blocks call these on a stack of a hundred bytes.
        .include "offsets.i"
        .text

GLOBAL ReplyMsg_entry
        move.l  MN_REPLYPORT(a1),d0
        bne.s   1f
        move.b  #NT_FREEMSG,LN_TYPE(a1)
        rts
1:      movem.l a0-a1,-(sp)
        move.l  d0,a0
        DISABLE
        move.b  #NT_REPLYMSG,LN_TYPE(a1)
        bra.s   deliver

GLOBAL PutMsg_entry
        movem.l a0-a1,-(sp)
        DISABLE
        move.b  #NT_MESSAGE,LN_TYPE(a1)
deliver:
        move.l  a0,-(sp)
        lea     MP_MSGLIST(a0),a0
        ADD_TAIL
        move.l  (sp)+,a0
        move.l  MP_SIGTASK(a0),d0
        beq.s   3f
        move.l  d0,a1
        moveq   #3,d0
        and.b   MP_FLAGS(a0),d0
        bne.s   1f
        move.l  d1,-(sp)
        move.b  MP_SIGBIT(a0),d1
        bset    d1,d0
        move.l  (sp)+,d1
        addq.b  #1,TDNestCnt(a6)        | the port may be gone once its task has run
        jsr     -324(a6)                | Signal
        ENABLE
        movem.l (sp)+,a0-a1
        jmp     Permit_entry
1:      subq.b  #2,d0
        beq.s   3f                      | PA_IGNORE
        bpl.s   2f
        jsr     -180(a6)                | PA_SOFTINT: Cause
        bra.s   3f
2:      jsr     (a1)                    | the fourth action calls a function
3:      ENABLE
        movem.l (sp)+,a0-a1
        rts

GLOBAL GetMsg_entry
        movem.l a0-a1,-(sp)
        lea     MP_MSGLIST(a0),a0
        DISABLE
        move.l  (a0),a1
        move.l  (a1),d0
        beq.s   1f
        move.l  d0,(a0)
        exg     d0,a1
        move.l  a0,LN_PRED(a1)
1:      ENABLE
        movem.l (sp)+,a0-a1
        tst.l   d0
        rts

GLOBAL WaitPort_entry
        move.l  a1,-(sp)
1:      move.l  MP_MSGLIST(a0),a1
        tst.l   (a1)
        bne.s   2f
        bsr.s   wait_at_port
        bra.s   1b
2:      move.l  a1,d0
        move.l  (sp)+,a1
        rts

wait_at_port:
        move.w  d1,-(sp)
        move.b  MP_SIGBIT(a0),d1
        moveq   #0,d0
        bset    d1,d0
        move.w  (sp)+,d1
        jmp     -318(a6)                | Wait

GLOBAL SendIO_entry
        clr.b   IO_FLAGS(a1)
begin_io:
        move.b  #NT_MESSAGE,LN_TYPE(a1)
        movem.l a1/a6,-(sp)
        move.l  IO_DEVICE(a1),a6
        jsr     -30(a6)
        movem.l (sp)+,a1/a6
        rts

GLOBAL DoIO_entry
        move.b  #1,IO_FLAGS(a1)         | IOF_QUICK
        bsr.s   begin_io
        btst    #0,IO_FLAGS(a1)
        beq.s   1f
        move.b  #NT_REPLYMSG,LN_TYPE(a1)
GLOBAL WaitIO_entry
1:      btst    #0,IO_FLAGS(a1)
        bne.s   3f
        move.l  a0,-(sp)
        move.l  MN_REPLYPORT(a1),a0
        DISABLE
1:      cmp.b   #NT_MESSAGE,LN_TYPE(a1)
        bne.s   2f
        bsr.s   wait_at_port
        bra.s   1b
| A request that was never sent, or has been waited for already, is in no list.
2:      move.l  (a1),d0
        beq.s   4f
        btst    #0,d0
        bne.s   4f
        move.l  d0,a0
        cmp.l   LN_PRED(a0),a1
        bne.s   4f
        move.l  a1,d0
        REMOVE
        move.l  d0,a1
4:      ENABLE
        move.l  (sp)+,a0
3:      move.b  IO_ERROR(a1),d0
        ext.w   d0
        ext.l   d0
        rts

GLOBAL AbortIO_entry
        movem.l a1/a6,-(sp)
        move.l  IO_DEVICE(a1),a6
        jsr     -36(a6)
        movem.l (sp)+,a1/a6
        rts
