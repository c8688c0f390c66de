/* Menu strips as programs see them, and their keyboard shortcuts. */
#include "intuition.h"

BOOL SetMenuStrip(struct Window *window, struct Menu *strip)
{
    lock_intuition();
    window->MenuStrip = strip;
    unlock_intuition();
    return true;
}

BOOL ResetMenuStrip(struct Window *window, struct Menu *strip) { return SetMenuStrip(window, strip); }

void ClearMenuStrip(struct Window *window)
{
    if (window)
        SetMenuStrip(window, NULL);
}

/* Menus and items both begin with the pointer to the next. */
static APTR nth(APTR first, WORD number)
{
    while (first && number--)
        first = *(APTR *)first;
    return first;
}

struct MenuItem *ItemAddress(struct Menu *strip, UWORD number)
{
    struct Menu *menu = MENUNUM(number) == NOMENU || ITEMNUM(number) == NOITEM ? NULL : nth(strip, MENUNUM(number));
    struct MenuItem *item = menu ? nth(menu->FirstItem, ITEMNUM(number)) : NULL;
    return item && item->SubItem && SUBNUM(number) != NOSUB ? nth(item->SubItem, SUBNUM(number)) : item;
}

static void enable(struct Window *window, UWORD number, bool is_on)
{
    struct Menu *menu = MENUNUM(number) == NOMENU ? NULL : nth(window->MenuStrip, MENUNUM(number));
    struct MenuItem *item = ItemAddress(window->MenuStrip, number);
    if (item)
        SET_FLAG(item->Flags, ITEMENABLED, is_on);
    else if (menu && ITEMNUM(number) == NOITEM)
        SET_FLAG(menu->Flags, MENUENABLED, is_on);
}

void OnMenu(struct Window *window, UWORD number) { enable(window, number, true); }
void OffMenu(struct Window *window, UWORD number) { enable(window, number, false); }

void check_item(struct MenuItem *first, struct MenuItem *item)
{
    if (!(item->Flags & CHECKIT))
        return;
    item->Flags = item->Flags & MENUTOGGLE ? item->Flags ^ CHECKED : item->Flags | CHECKED;
    for (ULONG excluded = item->Flags & CHECKED ? item->MutualExclude : 0; first && excluded; first = first->NextItem, excluded >>= 1)
        if (excluded & 1 && first != item && first->Flags & CHECKIT)
            first->Flags &= ~CHECKED;
}

/* The number of the item among `first` and those after it, or of one of their sub-items. */
static UWORD find_shortcut(struct MenuItem *first, UBYTE letter, bool is_sub_menu)
{
    UWORD number = 0, inner;
    for (struct MenuItem *item = first; item; item = item->NextItem, number++) {
        if (!(item->Flags & ITEMENABLED))
            continue;
        if (item->SubItem && !is_sub_menu) {
            if ((inner = find_shortcut(item->SubItem, letter, true)) != MENUNULL)
                return FULLMENUNUM(0, number, ITEMNUM(inner));
        } else if (item->Flags & COMMSEQ && to_upper(item->Command) == to_upper(letter)) {
            return FULLMENUNUM(0, number, NOSUB);
        }
    }
    return MENUNULL;
}

bool use_menu_shortcut(struct Window *window, UBYTE letter)
{
    window = private_window(window)->menu_lender ?: window;
    UWORD index = 0, number = MENUNULL;
    for (struct Menu *menu = window->MenuStrip; menu && number == MENUNULL; menu = menu->NextMenu, index++)
        if (menu->Flags & MENUENABLED && (number = find_shortcut(menu->FirstItem, letter, false)) != MENUNULL)
            number |= index;
    if (number == MENUNULL)
        return false;
    struct MenuItem *item = ask_to_verify(window, IDCMP_MENUVERIFY, MENUHOT) ? ItemAddress(window->MenuStrip, number) : NULL;
    if (item) {
        check_item(SUBNUM(number) == NOSUB ? ItemAddress(window->MenuStrip, FULLMENUNUM(MENUNUM(number), 0, NOSUB))
                                           : ItemAddress(window->MenuStrip, number | FULLMENUNUM(0, 0, NOSUB))->SubItem, item);
        item->NextSelect = MENUNULL;
        report(window, IDCMP_MENUPICK, number, NULL);
    }
    return true;
}
