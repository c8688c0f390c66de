| The Amiga's registers and their bits, under the names of the Hardware Reference Manual.
|
| Custom chip registers are offsets from CUSTOM, as the Copper wants them. CIA registers are
| offsets from CIAA or CIAB. Bits are masks, to be joined with "+", since "|" starts a comment.

CUSTOM = 0xDFF000

| Registers to read
BLTDDAT = 0x000
DMACONR = 0x002
VPOSR = 0x004
VHPOSR = 0x006
DSKDATR = 0x008
JOY0DAT = 0x00A
JOY1DAT = 0x00C
CLXDAT = 0x00E
ADKCONR = 0x010
POT0DAT = 0x012
POT1DAT = 0x014
POTGOR = 0x016
SERDATR = 0x018
DSKBYTR = 0x01A
INTENAR = 0x01C
INTREQR = 0x01E
DENISEID = 0x07C

| Disk, beam, serial port and game ports
DSKPT = 0x020
DSKPTH = 0x020
DSKPTL = 0x022
DSKLEN = 0x024
DSKDAT = 0x026
REFPTR = 0x028
VPOSW = 0x02A
VHPOSW = 0x02C
COPCON = 0x02E
SERDAT = 0x030
SERPER = 0x032
POTGO = 0x034
JOYTEST = 0x036
DSKSYNC = 0x07E

| Blitter
BLTCON0 = 0x040
BLTCON1 = 0x042
BLTAFWM = 0x044
BLTALWM = 0x046
BLTCPT = 0x048
BLTCPTH = 0x048
BLTCPTL = 0x04A
BLTBPT = 0x04C
BLTBPTH = 0x04C
BLTBPTL = 0x04E
BLTAPT = 0x050
BLTAPTH = 0x050
BLTAPTL = 0x052
BLTDPT = 0x054
BLTDPTH = 0x054
BLTDPTL = 0x056
BLTSIZE = 0x058
BLTCMOD = 0x060
BLTBMOD = 0x062
BLTAMOD = 0x064
BLTDMOD = 0x066
BLTCDAT = 0x070
BLTBDAT = 0x072
BLTADAT = 0x074

| Copper
COP1LC = 0x080
COP1LCH = 0x080
COP1LCL = 0x082
COP2LC = 0x084
COP2LCH = 0x084
COP2LCL = 0x086
COPJMP1 = 0x088
COPJMP2 = 0x08A

| Display window and control
DIWSTRT = 0x08E
DIWSTOP = 0x090
DDFSTRT = 0x092
DDFSTOP = 0x094
DMACON = 0x096
CLXCON = 0x098
INTENA = 0x09A
INTREQ = 0x09C
ADKCON = 0x09E

| Audio channels
    .irp n, 0, 1, 2, 3
AUD\n\()LC = 0x0A0 + 16 * \n
AUD\n\()LCH = 0x0A0 + 16 * \n
AUD\n\()LCL = 0x0A2 + 16 * \n
AUD\n\()LEN = 0x0A4 + 16 * \n
AUD\n\()PER = 0x0A6 + 16 * \n
AUD\n\()VOL = 0x0A8 + 16 * \n
AUD\n\()DAT = 0x0AA + 16 * \n
    .endr

| Bitplanes
BPLCON0 = 0x100
BPLCON1 = 0x102
BPLCON2 = 0x104
BPLCON3 = 0x106
BPL1MOD = 0x108
BPL2MOD = 0x10A
BPLCON4 = 0x10C
    .irp n, 1, 2, 3, 4, 5, 6
BPL\n\()PT = 0x0E0 + 4 * (\n - 1)
BPL\n\()PTH = 0x0E0 + 4 * (\n - 1)
BPL\n\()PTL = 0x0E2 + 4 * (\n - 1)
BPL\n\()DAT = 0x110 + 2 * (\n - 1)
    .endr

| Sprites
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
SPR\n\()PT = 0x120 + 4 * \n
SPR\n\()PTH = 0x120 + 4 * \n
SPR\n\()PTL = 0x122 + 4 * \n
SPR\n\()POS = 0x140 + 8 * \n
SPR\n\()CTL = 0x142 + 8 * \n
SPR\n\()DATA = 0x144 + 8 * \n
SPR\n\()DATB = 0x146 + 8 * \n
    .endr

| COLOR00 to COLOR31
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
COLOR0\n = 0x180 + 2 * \n
COLOR1\n = 0x194 + 2 * \n
COLOR2\n = 0x1A8 + 2 * \n
    .endr
COLOR30 = 0x1BC
COLOR31 = 0x1BE

