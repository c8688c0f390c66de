| From reset to the first C, and back.
        .include "offsets.i"
        .text
FIRST_STACK = 0x400

GLOBAL start_machine
        move.w  #0x2700,sr
        lea     FIRST_STACK.w,sp
        move.b  #3,0xBFE201
        move.b  #2,0xBFE001             | chip RAM takes the ROM's place at 0
        lea     CUSTOM,a0
        move.w  #0x7FFF,d0
        move.w  d0,INTENA(a0)
        move.w  d0,INTREQ(a0)
        move.w  d0,0x96(a0)             | DMACON
        move.w  #0x200,0x100(a0)        | BPLCON0
        clr.w   0x180(a0)               | COLOR00
        jsr     find_old_exec
        move.l  d0,d7
        beq.s   1f
        move.l  d0,a6
        move.l  ColdCapture(a6),d0
        beq.s   1f
        clr.l   ColdCapture(a6)
        move.l  d0,a0
        lea     2f(pc),a5
        jmp     (a0)
2:      move.l  4.w,d7
        lea     FIRST_STACK.w,sp
1:      bsr.s   identify_cpu
        move.l  d0,-(sp)
        move.l  d7,-(sp)
        jsr     make_exec
        move.l  4.w,a6
        move.l  54(a6),sp               | SysStkUpper
        move.l  ThisTask(a6),a0
        move.l  TC_SPREG(a0),a0
        move.l  a0,usp
        move.w  #0,sr
        jmp     start_system

| Gives the AttnFlags in D0. Each CPU's own instruction is illegal on those before it.
identify_cpu:
        move.l  sp,a1
        moveq   #0,d0
        moveq   #0,d1
        move.l  #1f,0x10.w
        move.l  #2f,0x2C.w
        .long   0x4E7B1801              | movec d1,vbr
        moveq   #1,d0
        .chip   68040
        move.l  #0x8209,d1              | clears and enables the cache
        movec   d1,cacr
        movec   cacr,d1
        moveq   #0x7F,d0                | a 68040 does here what its library would
        tst.w   d1
        bpl.s   3f
        cinva   bc
        moveq   #0,d1
        movec   d1,tc
        bra.s   4f
3:      moveq   #3,d0
        btst    #9,d1                   | only a 68030 can freeze its data cache
        beq.s   3f
        moveq   #7,d0
3:      moveq   #1,d1
        movec   d1,cacr
        fnop
        or.w    #0x10,d0
        fsave   -(sp)
        cmp.b   #0x18,1(sp)             | the size of a 68881's frame
        beq.s   4f
        or.w    #0x20,d0
4:      clr.l   -(sp)
        frestore (sp)
        .chip   68000
1:
2:      move.l  a1,sp
        rts

GLOBAL ColdReboot_entry
        move.w  #0x4000,CUSTOM+INTENA
        lea     1f(pc),a5
        jmp     Supervisor_entry
1:      jmp     0xF800D0
