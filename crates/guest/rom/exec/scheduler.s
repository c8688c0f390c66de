| Sharing the CPU between tasks, and the signals that wake them.
|
| A task that is not running has its PC, status register, D0-D7 and A0-A6 on its own stack, in that
| order from tc_SPReg up. With an FPU a longword comes first. It is 0 if the task has not used the FPU,
| and is otherwise followed by its control registers, its data registers and its frame.
|
| Tasks change only on the way back to user mode.
        .include "offsets.i"
        .text

GLOBAL Disable_entry
        DISABLE
        rts

GLOBAL Enable_entry
        ENABLE
        rts

GLOBAL Forbid_entry
        addq.b  #1,TDNestCnt(a6)
        rts

GLOBAL permit
        move.l  a6,-(sp)
        move.l  4.w,a6
        bsr.s   Permit_entry
        move.l  (sp)+,a6
        rts

GLOBAL Permit_entry
        subq.b  #1,TDNestCnt(a6)
        bge.s   1f
give_way:
        tst.b   SysFlags(a6)
        bpl.s   1f
        tst.b   IDNestCnt(a6)
        bge.s   1f
        move.l  a5,-(sp)
        lea     schedule_if_user(pc),a5
        bsr     Supervisor_entry
        move.l  (sp)+,a5
1:      rts

GLOBAL Reschedule_entry
        bset    #SB_SCHEDULE,SysFlags(a6)
        tst.b   TDNestCnt(a6)
        bge.s   1f
        tst.b   IDNestCnt(a6)
        bmi.s   give_way
        move.w  #0x8004,CUSTOM+INTREQ   | the end of a software interrupt will do it
1:      rts

schedule_if_user:
        btst    #SUPERVISOR_BIT,(sp)
        beq     Schedule_entry
        rte

| Each interrupt ends here, with D0-D1, A0-A1 and A5-A6 above its frame.
GLOBAL ExitIntr_entry
        btst    #SUPERVISOR_BIT,24(sp)
        bne.s   resume
        move.l  4.w,a6
        tst.b   TDNestCnt(a6)
        bge.s   resume
        tst.b   SysFlags(a6)
        bmi.s   schedule
resume: movem.l (sp)+,d0-d1/a0-a1/a5-a6
        rte

GLOBAL Schedule_entry
        movem.l d0-d1/a0-a1/a5-a6,-(sp)
schedule:
        move.w  #0x2700,sr
        bclr    #SB_SCHEDULE,SysFlags(a6)
        move.l  ThisTask(a6),a1
        btst    #TB_EXCEPT,TC_FLAGS(a1)
        bne.s   1f
        move.l  TaskReady(a6),a0
        tst.l   (a0)
        beq.s   resume
        move.b  LN_PRI(a0),d1
        cmp.b   LN_PRI(a1),d1
        blt.s   resume
        bgt.s   1f
        btst    #SB_QUANTUM_OVER,SysFlags(a6)
        beq.s   resume
1:      bsr     make_ready
        movem.l (sp)+,d0-d1/a0-a1/a5-a6

GLOBAL Switch_entry
        move.w  #0x2700,sr
        move.l  a5,-(sp)
        move.l  usp,a5
        movem.l d0-d7/a0-a6,-(a5)
        move.l  (sp)+,52(a5)
        move.l  4.w,a6
        move.w  (sp)+,-(a5)
        move.l  (sp)+,-(a5)
        move.l  ThisTask(a6),a3
        move.w  IDNestCnt(a6),TC_IDNESTCNT(a3)
        move.l  a5,TC_SPREG(a3)
        btst    #TB_SWITCH,TC_FLAGS(a3)
        beq.s   1f
        move.l  TC_SWITCH(a3),a5
        jsr     (a5)
