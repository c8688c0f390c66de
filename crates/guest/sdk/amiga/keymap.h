/* keymap.library and keymap.resource */
#pragma once
#include "input.h"

/* The low tables are for the codes below 0x40, and the high ones for those from there to 0x77. A key
 * has a byte of type, a long of meanings, and one bit in each of the other two tables. */
struct KeyMap {
    const UBYTE *km_LoKeyMapTypes;
    const ULONG *km_LoKeyMap;
    const UBYTE *km_LoCapsable, *km_LoRepeatable;
    const UBYTE *km_HiKeyMapTypes;
    const ULONG *km_HiKeyMap;
    const UBYTE *km_HiCapsable, *km_HiRepeatable;
};
enum {
    KC_NOQUAL, KCF_SHIFT, KCF_ALT, KCF_CONTROL = 4, KC_VANILLA = 7, KCF_DOWNUP, KCF_DEAD = 0x20,
    KCF_STRING = 0x40, KCF_NOP = 0x80,
};
enum { DPF_MOD = 1, DPF_DEAD = 8, DP_2DINDEXMASK = 0x0F, DP_2DFACSHIFT = 4 };

struct KeyMapNode { struct Node kn_Node; struct KeyMap kn_KeyMap; };
struct KeyMapResource { struct Node kr_Node; struct List kr_List; };

extern struct Library *KeymapBase;
#include "calls/keymap.h"
