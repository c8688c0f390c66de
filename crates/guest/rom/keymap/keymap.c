/* keymap.library: from keys to letters, and back. */
#define IMPLEMENTS_KeymapBase OWN
#include "amiga/keymap.h"
#include "rom.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/keymap.h"
#include "vectors.h"

extern const struct KeyMap usa_keymap;
struct Keymaps { struct Library library; const struct KeyMap *chosen; struct KeyMapResource resource; struct KeyMapNode usa; };
#define KEYMAPS ((struct Keymaps *)ROM->KeymapBase)

void SetKeyMapDefault(const struct KeyMap *map) { KEYMAPS->chosen = map; }
struct KeyMap *AskKeyMapDefault(void) { return (struct KeyMap *)KEYMAPS->chosen; }

/* A key under its qualifiers. `choice` counts through the combinations of those that the key heeds. */
struct Key { UBYTE type, pressed, choice; bool repeats; ULONG meanings; };

static struct Key look_up(const struct KeyMap *map, UBYTE code, UWORD qualifier)
{
    if (code > IECODE_KEY_CODE_LAST)
        return (struct Key){KCF_NOP};
    bool is_high = code >= RAWKEY_SPACE;
    UBYTE index = code & 0x3F, bit = 1 << index % 8;
    struct Key key = {.type = (is_high ? map->km_HiKeyMapTypes : map->km_LoKeyMapTypes)[index],
                      .repeats = (is_high ? map->km_HiRepeatable : map->km_LoRepeatable)[index / 8] & bit,
                      .meanings = (is_high ? map->km_HiKeyMap : map->km_LoKeyMap)[index]};
    UWORD shifts = IEQUALIFIER_LSHIFT | IEQUALIFIER_RSHIFT;
    if ((is_high ? map->km_HiCapsable : map->km_LoCapsable)[index / 8] & bit)
        shifts |= IEQUALIFIER_CAPSLOCK;
    key.pressed = (qualifier & shifts ? KCF_SHIFT : 0) | (qualifier & (IEQUALIFIER_LALT | IEQUALIFIER_RALT) ? KCF_ALT : 0) |
                  (qualifier & IEQUALIFIER_CONTROL ? KCF_CONTROL : 0);
    for (UBYTE flag = KCF_CONTROL; flag; flag >>= 1)
        if (key.type & flag)
            key.choice = key.choice << 1 | !!(key.pressed & flag);
    return key;
}

/* The accent that an earlier key left, or 0. */
static UBYTE accent_of(const struct KeyMap *map, UBYTE code, UBYTE qualifier)
{
    struct Key key = look_up(map, code, qualifier);
    const UBYTE *pair = (const UBYTE *)key.meanings + 2 * key.choice;
    return (key.type & (KCF_DEAD | KCF_NOP)) == KCF_DEAD && pair[0] == DPF_DEAD ? pair[1] : 0;
}

LONG MapRawKey(const struct InputEvent *event, APTR buffer, WORD size, const struct KeyMap *map)
{
    map = map ?: KEYMAPS->chosen;
    if (event->ie_Class != IECLASS_RAWKEY || event->ie_Code & IECODE_UP_PREFIX)
        return 0;
    struct Key key = look_up(map, event->ie_Code, event->ie_Qualifier);
    if (key.type & KCF_NOP || (event->ie_Qualifier & IEQUALIFIER_REPEAT && !key.repeats))
        return 0;
    const UBYTE *table = (const UBYTE *)key.meanings, *pair = table + 2 * key.choice, *text;
    UBYTE letter, length = 1;
    if (key.type & KCF_STRING) {
        length = pair[0];
        text = table + pair[1];
    } else if (key.type & KCF_DEAD && pair[0] == DPF_MOD) {
        UBYTE accent = accent_of(map, event->ie_Prev1DownCode, event->ie_Prev1DownQual);
        UBYTE index = accent & DP_2DINDEXMASK, factor = accent >> DP_2DFACSHIFT;
        if (factor)
            index = index * factor + (accent_of(map, event->ie_Prev2DownCode, event->ie_Prev2DownQual) & DP_2DINDEXMASK);
        text = table + pair[1] + index;
    } else if (key.type & KCF_DEAD) {
        length = pair[0] != DPF_DEAD;
        text = &pair[1];
    } else {
        letter = key.meanings >> 8 * (key.choice & 3);
        if ((key.type & key.pressed & KCF_CONTROL) && (key.type & KC_VANILLA) == KC_VANILLA)
            letter = ((letter & 0xC0) == 0x40 ? letter : key.meanings >> 8 & 0x40 ? key.meanings >> 8 : key.meanings) & 0x1F;
        if ((key.type & KC_VANILLA) == KC_VANILLA && key.choice >= (KCF_CONTROL | KCF_ALT))
            letter |= 0x80;
        text = &letter;
        length = letter || key.pressed & key.type & KCF_CONTROL;
    }
    if (length > size)
        return -1;
    memcpy(buffer, text, length);
    return length;
}

/* Finds the key for a letter, with the fewest qualifiers, after the key that `event` says came before. */
static bool find_key(struct InputEvent *event, UBYTE wanted, const struct KeyMap *map)
{
    static const UBYTE qualifiers[] = {0, IEQUALIFIER_LSHIFT, IEQUALIFIER_LALT, IEQUALIFIER_CONTROL,
                                       IEQUALIFIER_LSHIFT | IEQUALIFIER_LALT, IEQUALIFIER_CONTROL | IEQUALIFIER_LSHIFT};
    for (int i = 0; i < COUNT(qualifiers); i++)
        for (int step = 0; step < RAWKEY_LSHIFT; step++) {
            UBYTE letter, code = step < 7 ? RAWKEY_DEL - step : step < RAWKEY_DEL + 1 ? step - 7 : step;
            event->ie_Code = code;
            event->ie_Qualifier = qualifiers[i];
            bool is_keypad_digit = code == 0x0F || (code > 0x10 && code < 0x40 && (code & 15) >= 13) || code == 0x3C;
            if (!is_keypad_digit && code < 0x4A && MapRawKey(event, &letter, 1, map) == 1 && letter == wanted)
                return true;
        }
    return false;
}

static bool find_accented_key(struct InputEvent *event, UBYTE wanted, const struct KeyMap *map)
{
    for (int code = 0; code < RAWKEY_SPACE; code++)
        for (int i = 0; i < 4; i++) {
            event->ie_Prev1DownCode = code;
            event->ie_Prev1DownQual = (i & 1 ? IEQUALIFIER_LSHIFT : 0) | (i & 2 ? IEQUALIFIER_LALT : 0);
            if (accent_of(map, code, event->ie_Prev1DownQual) && find_key(event, wanted, map))
                return true;
        }
    return false;
}

LONG MapANSI(CPTR text, LONG length, APTR buffer, LONG pairs, const struct KeyMap *map)
{
    UBYTE *out = buffer;
    LONG used = 0;
    map = map ?: KEYMAPS->chosen;
    for (const UBYTE *letter = text; length--; letter++) {
        struct InputEvent event = {.ie_Class = IECLASS_RAWKEY, .ie_EventAddress = (APTR)-1};
        bool is_plain = find_key(&event, *letter, map);
        if (!is_plain && !find_accented_key(&event, *letter, map))
            return 0;
        if ((used += is_plain ? 1 : 2) > pairs)
            return -1;
        if (!is_plain)
            *out++ = event.ie_Prev1DownCode, *out++ = event.ie_Prev1DownQual;
        *out++ = event.ie_Code, *out++ = event.ie_Qualifier;
    }
    return used;
}

static bool start(void)
{
    struct Keymaps *keymaps = KEYMAPS;
    keymaps->usa = (struct KeyMapNode){{.ln_Name = "usa"}, usa_keymap};
    keymaps->chosen = &keymaps->usa.kn_KeyMap;
    keymaps->resource.kr_Node = (struct Node){.ln_Type = NT_RESOURCE, .ln_Name = "keymap.resource"};
    new_list(&keymaps->resource.kr_List);
    AddHead(&keymaps->resource.kr_List, &keymaps->usa.kn_Node);
    AddResource(&keymaps->resource);
    return true;
}
LIBRARY(KeymapBase, "keymap.library", 1, RTF_COLDSTART, 42, struct Keymaps, own_vectors, start)
