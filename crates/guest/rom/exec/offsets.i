| The structures of sdk/amiga/exec, for assembly.

LN_PRED = 4
LN_TYPE = 8
LN_PRI = 9
LH_TAILPRED = 8
NT_MESSAGE = 5
NT_FREEMSG = 6
NT_REPLYMSG = 7

ChkBase = 38
ColdCapture = 42
IntVects = 84
ThisTask = 276
IdleCount = 280
DispCount = 284
Quantum = 288
Elapsed = 290
SysFlags = 292
IDNestCnt = 294
TDNestCnt = 295
AttnFlags = 296
TaskReady = 406
TaskWait = 420
Unwritten = 640                         | in struct RomState
SB_SCHEDULE = 7                         | bits of the first byte of SysFlags
SB_QUANTUM_OVER = 6
AFB_68010 = 0
AFB_68040 = 3
AFB_68881 = 4

TC_FLAGS = 14
TC_STATE = 15
TC_IDNESTCNT = 16
TC_SIGWAIT = 22
TC_SIGRECVD = 26
TC_SIGEXCEPT = 30
TC_EXCEPTDATA = 38
TC_EXCEPTCODE = 42
TC_TRAPCODE = 50
TC_SPREG = 54
TC_SWITCH = 66
TC_LAUNCH = 70
TB_EXCEPT = 5
TB_SWITCH = 6
TB_LAUNCH = 7
TS_RUN = 2
TS_READY = 3
TS_WAIT = 4

MP_FLAGS = 14
MP_SIGBIT = 15
MP_SIGTASK = 16
MP_MSGLIST = 20
MN_REPLYPORT = 14
IO_DEVICE = 20
IO_FLAGS = 30
IO_ERROR = 31
IS_DATA = 14
SS_NESTCOUNT = 14
SS_OWNER = 40
SS_QUEUECOUNT = 44

CUSTOM = 0xDFF000
INTENAR = 0x1C
INTREQR = 0x1E
INTENA = 0x9A
INTREQ = 0x9C
SUPERVISOR_BIT = 5                      | in the first byte of the status register

        .macro  GLOBAL name
        .globl  \name
\name:
        .endm

| These take ExecBase in A6.
        .macro  DISABLE
        move.w  #0x4000,CUSTOM+INTENA
        addq.b  #1,IDNestCnt(a6)
        .endm

        .macro  ENABLE
        subq.b  #1,IDNestCnt(a6)
        bge.s   .Lstill\@
        move.w  #0xC000,CUSTOM+INTENA
.Lstill\@:
        .endm

| Begins an exception's frame of the short kind, whose PC and status are pushed next.
        .macro  PUSH_FORMAT
        btst    #AFB_68010,AttnFlags+1(a6)
        beq.s   .Lnone\@
        move.w  #0x20,-(sp)
.Lnone\@:
        .endm

| Adds the node in A1 to the end of the list in A0. It changes D0.
        .macro  ADD_TAIL
        addq.l  #4,a0
        move.l  LN_PRED(a0),d0
        move.l  a1,LN_PRED(a0)
        move.l  a0,(a1)
        move.l  d0,LN_PRED(a1)
        move.l  d0,a0
        move.l  a1,(a0)
        .endm

| Takes the node in A1 out of its list. It changes A0 and A1.
        .macro  REMOVE
        move.l  (a1)+,a0
        move.l  (a1),a1
        move.l  a0,(a1)
        move.l  a1,LN_PRED(a0)
        .endm