1:      move.l  4.w,a6
        btst    #AFB_68010,AttnFlags+1(a6)
        beq.s   2f
        btst    #AFB_68881,AttnFlags+1(a6)
        beq.s   1f
        move.l  ThisTask(a6),a3
        move.l  TC_SPREG(a3),a5
        .chip   68040
        fsave   -(a5)
        tst.b   (a5)
        beq.s   3f
        fmovem.x fp0-fp7,-(a5)
        fmovem.l fpcr/fpsr/fpiar,-(a5)
        .chip   68000
        move.l  #-1,-(a5)
3:      move.l  a5,TC_SPREG(a3)
        bra.s   1f

| Forgets the running task.
GLOBAL Dispatch_entry
        addq.l  #6,sp
        move.l  4.w,a6
        btst    #AFB_68010,AttnFlags+1(a6)
        beq.s   2f
1:      addq.l  #2,sp
2:      move.w  #-1,IDNestCnt(a6)
        move.w  #0xC000,CUSTOM+INTENA
3:      move.w  #0x2700,sr
        move.l  TaskReady(a6),a3
        move.l  (a3),d0
        bne.s   4f
        addq.l  #1,IdleCount(a6)
        bset    #SB_SCHEDULE,SysFlags(a6)
        stop    #0x2000
        bra.s   3b
4:      lea     TaskReady(a6),a0
        move.l  d0,(a0)
        move.l  d0,a1
        move.l  a0,LN_PRED(a1)
        addq.l  #1,DispCount(a6)
        move.l  a3,ThisTask(a6)
        move.w  Quantum(a6),Elapsed(a6)
        and.b   #0x3F,SysFlags(a6)
        move.b  #TS_RUN,TC_STATE(a3)
        move.w  TC_IDNESTCNT(a3),IDNestCnt(a6)
        bmi.s   5f
        move.w  #0x4000,CUSTOM+INTENA
5:      move.b  TC_FLAGS(a3),d2
        bpl.s   6f
        move.l  TC_LAUNCH(a3),a5
        jsr     (a5)
6:      move.l  TC_SPREG(a3),a5
        bclr    #TB_EXCEPT,TC_FLAGS(a3)
        beq.s   launch
        move.l  a5,usp                  | the exception's code runs below the task's saved state
        PUSH_FORMAT
        pea     Exception_entry(pc)
        clr.w   -(sp)
        rte

launch: btst    #AFB_68010,AttnFlags+1(a6)
        beq.s   2f
        move.w  #0x20,-(sp)             | the frame's format
        btst    #AFB_68881,AttnFlags+1(a6)
        beq.s   2f
        tst.b   (a5)
        beq.s   1f
        addq.l  #4,a5
        .chip   68040
        fmovem.l (a5)+,fpcr/fpsr/fpiar
        fmovem.x (a5)+,fp0-fp7
1:      frestore (a5)+
        .chip   68000
2:      lea     66(a5),a2
        move.l  a2,usp
        move.l  (a5)+,-(sp)
        move.w  (a5)+,-(sp)
        movem.l (a5),d0-d7/a0-a6
        rte

| Runs the task's tc_ExceptCode, and then goes on with the state that lies on its stack.
GLOBAL Exception_entry
        move.w  IDNestCnt(a6),-(sp)
        move.l  TC_SIGWAIT(a3),-(sp)
        move.w  #0x00FF,IDNestCnt(a6)
        move.w  #0x4000,CUSTOM+INTENA
        move.l  TC_SIGRECVD(a3),d0
        and.l   TC_SIGEXCEPT(a3),d0
        eor.l   d0,TC_SIGEXCEPT(a3)
        eor.l   d0,TC_SIGRECVD(a3)
        ENABLE
        movem.l TC_EXCEPTDATA(a3),a1-a2
        jsr     (a2)
        move.l  4.w,a6
        lea     1f(pc),a5
        bra     supervisor_trap
1:      move.w  #0x2700,sr
        addq.l  #6,sp
        btst    #AFB_68010,AttnFlags+1(a6)
        beq.s   2f
        addq.l  #2,sp
2:      move.l  usp,a5
        move.l  ThisTask(a6),a3
        or.l    d0,TC_SIGEXCEPT(a3)
        move.l  (a5)+,TC_SIGWAIT(a3)
        move.w  (a5)+,IDNestCnt(a6)
        bmi     launch
        move.w  #0x4000,CUSTOM+INTENA
        bra     launch

