/* The desktop's windows, and the icons in them. */
#include "workbench.h"

enum { CELL_WIDTH = 104, CELL_HEIGHT = 12, GAP = 4 };

static void free_icons(struct Drawer *drawer)
{
    for (struct Icon *icon; (icon = drawer->icons); release(icon)) {
        drawer->icons = icon->next;
        if (DESKTOP->selected == icon)
            DESKTOP->selected = NULL;
        FreeDiskObject(icon->object);
    }
}

static void add_icon(struct Drawer *drawer, const char *name, struct DiskObject *object)
{
    struct Icon *icon = object && object->do_Gadget.GadgetRender ? allocate(sizeof *icon + strlen(name) + 1) : NULL, **link = &drawer->icons;
    if (!icon)
        return FreeDiskObject(object);
    while (*link && compare_caseless((*link)->name, name) < 0)
        link = &(*link)->next;
    *icon = (struct Icon){*link, object, {0, 0, object->do_Gadget.Width, object->do_Gadget.Height}};
    memcpy(icon->name, name, strlen(name));
    *link = icon;
}

static void read_disks(struct Drawer *drawer)
{
    char path[40];
    for (WORD index = 0;; index++) {
        struct DosList *volume = LockDosList(LDF_VOLUMES | LDF_READ);
        for (WORD i = 0; volume && i <= index; i++)
            volume = NextDosEntry(volume, LDF_VOLUMES);
        from_bstr(path, volume && volume->dol_Task ? volume->dol_Name : 0, sizeof path - 6);
        UnLockDosList(LDF_VOLUMES | LDF_READ);
        LONG length = strlen(path);
        if (!volume)
            return;
        struct DiskObject *object = length && append_text(path, ":Disk", sizeof path) ? GetDiskObjectNew(path) : NULL;
        path[length] = 0;
        add_icon(drawer, path, object);
    }
}

/* A drawer in which nothing has an icon shows all that is in it. */
static void read_files(struct Drawer *drawer, bool shows_all)
{
    ON_LONG_WORD(struct FileInfoBlock, info, 1);
    BPTR current = CurrentDir(drawer->lock);
    for (bool has_more = Examine(drawer->lock, info); has_more && ExNext(drawer->lock, info);) {
        char name[sizeof info->fib_FileName];
        LONG length = strlen(info->fib_FileName) - 5;
        bool is_icon = length >= 0 && !compare_caseless(info->fib_FileName + length, ".info");
        copy_text(name, info->fib_FileName, is_icon ? length + 1 : sizeof name);
        if (is_icon != shows_all && *name && compare_caseless(name, "Disk"))
            add_icon(drawer, name, GetDiskObjectNew(name));
    }
    CurrentDir(current);
}

/* Icons stand in rows by their names, so that none hides another or lies outside the window. */
static WORD arrange(struct Drawer *drawer)
{
    WORD x = 0, y = GAP, bottom = y;
    for (struct Icon *icon = drawer->icons; icon; icon = icon->next) {
        WORD width = max(CELL_WIDTH, max(icon->box.Width, TextLength(drawer->window->RPort, icon->name, strlen(icon->name))) + 2 * GAP);
        if (x && (!drawer->lock || x + width > drawer->window->GZZWidth))
            x = 0, y = bottom;
        icon->box.Left = (drawer->lock ? x : drawer->window->GZZWidth - width) + (width - icon->box.Width) / 2, icon->box.Top = y;
        x += width, bottom = max(bottom, y + icon->box.Height + CELL_HEIGHT + GAP);
    }
    return bottom;
}

void read_icons(struct Drawer *drawer)
{
    free_icons(drawer);
    drawer->lock ? read_files(drawer, false) : read_disks(drawer);
    if (drawer->lock && !drawer->icons)
        read_files(drawer, true);
    arrange(drawer);
}

void draw_icon(struct Drawer *drawer, struct Icon *icon)
{
    struct RastPort *rp = drawer->window->RPort;
    const struct Gadget *gadget = &icon->object->do_Gadget;
    bool is_selected = icon == DESKTOP->selected, has_second = (gadget->Flags & GFLG_GADGHIGHBITS) == GFLG_GADGHIMAGE && gadget->SelectRender;
    WORD x = icon->box.Left, y = icon->box.Top - drawer->scroll, length = strlen(icon->name);
    fill_box(rp, 0, x, y, icon->box.Width, icon->box.Height);
    DrawImage(rp, is_selected && has_second ? gadget->SelectRender : gadget->GadgetRender, x, y);
    if (is_selected && !has_second)
        invert_box(rp, x, y, icon->box.Width, icon->box.Height);
    write_text(rp, 1, x + (icon->box.Width - TextLength(rp, icon->name, length)) / 2, y + icon->box.Height + 1, icon->name, length);
}

