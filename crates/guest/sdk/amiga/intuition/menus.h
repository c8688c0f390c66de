/* Intuition's menus. A menu number packs the places of a menu, an item and a sub-item into a word. */
#pragma once
#include "../exec.h"

struct Menu {
    struct Menu *NextMenu;
    WORD LeftEdge, TopEdge, Width, Height;
    UWORD Flags;
    const char *MenuName;
    struct MenuItem *FirstItem;
    WORD JazzX, JazzY, BeatX, BeatY; /* The corners of its items' box, when it was last shown */
};
enum { MENUENABLED = 1, MIDRAWN = 0x100 };

struct MenuItem {
    struct MenuItem *NextItem;
    WORD LeftEdge, TopEdge, Width, Height;
    UWORD Flags;
    LONG MutualExclude;
    APTR ItemFill, SelectFill;
    char Command;
    struct MenuItem *SubItem;
    UWORD NextSelect;
};
enum {
    CHECKIT = 1, ITEMTEXT = 2, COMMSEQ = 4, MENUTOGGLE = 8, ITEMENABLED = 0x10,
    HIGHIMAGE = 0, HIGHCOMP = 0x40, HIGHBOX = 0x80, HIGHNONE = 0xC0, HIGHFLAGS = 0xC0,
    CHECKED = 0x100, ISDRAWN = 0x1000, HIGHITEM = 0x2000, MENUTOGGLED = 0x4000,
};
enum { CHECKWIDTH = 19, COMMWIDTH = 27, LOWCHECKWIDTH = 13, LOWCOMMWIDTH = 16 };

enum { NOMENU = 31, NOITEM = 63, NOSUB = 31, MENUNULL = 0xFFFF };
#define MENUNUM(number) ((number) & NOMENU)
#define ITEMNUM(number) ((number) >> 5 & NOITEM)
#define SUBNUM(number) ((number) >> 11 & NOSUB)
#define FULLMENUNUM(menu, item, sub) (((menu) & NOMENU) | ((item) & NOITEM) << 5 | ((sub) & NOSUB) << 11)