| Of the later chip sets; the first ignores them
BEAMCON0 = 0x1DC
DIWHIGH = 0x1E4
FMODE = 0x1FC
NOOP = 0x1FE

| DMACON, INTENA, INTREQ and ADKCON set the bits given with SETCLR, and else clear them
SETCLR = 0x8000
ALL_BITS = 0x7FFF

| DMACON
AUD0EN = 0x0001
AUD1EN = 0x0002
AUD2EN = 0x0004
AUD3EN = 0x0008
DSKEN = 0x0010
SPREN = 0x0020
BLTEN = 0x0040
COPEN = 0x0080
BPLEN = 0x0100
DMAEN = 0x0200
BLTPRI = 0x0400
BZERO = 0x2000
BBUSY = 0x4000

| INTENA and INTREQ
INT_TBE = 0x0001
INT_DSKBLK = 0x0002
INT_SOFT = 0x0004
INT_PORTS = 0x0008
INT_COPER = 0x0010
INT_VERTB = 0x0020
INT_BLIT = 0x0040
INT_AUD0 = 0x0080
INT_AUD1 = 0x0100
INT_AUD2 = 0x0200
INT_AUD3 = 0x0400
INT_RBF = 0x0800
INT_DSKSYN = 0x1000
INT_EXTER = 0x2000
INTEN = 0x4000

| ADKCON
USE0V1 = 0x0001
USE1V2 = 0x0002
USE2V3 = 0x0004
USE3VN = 0x0008
USE0P1 = 0x0010
USE1P2 = 0x0020
USE2P3 = 0x0040
USE3PN = 0x0080
FAST = 0x0100
MSBSYNC = 0x0200
WORDSYNC = 0x0400
UARTBRK = 0x0800
MFMPREC = 0x1000

| BPLCON0, in which the number of planes is a multiple of BPU
ERSY = 0x0002
LACE = 0x0004
LPEN = 0x0008
GAUD = 0x0100
COLOR = 0x0200
DBLPF = 0x0400
HOMOD = 0x0800
BPU = 0x1000
HIRES = 0x8000

| COPCON
CDANG = 0x0002

| BLTCON0
USED = 0x0100
USEC = 0x0200
USEB = 0x0400
USEA = 0x0800

| BLTCON1
LINE = 0x0001
DESC = 0x0002
FCI = 0x0004
IFE = 0x0008
EFE = 0x0010

| SERDATR
RXD = 0x0800
TSRE = 0x1000
TBE = 0x2000
RBF = 0x4000
OVRUN = 0x8000

| The CIAs
CIAA = 0xBFE001
CIAB = 0xBFD000
PRA = 0x000
PRB = 0x100
DDRA = 0x200
DDRB = 0x300
TALO = 0x400
TAHI = 0x500
TBLO = 0x600
TBHI = 0x700
TODLO = 0x800
TODMID = 0x900
TODHI = 0xA00
SDR = 0xC00
ICR = 0xD00
CRA = 0xE00
CRB = 0xF00

| PRA of CIA A. All but OVL are active low.
OVL = 0x01
LED = 0x02
DSKCHANGE = 0x04
DSKPROT = 0x08
DSKTRACK0 = 0x10
DSKRDY = 0x20
FIR0 = 0x40
FIR1 = 0x80

| PRB of CIA B. All are active low.
DSKSTEP = 0x01
DSKDIREC = 0x02
DSKSIDE = 0x04
DSKSEL0 = 0x08
DSKSEL1 = 0x10
DSKSEL2 = 0x20
DSKSEL3 = 0x40
DSKMOTOR = 0x80

| PRB of either CIA: the pin that timer A can drive
PB6 = 0x40

| ICR
ICR_TA = 0x01
ICR_TB = 0x02
ICR_ALRM = 0x04
ICR_SP = 0x08
ICR_FLG = 0x10
ICR_SETCLR = 0x80

| CRA and CRB; CR_SPMODE is only in the first, CR_COUNT_A and CR_ALARM only in the second
CR_START = 0x01
CR_PBON = 0x02
CR_OUTMODE = 0x04
CR_RUNMODE = 0x08
CR_LOAD = 0x10
CR_INMODE = 0x20
CR_SPMODE = 0x40
CR_COUNT_A = 0x40
CR_ALARM = 0x80

| Copper instructions. Horizontal positions are in colour clocks.
    .macro cmove register, value
    dc.w \register, \value
    .endm

    .macro cwait line, clock=0
    dc.w (((\line) & 0xFF) << 8) + ((\clock) & 0xFE) + 1, 0xFFFE
    .endm

    .macro cend
    dc.w 0xFFFF, 0xFFFE
    .endm
