| The ROM's font, in the sizes of topaz 8 and topaz 9. A glyph is eight rows of eight pixels, in two long
| words. The larger size is made of the smaller by widening its middle.
        .macro  glyphs
        three   0x00000000, 0x00000000,  0x18181818, 0x18001800,  0x6C6C2400, 0x00000000  | space ! quote
        three   0x36367F36, 0x7F363600,  0x183E583C, 0x1A7C1800,  0x62660C18, 0x30664600  | hash dollar percent
        three   0x386C3873, 0xDECC7600,  0x18181000, 0x00000000,  0x0C183030, 0x30180C00  | ampersand apostrophe (
        three   0x30180C0C, 0x0C183000,  0x006C38FE, 0x386C0000,  0x0018187E, 0x18180000  | ) star plus
        three   0x00000000, 0x00181830,  0x0000007E, 0x00000000,  0x00000000, 0x00181800  | comma minus stop
        three   0x02060C18, 0x30604000,  0x3C666E7E, 0x76663C00,  0x18387818, 0x18187E00  | slash 0 1
        three   0x3C66061C, 0x30607E00,  0x3C66061C, 0x06663C00,  0x0E1E3666, 0x7F060600  | 2 3 4
        three   0x7E607C06, 0x06663C00,  0x1C30607C, 0x66663C00,  0x7E06060C, 0x18181800  | 5 6 7
        three   0x3C66663C, 0x66663C00,  0x3C66663E, 0x060C3800,  0x00181800, 0x00181800  | 8 9 colon
        three   0x00181800, 0x00181830,  0x060C1830, 0x180C0600,  0x00007E00, 0x7E000000  | semicolon less equals
        three   0x6030180C, 0x18306000,  0x3C66060C, 0x18001800,  0x3E636F6B, 0x6F603E00  | greater question at
        three   0x3C66667E, 0x66666600,  0x7C66667C, 0x66667C00,  0x3C666060, 0x60663C00  | A B C
        three   0x786C6666, 0x666C7800,  0x7E60607C, 0x60607E00,  0x7E60607C, 0x60606000  | D E F
        three   0x3C66606E, 0x66663E00,  0x6666667E, 0x66666600,  0x7E181818, 0x18187E00  | G H I
        three   0x1E060606, 0x06663C00,  0x666C7870, 0x786C6600,  0x60606060, 0x60607E00  | J K L
        three   0x63777F6B, 0x63636300,  0x66767E7E, 0x6E666600,  0x3C666666, 0x66663C00  | M N O
        three   0x7C66667C, 0x60606000,  0x3C666666, 0x666E3C06,  0x7C66667C, 0x6C666600  | P Q R
        three   0x3C66603C, 0x06663C00,  0x7E181818, 0x18181800,  0x66666666, 0x66663C00  | S T U
        three   0x66666666, 0x3C3C1800,  0x6363636B, 0x7F776300,  0x66663C18, 0x3C666600  | V W X
        three   0x6666663C, 0x18181800,  0x7E060C18, 0x30607E00,  0x3C303030, 0x30303C00  | Y Z [
        three   0x40603018, 0x0C060200,  0x3C0C0C0C, 0x0C0C3C00,  0x183C6600, 0x00000000  | backslash ] caret
        three   0x00000000, 0x000000FF,  0x30180C00, 0x00000000,  0x00003C06, 0x3E663E00  | underscore grave a
        three   0x60607C66, 0x66667C00,  0x00003C66, 0x60663C00,  0x06063E66, 0x66663E00  | b c d
        three   0x00003C66, 0x7E603C00,  0x1E307C30, 0x30303000,  0x00003E66, 0x663E067C  | e f g
        three   0x60607C66, 0x66666600,  0x18003818, 0x18183C00,  0x0C001C0C, 0x0C0C0C78  | h i j
        three   0x6060666C, 0x786C6600,  0x38181818, 0x18183C00,  0x0000767F, 0x6B6B6300  | k l m
        three   0x00007C66, 0x66666600,  0x00003C66, 0x66663C00,  0x00007C66, 0x667C6060  | n o p
        three   0x00003E66, 0x663E0606,  0x00006E76, 0x60606000,  0x00003E60, 0x3C067C00  | q r s
        three   0x30307C30, 0x30301E00,  0x00006666, 0x66663E00,  0x00006666, 0x663C1800  | t u v
        three   0x0000636B, 0x6B7F3600,  0x0000663C, 0x183C6600,  0x00006666, 0x663E067C  | w x y
        three   0x00007E0C, 0x18307E00,  0x0E181870, 0x18180E00,  0x18181818, 0x18181800  | z { bar
        three   0x7018180E, 0x18187000,  0x3B6E0000, 0x00000000,  0xCC33CC33, 0xCC33CC33  | } tilde missing
        three   0x00000000, 0x00000000,  0x18001818, 0x18181800,  0x00183E58, 0x583E1800  | no-break_space ¡ ¢
        three   0x1C36307C, 0x30307E00,  0x00663C24, 0x3C660000,  0x66663C7E, 0x187E1800  | £ ¤ ¥
        three   0x18181800, 0x18181800,  0x3E603C66, 0x3C067C00,  0x66000000, 0x00000000  | ¦ § ¨
        three   0x7E819DB1, 0xB19D817E,  0x380C3C6C, 0x3C007C00,  0x001B366C, 0x361B0000  | © ª «
        three   0x00007E06, 0x06000000,  0x0000003C, 0x00000000,  0x7E81B9A5, 0xB9A5817E  | ¬ soft_hyphen ®
        three   0x7E000000, 0x00000000,  0x386C3800, 0x00000000,  0x18187E18, 0x18007E00  | ¯ ° ±
        three   0x380C1830, 0x3C000000,  0x380C180C, 0x38000000,  0x0C183000, 0x00000000  | ² ³ ´
        three   0x00006666, 0x667B6060,  0x3F7B7B3B, 0x1B1B1B00,  0x00000018, 0x18000000  | µ ¶ ·
        three   0x00000000, 0x00001830,  0x18381818, 0x18000000,  0x386C6C38, 0x007C0000  | ¸ ¹ º
        three   0x006C361B, 0x366C0000,  0x43C64C5A, 0x366FC200,  0x43C64C5E, 0x3366CF00  | » ¼ ½
        three   0xE3662CFA, 0x366FC200,  0x18001830, 0x60663C00,  0x30183C66, 0x7E666600  | ¾ ¿ À
        three   0x0C183C66, 0x7E666600,  0x18243C66, 0x7E666600,  0x324C3C66, 0x7E666600  | Á Â Ã
        three   0x66003C66, 0x7E666600,  0x18183C66, 0x7E666600,  0x3F6C6C7F, 0x6C6C6F00  | Ä Å Æ
        three   0x3C666060, 0x663C1830,  0x30187E60, 0x7C607E00,  0x0C187E60, 0x7C607E00  | Ç È É
        three   0x18247E60, 0x7C607E00,  0x66007E60, 0x7C607E00,  0x30187E18, 0x18187E00  | Ê Ë Ì
        three   0x0C187E18, 0x18187E00,  0x18247E18, 0x18187E00,  0x66007E18, 0x18187E00  | Í Î Ï
        three   0x786C66F6, 0x666C7800,  0x324C6676, 0x7E6E6600,  0x30183C66, 0x66663C00  | Ð Ñ Ò
        three   0x0C183C66, 0x66663C00,  0x18243C66, 0x66663C00,  0x324C3C66, 0x66663C00  | Ó Ô Õ
        three   0x66003C66, 0x66663C00,  0x00663C18, 0x3C660000,  0x3D666E7E, 0x7666BC00  | Ö × Ø
        three   0x30186666, 0x66663C00,  0x0C186666, 0x66663C00,  0x18246666, 0x66663C00  | Ù Ú Û
        three   0x66006666, 0x66663C00,  0x0C186666, 0x3C181800,  0x607C6666, 0x7C606000  | Ü Ý Þ
        three   0x3C66666C, 0x66666C60,  0x30183C06, 0x3E663E00,  0x0C183C06, 0x3E663E00  | ß à á
        three   0x18243C06, 0x3E663E00,  0x324C3C06, 0x3E663E00,  0x66003C06, 0x3E663E00  | â ã ä
        three   0x18183C06, 0x3E663E00,  0x0000761B, 0x7FD87700,  0x00003C66, 0x60663C18  | å æ ç
        three   0x30183C66, 0x7E603C00,  0x0C183C66, 0x7E603C00,  0x18243C66, 0x7E603C00  | è é ê
        three   0x66003C66, 0x7E603C00,  0x30180038, 0x18183C00,  0x0C180038, 0x18183C00  | ë ì í
        three   0x18240038, 0x18183C00,  0x66000038, 0x18183C00,  0x3418343E, 0x66663C00  | î ï ð
        three   0x324C007C, 0x66666600,  0x3018003C, 0x66663C00,  0x0C18003C, 0x66663C00  | ñ ò ó
        three   0x1824003C, 0x66663C00,  0x324C003C, 0x66663C00,  0x0066003C, 0x66663C00  | ô õ ö
        three   0x0018007E, 0x00180000,  0x00023C6E, 0x76663C40,  0x30180066, 0x66663E00  | ÷ ø ù
        three   0x0C180066, 0x66663E00,  0x18240066, 0x66663E00,  0x00660066, 0x66663E00  | ú û ü
        three   0x0C186666, 0x663E067C,  0x60607C66, 0x667C6060,  0x66006666, 0x663E067C  | ý þ ÿ
        .endm

        .macro  three upper1, lower1, upper2, lower2, upper3, lower3
        glyph   \upper1, \lower1
        glyph   \upper2, \lower2
        glyph   \upper3, \lower3
        .endm

