| Fourfold's icon: a DiskObject, its Image, and its tool types. Those in brackets are examples.

        .set    WIDTH, 48
        .set    HEIGHT, 22
        .set    NO_ICON_POSITION, 0x80000000

        .macro  row plane, pens
        .set    bits, 1
        .irpc   pen, \pens
        .set    bits, (bits << 1) + ((\pen >> \plane) & 1)
        .if     bits > 0xFF
        .byte   bits & 0xFF
        .set    bits, 1
        .endif
        .endr
        .endm

        .macro  tool_type text
        .long   2f - 1f
1:      .asciz  "\text"
2:
        .endm

        .word   0xE310, 1                       | magic, version
        .long   0                               | the Gadget
        .word   0, 0, WIDTH, HEIGHT + 1
        .word   4, 3, 1                         | an image; reports clicks; boolean
        .long   1, 0, 0, 0, 0                   | it has one image
        .word   0
        .long   0
        .byte   3, 0                            | WBTOOL
        .long   0, 1                            | no default tool; tool types
        .long   NO_ICON_POSITION, NO_ICON_POSITION
        .long   0, 0, 8192                      | no drawer, no tool window; the stack

        .word   0, 0, WIDTH, HEIGHT, 2          | the Image
        .long   1
        .byte   3, 0
        .long   0
        .irp    plane, 0, 1
        row     \plane, 333333333333333333333333333333333333333333333333
        row     \plane, 333333000000333300000033330000003333222222333333
        row     \plane, 333330000000033000000003300000000332222222233333
        row     \plane, 333330000000033000000003300000000332222222233333
        row     \plane, 333333000000333300000033330000003333222222333333
        row     \plane, 333333333333333333333333333333333333333333333333
        row     \plane, 333333000000333300000033332222223333111111333333
        row     \plane, 333330000000033000000003322222222331111111133333
        row     \plane, 333330000000033000000003322222222331111111133333
        row     \plane, 333333000000333300000033332222223333111111333333
        row     \plane, 333333333333333333333333333333333333333333333333
        row     \plane, 333333000000333322222233331111113333111111333333
        row     \plane, 333330000000033222222223311111111331111111133333
        row     \plane, 333330000000033222222223311111111331111111133333
        row     \plane, 333333000000333322222233331111113333111111333333
        row     \plane, 333333333333333333333333333333333333333333333333
        row     \plane, 333333222222333311111133332222223333111111333333
        row     \plane, 333332222222233111111113322222222331111111133333
        row     \plane, 333332222222233111111113322222222331111111133333
        row     \plane, 333333222222333311111133332222223333111111333333
        row     \plane, 333333333333333333333333333333333333333333333333
        row     \plane, 111111111111111111111111111111111111111111111111
        .endr

        .long   4 * (5 + 1)
        tool_type "(NAME=You)"
        tool_type "(LEVEL=1..4)"
        tool_type "(SOUND=0)"
        tool_type "(AMIGASTARTS)"
        tool_type "(NTSC)"
