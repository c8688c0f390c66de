/* The American keyboard. Alt with F, G, H, J or K puts an accent on the next letter. */
#include "amiga/keymap.h"

#define BYTES(...) (ULONG)(const UBYTE[]){__VA_ARGS__}
#define FOUR(plain, shift, alt, both) ((ULONG)(UBYTE)(both) << 24 | (UBYTE)(alt) << 16 | (UBYTE)(shift) << 8 | (plain))
#define CONTROLS(letter) 0, (letter) & 0x1F, 0, (letter) & 0x1F, 0, ((letter) & 0x1F) | 0x80, 0, ((letter) & 0x1F) | 0x80

/* Each kind of key gives its type and its meanings. */
#define SIGN(...) KEY(KCF_SHIFT | KCF_ALT, FOUR(__VA_ARGS__))
#define VANILLA(...) KEY(KC_VANILLA, FOUR(__VA_ARGS__))
#define LETTER(plain, alt, both) VANILLA(plain, (plain) - 0x20, alt, both)
#define ACCENT(plain, number) \
    KEY(KCF_DEAD | KC_VANILLA, BYTES(0, plain, 0, (plain) - 0x20, DPF_DEAD, number, DPF_DEAD, number, CONTROLS(plain)))
#define CAPITAL(letter) ((UBYTE)(letter) == 0xFF ? 'Y' : (UBYTE)(letter) - 0x20)
#define ACCENTED(plain, alt, both, acute, grave, circumflex, tilde, umlaut)                                    \
    KEY(KCF_DEAD | KC_VANILLA,                                                                                 \
        BYTES(DPF_MOD, 16, DPF_MOD, 22, 0, alt, 0, both, CONTROLS(plain), plain, acute, grave, circumflex, tilde, \
              umlaut, CAPITAL(plain), CAPITAL(acute), CAPITAL(grave), CAPITAL(circumflex), CAPITAL(tilde), CAPITAL(umlaut)))
#define ONLY(letter) KEY(KC_NOQUAL, letter)
#define NOTHING KEY(KCF_NOP, 0)
#define CSI 0x9B
#define FUNCTION(digit) KEY(KCF_STRING | KCF_SHIFT, BYTES(3, 4, 4, 7, CSI, digit, '~', CSI, '1', digit, '~'))
#define CURSOR(letter, length, ...) KEY(KCF_STRING | KCF_SHIFT, BYTES(2, 4, length, 6, CSI, letter, CSI, __VA_ARGS__))

#define LOW_KEYS                                                                                                  \
    VANILLA('`', '~', '`', '~') SIGN('1', '!', '¹', '!') VANILLA('2', '@', '²', '@') SIGN('3', '#', '³', '#')     \
    SIGN('4', '$', '¢', '$') SIGN('5', '%', '¼', '%') VANILLA('6', '^', '½', '^') SIGN('7', '&', '¾', '&')        \
    SIGN('8', '*', '·', '*') SIGN('9', '(', '«', '(') SIGN('0', ')', '»', ')') VANILLA('-', '_', '-', '_')        \
    SIGN('=', '+', '=', '+') VANILLA('\\', '|', '\\', '|') NOTHING ONLY('0')                                      \
    LETTER('q', 'å', 'Å') LETTER('w', '°', '°') ACCENTED('e', '©', '©', 'é', 'è', 'ê', 'e', 'ë')                  \
    LETTER('r', '®', '®') LETTER('t', 'þ', 'Þ') ACCENTED('y', '¤', '¥', 'ý', 'y', 'y', 'y', 'ÿ')                  \
    ACCENTED('u', 'µ', 'µ', 'ú', 'ù', 'û', 'u', 'ü') ACCENTED('i', '¡', '¦', 'í', 'ì', 'î', 'i', 'ï')             \
    ACCENTED('o', 'ø', 'Ø', 'ó', 'ò', 'ô', 'õ', 'ö') LETTER('p', '¶', '¶') VANILLA('[', '{', '[', '{')            \
    VANILLA(']', '}', ']', '}') NOTHING ONLY('1') ONLY('2') ONLY('3')                                             \
    ACCENTED('a', 'æ', 'Æ', 'á', 'à', 'â', 'ã', 'ä') LETTER('s', 'ß', '§') LETTER('d', 'ð', 'Ð') ACCENT('f', 1)   \
    ACCENT('g', 2) ACCENT('h', 3) ACCENT('j', 4) ACCENT('k', 5) LETTER('l', '£', '£') SIGN(';', ':', ';', ':')    \
    SIGN('\'', '"', '\'', '"') NOTHING NOTHING ONLY('4') ONLY('5') ONLY('6')                                      \
    SIGN('<', '>', '«', '»') LETTER('z', '±', '¬') LETTER('x', '×', '÷') LETTER('c', 'ç', 'Ç')                    \
    LETTER('v', 'ª', 'ª') LETTER('b', 'º', 'º') ACCENTED('n', 0xAD, '¯', 'n', 'n', 'n', 'ñ', 'n')                 \
    LETTER('m', '¸', '¿') SIGN(',', '<', ',', '<') SIGN('.', '>', '.', '>') SIGN('/', '?', '/', '?') NOTHING      \
    ONLY('.') ONLY('7') ONLY('8') ONLY('9')

#define EIGHT_UNUSED NOTHING NOTHING NOTHING NOTHING NOTHING NOTHING NOTHING NOTHING
#define HIGH_KEYS                                                                                                 \
    KEY(KCF_DEAD | KCF_ALT, BYTES(DPF_MOD, 4, 0, 0xA0, ' ', '´', '`', '^', '~', '¨')) ONLY('\b')                  \
    KEY(KCF_STRING | KCF_SHIFT, BYTES(1, 4, 2, 5, '\t', CSI, 'Z')) ONLY('\r') KEY(KCF_CONTROL, '\n' << 8 | '\r')  \
    KEY(KCF_ALT, CSI << 8 | 0x1B) ONLY(0x7F) NOTHING NOTHING NOTHING ONLY('-') NOTHING                            \
    CURSOR('A', 2, 'T') CURSOR('B', 2, 'S') CURSOR('C', 3, ' ', '@') CURSOR('D', 3, ' ', 'A')                     \
    FUNCTION('0') FUNCTION('1') FUNCTION('2') FUNCTION('3') FUNCTION('4') FUNCTION('5') FUNCTION('6')             \
    FUNCTION('7') FUNCTION('8') FUNCTION('9') ONLY('(') ONLY(')') ONLY('/') ONLY('*') ONLY('+')                   \
    KEY(KCF_STRING, BYTES(3, 2, CSI, '?', '~')) EIGHT_UNUSED EIGHT_UNUSED EIGHT_UNUSED

#define KEY(type, meanings) type,
static const UBYTE low_types[0x40] = {LOW_KEYS}, high_types[0x38] = {HIGH_KEYS};
#undef KEY
#define KEY(type, meanings) meanings,
static const ULONG low_meanings[0x40] = {LOW_KEYS}, high_meanings[0x38] = {HIGH_KEYS};

static const UBYTE low_capsable[8] = {0, 0, 0xFF, 0x03, 0xFF, 0x01, 0xFE, 0}, high_capsable[7];
static const UBYTE low_repeatable[8] = {0xFF, 0xBF, 0xFF, 0xEF, 0xFF, 0xEF, 0xFF, 0xF7};
static const UBYTE high_repeatable[7] = {0x47, 0xF4, 0xFF, 0x7F};

const struct KeyMap usa_keymap = {low_types,  low_meanings,  low_capsable,  low_repeatable,
                                  high_types, high_meanings, high_capsable, high_repeatable};
