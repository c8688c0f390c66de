| Subroutines for checks that try one thing in each line.

| Fills 128 words from A0 on with D0.
fill:
    moveq #127,d6
1:  move.w d0,(a0)+
    dbra d6,1b
    rts

| Waits for the next line, whose number is in D2.
next_line:
    addq.b #1,d2
1:  cmp.b VHPOSR(a6),d2
    bne 1b
    rts
