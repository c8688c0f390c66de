| WaitBlit keeps every register. The first Agnus may say that a blit is done when it has not begun,
| so the first answer is ignored.
        .section .text.WaitBlit_entry, "ax"
        .globl  WaitBlit_entry
WaitBlit_entry:
        tst.b   0xDFF002
1:      btst    #6, 0xDFF002            | DMAF_BLTDONE
        bne.s   1b
        rts