| Puts the task in A1 behind those of its priority that are ready. It changes D0, D1 and A0.
make_ready:
        move.b  #TS_READY,TC_STATE(a1)
        move.b  LN_PRI(a1),d1
        move.l  TaskReady(a6),d0
1:      move.l  d0,a0
        move.l  (a0),d0
        beq.s   2f
        cmp.b   LN_PRI(a0),d1
        ble.s   1b
2:      move.l  LN_PRED(a0),d0
        move.l  a1,LN_PRED(a0)
        move.l  a0,(a1)
        move.l  d0,LN_PRED(a1)
        move.l  d0,a0
        move.l  a1,(a0)
        rts

GLOBAL Signal_entry
        movem.l d1/a0-a1,-(sp)
        DISABLE
        or.l    d0,TC_SIGRECVD(a1)
        move.l  TC_SIGRECVD(a1),d0
        move.l  TC_SIGEXCEPT(a1),d1
        and.l   d0,d1
        bne.s   3f
        cmp.b   #TS_WAIT,TC_STATE(a1)
        bne.s   2f
        and.l   TC_SIGWAIT(a1),d0
        beq.s   2f
1:      move.l  a1,d0
        REMOVE
        move.l  d0,a1
        bsr.s   make_ready
        move.l  ThisTask(a6),a0
        cmp.b   LN_PRI(a0),d1
        bgt.s   4f
2:      ENABLE
        movem.l (sp)+,d1/a0-a1
        rts
3:      bset    #TB_EXCEPT,TC_FLAGS(a1)
        cmp.b   #TS_WAIT,TC_STATE(a1)
        beq.s   1b
4:      ENABLE
        movem.l (sp)+,d1/a0-a1
        bra     Reschedule_entry

GLOBAL Wait_entry
        move.l  a1,-(sp)
        move.l  ThisTask(a6),a1
        move.l  d0,TC_SIGWAIT(a1)
        DISABLE
1:      and.l   TC_SIGRECVD(a1),d0
        bne.s   2f
        move.b  #TS_WAIT,TC_STATE(a1)
        move.l  a0,-(sp)
        lea     TaskWait(a6),a0
        ADD_TAIL
        move.l  (sp)+,a0
        move.l  a5,d0
        lea     Switch_entry(pc),a5
        bsr     Supervisor_entry
        move.l  d0,a5
        move.l  TC_SIGWAIT(a1),d0
        bra.s   1b
2:      eor.l   d0,TC_SIGRECVD(a1)
        ENABLE
        move.l  (sp)+,a1
        tst.l   d0
        rts

| The first instruction traps in user mode, and the handler of that goes on at A5.
GLOBAL Supervisor_entry
GLOBAL supervisor_trap
        or.w    #0x2000,sr
        PUSH_FORMAT
        pea     supervisor_return(pc)
        move.w  sr,-(sp)
        jmp     (a5)
GLOBAL supervisor_return
        rts

| Nearly every semaphore is free when it is asked for, and wanted by nobody when it is released.
GLOBAL ObtainSemaphore_entry
        addq.b  #1,TDNestCnt(a6)
        addq.w  #1,SS_QUEUECOUNT(a0)
        bne.s   1f
        move.l  ThisTask(a6),SS_OWNER(a0)
        addq.w  #1,SS_NESTCOUNT(a0)
        bra     Permit_entry
1:      jsr     obtain_held_semaphore_entry
        bra     Permit_entry

GLOBAL ReleaseSemaphore_entry
        addq.b  #1,TDNestCnt(a6)
        tst.w   SS_QUEUECOUNT(a0)
        bne.s   1f
        clr.l   SS_OWNER(a0)
        clr.w   SS_NESTCOUNT(a0)
        subq.w  #1,SS_QUEUECOUNT(a0)
        bra     Permit_entry
1:      jsr     release_wanted_semaphore_entry
        bra     Permit_entry