void draw_icons(struct Drawer *drawer, bool erases)
{
    if (erases)
        SetRast(drawer->window->RPort, 0);
    for (struct Icon *icon = drawer->icons; icon; icon = icon->next)
        draw_icon(drawer, icon);
}

void scroll_drawer(struct Drawer *drawer)
{
    WORD height = max(arrange(drawer), drawer->window->GZZHeight);
    drawer->scroll = umul16(height - drawer->window->GZZHeight, drawer->prop.VertPot) / MAXPOT;
    if (drawer->lock)
        ModifyProp(&drawer->scroller, drawer->window, NULL, drawer->prop.Flags, 0, drawer->prop.VertPot, 0, umul16(drawer->window->GZZHeight, MAXBODY) / height);
    draw_icons(drawer, true);
}

struct Icon *icon_at(struct Drawer *drawer, WORD x, WORD y)
{
    struct Icon *icon = drawer->icons;
    x -= drawer->window->BorderLeft, y += drawer->scroll - drawer->window->BorderTop;
    while (icon && !box_has(&(struct IBox){icon->box.Left, icon->box.Top, icon->box.Width, icon->box.Height + CELL_HEIGHT}, x, y))
        icon = icon->next;
    return icon;
}

static struct Window *open_window(struct Drawer *drawer, const struct DiskObject *object)
{
    enum { COMMON = WFLG_SIMPLE_REFRESH | WFLG_WBENCHWINDOW, FRAMED = WFLG_SIZEGADGET | WFLG_DRAGBAR | WFLG_DEPTHGADGET | WFLG_CLOSEGADGET };
    const struct Screen *screen = OpenWorkBench();
    struct NewWindow new = {0, screen ? screen->BarHeight + 1 : 0, 0, 0, 0xFF, 0xFF, .Flags = COMMON | WFLG_BACKDROP | WFLG_BORDERLESS, .Type = WBENCHSCREEN};
    if (drawer->lock) {
        *(struct IBox *)&new = object->do_DrawerData ? *(const struct IBox *)object->do_DrawerData : (struct IBox){50, 30};
        new.Width = max(new.Width, 2 * CELL_WIDTH + 24), new.Height = max(new.Height, 100);
        new.Flags = COMMON | FRAMED | WFLG_GIMMEZEROZERO | WFLG_ACTIVATE;
        new.FirstGadget = &drawer->scroller, new.Title = drawer->title;
        new.MinWidth = CELL_WIDTH, new.MinHeight = 60, new.MaxWidth = new.MaxHeight = 0xFFFF;
        drawer->prop = (struct PropInfo){AUTOKNOB | FREEVERT | PROPNEWLOOK | PROPBORDERLESS, .VertBody = MAXBODY};
        drawer->scroller = (struct Gadget){NULL, -13, 13, 10, -25, GFLG_RELRIGHT | GFLG_RELHEIGHT | GFLG_GADGHNONE, GACT_RELVERIFY | GACT_RIGHTBORDER,
                                           GTYP_PROPGADGET | GTYP_GZZGADGET, &drawer->knob, .SpecialInfo = &drawer->prop};
    }
    return OpenWindow(&new);
}

void open_drawer(BPTR lock, const char *name, const struct DiskObject *object)
{
    FOR_EACH_NODE(struct Drawer, other, &DESKTOP->drawers)
        if (SameLock(other->lock, lock) == LOCK_SAME)
            return UnLock(lock), WindowToFront(other->window);
    struct Drawer *drawer = allocate(sizeof *drawer);
    if (drawer)
        drawer->lock = lock, copy_text(drawer->title, name ?: "", sizeof drawer->title);
    if (!drawer || !(drawer->window = open_window(drawer, object)))
        return UnLock(lock), release(drawer);
    AddHead((APTR)&DESKTOP->drawers, (APTR)drawer);
    drawer->window->UserData = drawer;
    drawer->window->UserPort = DESKTOP->port;
    ModifyIDCMP(drawer->window, IDCMP_MOUSEBUTTONS | IDCMP_CLOSEWINDOW | IDCMP_GADGETUP | IDCMP_NEWSIZE | IDCMP_REFRESHWINDOW | IDCMP_DISKINSERTED | IDCMP_DISKREMOVED);
    read_icons(drawer);
    scroll_drawer(drawer);
}

void close_drawer(struct Drawer *drawer)
{
    Remove((APTR)drawer);
    CloseWindow(drawer->window);
    free_icons(drawer);
    UnLock(drawer->lock);
    release(drawer);
}
