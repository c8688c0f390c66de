| Collisions: CLXCON with one playfield and with two, and the moment at which a write to it tells.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"

LIST = SCRATCH + 0x100
PLANE1 = SCRATCH + 0x200
PLANE2 = SCRATCH + 0x300

    .macro planes first, second
    lea PLANE1,a0
    move.w #\first,d0
    bsr fill
    move.w #\second,d0
    bsr fill
    .endm

NEVER = 0x0820                      | plane 6 must be set
OPENS = 0
CLOSES = 1

| The Copper lets `clxcon` hold for a part of a line, and one end of that part moves from slot 48 to
| slot 78. Each of those places has a bit in `wanted`, set if the playfields meet.
    .macro gate wanted, end, clxcon, ddfstrt=0x38, diwstrt=0x81
    move.w #\ddfstrt,DDFSTRT(a6)
    move.w #0x2C00+\diwstrt,DIWSTRT(a6)
    move.w #\clxcon,LIST+6
    lea LIST+1+8*\end,a2
    bsr sweep
    expect \wanted, d3
    .endm

    move.l #0x2C81F4C1,DIWSTRT(a6)
    move.l #0x003800D0,DDFSTRT(a6)
    move.w #SETCLR+BPLEN,DMACON(a6)

| The even planes meet a sprite if they match. The odd ones need the even ones to match too, unless
| there are two playfields. The playfields meet if both match. They also do if zeros would match,
| because of the pixel before the window.
    move.w #0x80,SPR0POS(a6)
    move.w #0,SPR0CTL(a6)
    move.l #0xFFFF0000,SPR0DATA(a6)
    .irp pixel, 0, 1, 2, 3
    planes -(\pixel&1), -(\pixel>>1)
    .irp dual, 0, 1
    move.w #2*BPU+\dual*DBLPF,BPLCON0(a6)
    await_line 0x30
    moveq #0x30,d2
    .set clxcon, 0
    .rept 16
    .set compared, clxcon >> 2
    .set wrong, (clxcon ^ \pixel) & compared
    .set odd, ~wrong & 1
    .set even, ~wrong >> 1 & 1
    .set met, (even << 5) + ((odd & ((even + \dual + 1) / 2)) << 1)
    .if wrong * (clxcon & compared) == 0
    .set met, met + 1
    .endif
    move.w #(compared << 6) + (clxcon & 3),CLXCON(a6)
    bsr show
    bsr next_line
    expect_bits met, 0x23, CLXDAT(a6)
    .set clxcon, clxcon + 1
    .endr
    .endr
    .endr
    move.w #0,SPR0CTL(a6)
    copy gate_list, last, LIST
    move.l #LIST,COP1LC(a6)
    move.w #NEVER,CLXCON(a6)
    move.w #SETCLR+COPEN,DMACON(a6)

| The first pixel counts if the Copper waits for slot 62 or later to end the comparison. A later
| fetch or a later window moves that by eight slots, and so does the last pixel of the word.
    .irp mode, 2*BPU, 2*BPU+DBLPF
    move.w #\mode,BPLCON0(a6)
    planes 0, 0
    gate 0xFFFF, OPENS, 0x40
    gate 0x0000, OPENS, 0xC3
    gate 0x0000, CLOSES, 0xC3
    gate 0xFF80, CLOSES, 0x40
    gate 0xF800, CLOSES, 0x40, ddfstrt=0x40
    gate 0xF800, CLOSES, 0x40, diwstrt=0x91
    .irp word, 0xFFFF, 0x8000
    planes \word, \word
    gate 0xFF80, CLOSES, 0xC3
    gate 0xF800, CLOSES, 0xC3, ddfstrt=0x40
    gate 0xF800, CLOSES, 0xC3, diwstrt=0x91
    .endr
    planes 0x0001, 0x0001
    gate 0xF800, CLOSES, 0xC3
    gate 0x8000, CLOSES, 0xC3, ddfstrt=0x40
    planes 0xFFFF, 0xFFFF
    gate 0xFFFF, OPENS, 0xC3
    gate 0x0000, OPENS, 0x40, diwstrt=0x91
    gate 0x0000, CLOSES, 0x40, diwstrt=0x91

| If the window opens first, a pixel of zeros is compared before the first word.
    gate 0x07FF, OPENS, 0x40, ddfstrt=0x40
    gate 0xF800, CLOSES, 0x40, ddfstrt=0x40
    .endr

| The comparison begins a pixel before the window. With the usual window that pixel is also before
| the first word, so its planes are all zero.
    move.w #2*BPU,BPLCON0(a6)
    gate 0x007F, OPENS, 0x40
    gate 0xFF80, CLOSES, 0x40

| With a window that hides the first word, it is that word's last pixel.
    planes 0x0001, 0x0001
    gate 0xF800, CLOSES, 0xC3, diwstrt=0x91
    done

| Moves the position at A2, and gathers the results in D3.
sweep:
    move.b #0x21,LIST+1
    move.b #0x71,LIST+9
    await_line 0x30
    moveq #0x30,d2
    moveq #0x31,d4
1:  bsr show
    move.b d4,(a2)
    addq.b #1,d2
    move.b d2,LIST
    move.b d2,LIST+8
    move.w #0,COPJMP1(a6)
    bsr next_line
    move.w CLXDAT(a6),d0
    lsr.w #1,d0
    roxr.w #1,d3
    addq.b #2,d4
    cmp.b #0x51,d4
    bne 1b
    rts

| Points at the planes in one line, and clears CLXDAT at the start of the next.
show:
    bsr next_line
    move.l #PLANE1,BPL1PT(a6)
    move.l #PLANE2,BPL2PT(a6)
    bsr next_line
    tst.w CLXDAT(a6)
    rts

    .include "sweep.i"

gate_list:
    cwait 0xFF
    cmove CLXCON, NEVER
    cwait 0xFF
    cmove CLXCON, NEVER
    cend
last:
