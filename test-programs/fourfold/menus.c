/* The menus, laid out from one table for Topaz 8. */
#include "fourfold.h"

enum { ITEM_LINES = 10, ITEM_WIDTH = 176, SUBITEM_WIDTH = 120, TITLE_WIDTH = 80 };
enum Rank { TITLE, ITEM, SUBITEM };

static const struct Entry {
    enum Rank rank;
    const char *text;
    char key;
    enum Command command;
} entries[] = {
    {TITLE, "Project"},
    {ITEM, "New Game", 'N', NEW_GAME},
    {ITEM, "Save Settings", 'S', SAVE},
    {ITEM, "About", '?', ABOUT},
    {ITEM, "Quit", 'Q', QUIT},
    {TITLE, "Move"},
    {ITEM, "Undo", 'U', UNDO},
    {ITEM, "Hint", 'H', HINT},
    {TITLE, "Settings"},
    {ITEM, "Level"},
    {SUBITEM, "Easy", '1', SET_LEVEL},
    {SUBITEM, "Fair", '2', SET_LEVEL + 1},
    {SUBITEM, "Hard", '3', SET_LEVEL + 2},
    {SUBITEM, "Expert", '4', SET_LEVEL + 3},
    {ITEM, "Sound", 'M', TOGGLE_SOUND},
    {ITEM, "Amiga Starts", 'A', TOGGLE_STARTER},
};

/* Each entry uses the menu or the item of its own index. */
static struct Menu menus[COUNT(entries)];
static struct MenuItem items[COUNT(entries)];
static struct IntuiText texts[COUNT(entries)];

static UWORD check_flags(enum Command command)
{
    if (command == TOGGLE_SOUND)
        return CHECKIT | MENUTOGGLE | (settings.sound ? CHECKED : 0);
    if (command == TOGGLE_STARTER)
        return CHECKIT | MENUTOGGLE | (settings.amiga_starts ? CHECKED : 0);
    if (command >= SET_LEVEL)
        return CHECKIT | (command == SET_LEVEL + settings.level ? CHECKED : 0);
    return 0;
}

void attach_menus(void)
{
    struct Menu *first, **next_menu = &first;
    struct MenuItem **next[SUBITEM + 1] = {NULL};
    int places[SUBITEM + 1] = {0};
    ClearMenuStrip(window);
    for (int i = 0; i < COUNT(entries); i++) {
        const struct Entry *entry = &entries[i];
        int place = places[entry->rank]++;
        if (entry->rank == TITLE) {
            menus[i] = (struct Menu){NULL, place * TITLE_WIDTH, 0, TITLE_WIDTH - 4, ITEM_LINES, MENUENABLED, entry->text};
            *next_menu = &menus[i];
            next_menu = &menus[i].NextMenu;
            next[ITEM] = &menus[i].FirstItem;
            places[ITEM] = 0;
            continue;
        }
        bool sub = entry->rank == SUBITEM;
        texts[i] = (struct IntuiText){WHITE, 0, JAM1, CHECKWIDTH, 1, &topaz, entry->text};
        items[i] = (struct MenuItem){
            NULL, sub ? ITEM_WIDTH - 24 : 0, place * ITEM_LINES, sub ? SUBITEM_WIDTH : ITEM_WIDTH, ITEM_LINES,
            ITEMTEXT | ITEMENABLED | HIGHCOMP | (entry->key ? COMMSEQ : 0) | check_flags(entry->command),
            sub ? ~(1 << place) : 0, &texts[i], NULL, entry->key,
        };
        *next[entry->rank] = &items[i];
        next[entry->rank] = &items[i].NextItem;
        if (!sub) {
            next[SUBITEM] = &items[i].SubItem;
            places[SUBITEM] = 0;
        }
    }
    SetMenuStrip(window, first);
}

enum Command picked_command(UWORD *code)
{
    struct MenuItem *item = ItemAddress(window->MenuStrip, *code);
    *code = item ? item->NextSelect : MENUNULL;
    return item ? entries[item - items].command : NOTHING;
}
