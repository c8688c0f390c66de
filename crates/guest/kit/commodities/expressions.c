/* Descriptions of input, such as "ctrl alt f1": [class] {[-]qualifier} [[-]upstroke] [key]. */
#include "commodities.h"

enum { IXSYM_SHIFT = 1, IXSYM_CAPS, IXSYM_ALT = 4 };
enum {
    SHIFTS = IEQUALIFIER_LSHIFT | IEQUALIFIER_RSHIFT, CAPITALS = SHIFTS | IEQUALIFIER_CAPSLOCK,
    ALTS = IEQUALIFIER_LALT | IEQUALIFIER_RALT,
    USUAL_MASK = 0x7FFF & ~(IEQUALIFIER_INTERRUPT | IEQUALIFIER_MULTIBROADCAST),
};
enum { PARSED, BAD_TEXT = -1, NO_TEXT = -2, WORD_BYTES = 24 };

/* Each list has its names in the order of their values, with other spellings after commas. */
static const char CLASSES[] = " rawkey rawmouse event pointerpos  timer        newprefs diskremoved diskinserted";
static const char QUALIFIERS[] =
    "lshift,left_shift rshift,right_shift capslock,caps_lock control,ctrl lalt,left_alt ralt,right_alt "
    "lcommand,lamiga,left_amiga,left_command rcommand,ramiga,right_amiga,right_command "
    "numericpad,numpad,num_pad,numeric_pad repeat   midbutton,mbutton,middlebutton,middle_button "
    "rbutton,rightbutton,right_button leftbutton,lbutton,left_button relativemouse";
static const char SYNONYMS[] = "shift caps alt";
static const UWORD synonym_masks[] = {SHIFTS, CAPITALS, ALTS};
/* From RAWKEY_SPACE on. */
static const char KEYS[] =
    "space,spacebar backspace tab enter return esc,escape del,delete      up,cursor_up down,cursor_down "
    "right,cursor_right left,cursor_left f1 f2 f3 f4 f5 f6 f7 f8 f9 f10      help";
static const char BUTTONS[] = "mouse_leftpress mouse_rightpress mouse_middlepress";

static int place_in(const char *list, const char *word)
{
    int length = strlen(word);
    for (int place = 0; *list; place += *list++ == ' ') {
        if (length && starts_caseless(list, word) && (!list[length] || strchr(" ,", list[length])))
            return place;
        while (*list && !strchr(" ,", *list))
            list++;
        if (!*list)
            break;
    }
    return -1;
}

LONG invert_key_map(ULONG letter, struct InputEvent *event, const struct KeyMap *map)
{
    UBYTE keys[6], text = letter;
    LONG count = MapANSI(&text, 1, keys, 3, map);
    if (count <= 0)
        return false;
    const UBYTE *last = keys + 2 * (count - 1);
    *event = (struct InputEvent){event->ie_NextEvent, IECLASS_RAWKEY, 0, last[0], last[1]};
    if (count > 1)
        event->ie_Prev1DownCode = last[-2], event->ie_Prev1DownQual = last[-1];
    if (count > 2)
        event->ie_Prev2DownCode = keys[0], event->ie_Prev2DownQual = keys[1];
    return true;
}

static bool take_key(const char *word, struct InputXpression *expression)
{
    struct InputEvent event = {0};
    int key = place_in(KEYS, word), button = place_in(BUTTONS, word);
    UBYTE letter = !compare_caseless(word, "comma") ? ',' : word[1] ? 0 : word[0];
    if (key >= 0)
        event.ie_Code = RAWKEY_SPACE + key;
    else if (button >= 0)
        event.ie_Code = IECODE_LBUTTON + button, expression->ix_Class = IECLASS_RAWMOUSE;
    else if (!letter || !invert_key_map(letter, &event, NULL))
        return false;
    expression->ix_Code |= event.ie_Code;
    expression->ix_CodeMask |= (UBYTE)~IECODE_UP_PREFIX;
    return true;
}

/* Returns false if the word is none of those that come before the key. */
static bool take_condition(const char *word, struct InputXpression *expression)
{
    bool is_either = *word == '-';
    const char *name = word + is_either;
    int class = place_in(CLASSES, word), qualifier = place_in(QUALIFIERS, name), synonym = place_in(SYNONYMS, name);
    UWORD bits = qualifier >= 0 ? 1 << qualifier : synonym >= 0 ? synonym_masks[synonym] : 0;
    if (class >= 0) {
        expression->ix_Class = class;
    } else if (bits && is_either) {
        expression->ix_QualMask &= ~bits;
    } else if (bits) {
        expression->ix_Qualifier |= bits;
        expression->ix_QualMask |= bits;
        expression->ix_QualSame |= synonym >= 0 ? 1 << synonym : 0;
    } else if (compare_caseless(name, "upstroke")) {
        return false;
    } else if (is_either) {
        expression->ix_CodeMask = 0;
    } else {
        expression->ix_Code = IECODE_UP_PREFIX;
    }
    return true;
}

LONG parse_expression(const char *text, struct InputXpression *expression)
{
    *expression = (struct InputXpression){IX_VERSION, text ? IECLASS_RAWKEY : 0, 0, IECODE_UP_PREFIX, 0, USUAL_MASK};
    if (!text)
        return NO_TEXT;
    for (bool has_key = false;;) {
        char word[WORD_BYTES];
        int length = 0;
        while (*text == ' ' || *text == '\t')
            text++;
        while ((UBYTE)*text > ' ' && length < WORD_BYTES - 1)
            word[length++] = *text++;
        word[length] = 0;
        if (!length)
            break;
        if (has_key || (!take_condition(word, expression) && !(has_key = take_key(word, expression))))
            return BAD_TEXT;
    }
    if (expression->ix_Class != IECLASS_RAWKEY && expression->ix_CodeMask == IECODE_UP_PREFIX && !expression->ix_Code)
        expression->ix_CodeMask = 0;
    return PARSED;
}

/* Sets all the qualifiers of each group that counts as one, if any of them is set. */
static UWORD widen(UWORD qualifiers, UWORD same)
{
    for (int i = 0; i < COUNT(synonym_masks); i++)
        if (same >> i & 1 && qualifiers & synonym_masks[i])
            qualifiers |= synonym_masks[i];
    return qualifiers;
}

LONG match_expression(const struct InputEvent *event, const struct InputXpression *expression)
{
    UWORD same = expression->ix_QualSame;
    return expression->ix_Class == IECLASS_NULL ||
           (event->ie_Class == expression->ix_Class && !((event->ie_Code ^ expression->ix_Code) & expression->ix_CodeMask) &&
            !((widen(event->ie_Qualifier, same) ^ widen(expression->ix_Qualifier, same)) & expression->ix_QualMask));
}
