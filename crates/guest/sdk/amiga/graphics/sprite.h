/* Hardware sprites. */
#pragma once
#include "../exec.h"

struct SimpleSprite { UWORD *posctldata, height; WORD x, y, num; };
struct ExtSprite { struct SimpleSprite es_SimpleSprite; UWORD es_wordwidth, es_flags; };
enum { SPRITE_ATTACHED = 0x80 };

enum {
    SPRITEA_Width = 0x81000000, SPRITEA_XReplication = 0x81000002, SPRITEA_YReplication = 0x81000004,
    SPRITEA_OutputHeight = 0x81000006, SPRITEA_Attached = 0x81000008, SPRITEA_OldDataFormat = 0x8100000A,
    GSTAG_SPRITE_NUM = 0x82000020, GSTAG_ATTACHED = 0x82000022, GSTAG_SOFTSPRITE = 0x82000024,
    GSTAG_SCANDOUBLED = 0x83000000,
};