| Lays down one row of a glyph. A stem in the very middle keeps its width.
        .macro  glyph upper, lower
        .if     row < 4
        .set    bits, (\upper >> (24 - 8 * row)) & 0xFF
        .else
        .set    bits, (\lower >> (56 - 8 * row)) & 0xFF
        .endif
        .if     !wide
        .byte   bits
        .elseif (bits & 0x3C) == 0x18
        .word   ((bits & 0xC0) << 8) + 0x0C00 + ((bits & 3) << 6)
        .else
        .word   ((bits & 0xF0) << 8) + ((bits & 0x18) << 7) + ((bits & 0x0F) << 6)
        .endif
        .endm

        .macro  strike is_wide
        .set    wide, \is_wide
        .irp    each, 0, 1, 2, 3, 4, 5, 6, 7
        .set    row, \each
        glyphs
        .endr
        .endm

| The codes from 127 to 159, and the one after the last, share the glyph for what is missing.
        .macro  places cell, width
        .set    code, 32
        .rept   225
        .if     code < 127
        .word   (code - 32) * \cell, \width
        .elseif code < 160 || code == 256
        .word   95 * \cell, \width
        .else
        .word   (code - 64) * \cell, \width
        .endif
        .set    code, code + 1
        .endr
        .endm

        .section .rodata.topaz, "a"
        .even
        .globl  topaz_8_strike, topaz_8_places, topaz_9_strike, topaz_9_places
topaz_8_strike:
        strike  0
topaz_8_places:
        places  8, 8
topaz_9_strike:
        strike  1
        .fill   192, 2, 0
topaz_9_places:
        places  16, 10
