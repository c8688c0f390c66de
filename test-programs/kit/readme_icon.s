| A project's icon, of one line of 16 pixels, whose default tool is on no disk.

        .word   0xE310, 1                       | magic, version
        .long   0                               | the Gadget
        .word   0, 0, 16, 1, 4, 3, 1
        .long   1, 0, 0, 0, 0
        .word   0
        .long   0
        .byte   4, 0                            | WBPROJECT
        .long   1, 0, 0, 0, 0, 0, 4096          | a default tool; the stack
        .word   0, 0, 16, 1, 1                  | the Image
        .long   1
        .byte   1, 0
        .long   0
        .word   0xFFFF
        .long   2f - 1f
1:      .asciz  ":c/MuchMore"
2:
