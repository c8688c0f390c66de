/* Menus from a table, and their layout. They lie in one piece of memory, in the table's order. */
#include "gadtools.h"

struct WholeMenu { struct Menu menu; APTR user_data; };
/* `aside` is the mark of a sub-menu, or a command's text. */
struct WholeItem { struct MenuItem item; APTR user_data; union { struct IntuiText text; struct Image image; }; struct IntuiText aside; };
union Entry { struct WholeMenu menu; struct WholeItem item; };

static void make_item(struct WholeItem *whole, const struct NewMenu *new, UBYTE pen)
{
    struct MenuItem *item = &whole->item;
    *item = (struct MenuItem){.Flags = ((new->nm_Flags & ~(COMMSEQ | ITEMTEXT)) ^ ITEMENABLED) | HIGHCOMP, new->nm_MutualExclude, &whole->text};
    whole->user_data = new->nm_UserData;
    if (new->nm_Label == NM_BARLABEL) {
        whole->image = (struct Image){2, 2, 0, 2, .PlaneOnOff = pen};
        item->Flags = HIGHNONE;
        return;
    }
    if (new->nm_Type & MENU_IMAGE) {
        whole->image = *(const struct Image *)new->nm_Label;
    } else {
        whole->text = (struct IntuiText){pen, 0, JAM1, .TopEdge = 1, .IText = new->nm_Label};
        item->Flags |= ITEMTEXT;
    }
    if (new->nm_CommKey && new->nm_Flags & NM_COMMANDSTRING)
        whole->aside.IText = new->nm_CommKey;
    else if (new->nm_CommKey && *new->nm_CommKey)
        item->Command = *new->nm_CommKey, item->Flags |= COMMSEQ;
}

struct Menu *CreateMenusA(const struct NewMenu *table, CPTR tags)
{
    ULONG *error = (APTR)tag_data(tags, GTMN_SecondaryError, 0) ?: &(ULONG){0};
    LONG count = 0;
    for (const struct NewMenu *new = table; new->nm_Type != NM_END; new++)
        count += !(new->nm_Type & NM_IGNORE);
    union Entry *all = count ? allocate(count * sizeof *all) : NULL, *entry = all;
    struct WholeMenu *menu = NULL;
    struct WholeItem *item = NULL, *sub = NULL;
    *error = all ? 0 : count ? GTMENU_NOMEM : GTMENU_INVALID;
    for (const struct NewMenu *new = table; all && new->nm_Type != NM_END; new++) {
        UBYTE type = new->nm_Type & ~MENU_IMAGE;
        if (type & NM_IGNORE)
            continue;
        if (type == NM_TITLE) {
            entry->menu = (struct WholeMenu){{.Flags = new->nm_Flags ^ MENUENABLED, new->nm_Label}, new->nm_UserData};
            if (menu)
                menu->menu.NextMenu = &entry->menu.menu;
            menu = &entry->menu, item = NULL;
        } else if (type == NM_ITEM && (menu || !tag_data(tags, GTMN_FullMenu, false))) {
            if (item || menu)
                *(item ? &item->item.NextItem : &menu->menu.FirstItem) = &entry->item.item;
            make_item(item = &entry->item, new, tag_data(tags, GTMN_FrontPen, 0));
            sub = NULL;
        } else if (type == NM_SUB && item) {
            *(sub ? &sub->item.NextItem : &item->item.SubItem) = &entry->item.item;
            make_item(sub = &entry->item, new, tag_data(tags, GTMN_FrontPen, 0));
            item->aside.IText = "»";
        } else {
            return *error = GTMENU_INVALID, release(all), NULL;
        }
        entry++;
    }
    return (APTR)all;
}

void FreeMenus(CPTR menus) { release((APTR)menus); }

struct Style { struct Screen *screen; const struct TextAttr *font; WORD height, check_width, key_width, pen; };

static struct Style style_of(struct Screen *screen, const struct TagItem *tags)
{
    const struct TextAttr *font = (APTR)tag_data(tags, GTMN_TextAttr, 0) ?: screen->Font;
    const struct Image *check = (APTR)tag_data(tags, GTMN_Checkmark, 0), *key = (APTR)tag_data(tags, GTMN_AmigaKey, 0);
    const struct DrawInfo *info = draw_info(screen);
    return (struct Style){screen, font, max(font->ta_YSize, 8) + 1, check ? check->Width : system_image_size(MENUCHECK, is_hires(screen), info, info->dri_Font).x,
                          (key ? key->Width : system_image_size(AMIGAKEY, is_hires(screen), info, info->dri_Font).x) + info->dri_Font->tf_XSize + 4,
                          tag_data(tags, GTMN_FrontPen, tag_data(tags, GTMN_NewLookMenus, false) ? info->dri_Pens[BARDETAILPEN] : -1)};
}

static inline bool is_bar(const struct MenuItem *item) { return !(item->Flags & ITEMTEXT) && (item->Flags & HIGHFLAGS) == HIGHNONE; }

/* Gives the widths that it needs at the left and at the right. */
static Point measure_item(struct WholeItem *whole, const struct Style *style)
{
    struct MenuItem *item = &whole->item;
    WORD indent = 2 + (item->Flags & CHECKIT ? style->check_width : 0);
    if (is_bar(item)) {
        whole->image.PlaneOnOff = style->pen < 0 ? whole->image.PlaneOnOff : style->pen;
        return item->Height = 6, (Point){};
    }
    if (!(item->Flags & ITEMTEXT))
        return item->Height = whole->image.Height + 1, (Point){(whole->image.LeftEdge = indent) + whole->image.Width, item->Flags & COMMSEQ ? style->key_width : 0};
    whole->text.FrontPen = style->pen < 0 ? whole->text.FrontPen : style->pen;
    whole->text.ITextFont = style->font, whole->text.LeftEdge = indent;
    whole->aside = (struct IntuiText){whole->text.FrontPen, 0, JAM1, 0, 1, style->font, whole->aside.IText};
    whole->text.NextText = whole->aside.IText ? &whole->aside : NULL;
    item->Height = style->height;
    return (Point){indent + IntuiTextLength(&whole->text), item->Flags & COMMSEQ ? style->key_width : IntuiTextLength(&whole->aside)};
}

/* What is too tall for the screen goes on in another column. */
static void lay_out_items(struct MenuItem *first, const struct Style *style, WORD left, WORD top, WORD least_width, bool has_subs)
{
    WORD room = style->screen->Height - style->screen->BarHeight - 6;
    for (struct MenuItem *end; first; first = end) {
        Point widest = {};
        WORD y = top;
        for (end = first; end; y += end->Height, end = end->NextItem) {
            Point needs = measure_item((APTR)end, style);
            if (end != first && y - top + end->Height > room)
                break;
            end->TopEdge = y;
            widest = (Point){max(widest.x, needs.x), max(widest.y, needs.y)};
        }
        WORD width = max(least_width, widest.x + (widest.y ? widest.y + 8 : 0) + 2);
        for (struct MenuItem *item = first; item != end; item = item->NextItem) {
            struct WholeItem *whole = (APTR)item;
            item->LeftEdge = left, item->Width = width;
            whole->aside.LeftEdge = width - IntuiTextLength(&whole->aside) - 2;
            if (is_bar(item))
                whole->image.Width = width - 4;
            if (has_subs)
                lay_out_items(item->SubItem, style, width - width / 4, -1, 0, false);
        }
        left += width + 8;
    }
}

BOOL LayoutMenuItemsA(struct MenuItem *first, CPTR screen, CPTR tags)
{
    if (!screen)
        return false;
    struct Style style = style_of((APTR)screen, tags);
    const struct Menu *menu = (APTR)tag_data(tags, GTMN_Menu, 0);
    lay_out_items(first, &style, 0, 0, menu ? menu->Width : 0, true);
    return true;
}

BOOL LayoutMenusA(struct Menu *menu, CPTR screen, CPTR tags)
{
    if (!screen)
        return false;
    struct Style style = style_of((APTR)screen, tags);
    for (WORD left = 0; menu; left += menu->Width + INTERWIDTH, menu = menu->NextMenu) {
        menu->LeftEdge = left;
        menu->Width = IntuiTextLength(&(struct IntuiText){.ITextFont = style.screen->Font, .IText = menu->MenuName}) + 2 * style.screen->MenuHBorder;
        menu->Height = style.screen->BarHeight;
        lay_out_items(menu->FirstItem, &style, 0, 0, menu->Width, true);
    }
    return true;
}
