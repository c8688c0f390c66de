/* The file requester: a drawer's entries or the volumes, above fields for the drawer and the file. */
#include "requesters.h"

enum { COLUMNS = 38, ROWS = 12 };
enum { LIST = FIRST_ID, PATTERN, DRAWER, FILE, VOLUMES, PARENT };

struct Browser {
    struct FileChoice *choice;
    struct Dialog *dialog;
    struct Pane pane;
    struct Control *drawer, *file;
    char path[PATH_BYTES];
};

static bool add_entry(struct FileInfoBlock *entry, void *context)
{
    struct Browser *browser = context;
    struct FileChoice *choice = browser->choice;
    const char *name = entry->fib_FileName;
    if (entry->fib_DirEntryType > 0)
        return add_name(&browser->pane.names, RANK_DRAWER, 0, name);
    if (choice->drawers_only || (choice->hide_icons && matches("#?.info", name)) ||
        (*choice->pattern && !matches(choice->pattern, name)) || (choice->filter && !choice->filter(choice, entry)))
        return true;
    return add_name(&browser->pane.names, RANK_FILE, entry->fib_Size, name);
}

static void add_volume(struct DosList *entry, const char *name, void *names)
{
    if (entry->dol_Type != DLT_DEVICE)
        add_name(names, entry->dol_Type == DLT_VOLUME ? RANK_VOLUME : RANK_ASSIGN, 0, name);
    else if (matches("(RAM|RAD|(DF|DH|HD|CD)[0-9]):", name))
        add_name(names, RANK_DEVICE, 0, name);
}

/* Lists the drawer, or the volumes if asked to or if the drawer cannot be read. */
static void list(struct Browser *browser, bool volumes)
{
    struct Pane *pane = &browser->pane;
    clear_names(&pane->names);
    APTR requesters = silence_requesters();
    if (volumes || !visit_drawer(browser->choice->drawer, add_entry, browser))
        visit_dos_list(add_volume, &pane->names);
    this_process()->pr_WindowPtr = requesters;
    pane->top = 0;
    pane->selected = -1;
    refresh_pane(browser->dialog, pane);
}

static void go_to_path(struct Browser *browser)
{
    set_field(browser->dialog, browser->drawer, browser->path);
    list(browser, false);
}

static bool path_with(struct Browser *browser, const char *name)
{
    copy_text(browser->path, browser->choice->drawer, PATH_BYTES);
    return add_part(browser->path, name, PATH_BYTES);
}

static void go_to_parent(struct Browser *browser)
{
    APTR requesters = silence_requesters();
    BPTR lock = Lock(browser->choice->drawer, SHARED_LOCK), parent = lock ? ParentDir(lock) : 0;
    this_process()->pr_WindowPtr = requesters;
    if (parent && name_of_lock(parent, browser->path, PATH_BYTES))
        go_to_path(browser);
    else
        list(browser, true);
    UnLock(parent);
    UnLock(lock);
}

/* A click with Shift adds the file to those that are chosen, or takes it away; any other starts anew. */
static void mark_line(struct Browser *browser)
{
    struct Pane *pane = &browser->pane;
    int clicked = pane->selected;
    bool adds = browser->dialog->qualifier & (IEQUALIFIER_LSHIFT | IEQUALIFIER_RSHIFT);
    pane->double_click &= !adds;
    if (adds && pane->names.at[clicked]->is_marked)
        pane->selected = -1;
    for (int line = 0; line < pane->count; line++) {
        struct Name *name = pane->names.at[line];
        bool was_marked = name->is_marked;
        name->is_marked = line == clicked ? pane->selected >= 0 : adds && was_marked;
        if (was_marked && !name->is_marked)
            draw_line(browser->dialog, pane, line, true);
    }
}

/* Several marked files are the choice, and otherwise the name in the field is. */
static void collect(struct Browser *browser, struct Names *all)
{
    for (int line = 0; line < browser->pane.count; line++)
        if (browser->pane.names.at[line]->is_marked)
            add_name(all, RANK_FILE, 0, browser->pane.names.at[line]->text);
    if (all->count > 1)
        return;
    clear_names(all);
    if (*browser->choice->file)
        add_name(all, RANK_FILE, 0, browser->choice->file);
}

/* These two return whether the choice is made. */
static bool pick_line(struct Browser *browser)
{
    const struct Name *name = browser->pane.names.at[browser->pane.selected];
    if (name->rank == RANK_FILE) {
        if (browser->choice->all)
            mark_line(browser);
        for (int line = 0; browser->pane.selected < 0 && line < browser->pane.count; line++)
            if (browser->pane.names.at[line]->is_marked)
                name = browser->pane.names.at[browser->pane.selected = line];
        set_field(browser->dialog, browser->file, browser->pane.selected < 0 ? "" : name->text);
        return browser->pane.double_click && !browser->choice->saving;
    }
    if (path_with(browser, name->text))
        go_to_path(browser);
    return false;
}

/* What was typed for the file may be a drawer, or begin with a path. */
static bool take_file_name(struct Browser *browser)
{
    const char *typed = browser->choice->file;
    if (!browser->file || !*typed)
        return true;
    if (!path_with(browser, typed))
        return false;
    APTR requesters = silence_requesters();
    bool is_drawer = !*file_part(typed) || kind_of(browser->path) > 0;
    this_process()->pr_WindowPtr = requesters;
    if (!is_drawer && file_part(typed) == typed)
        return true;
    set_field(browser->dialog, browser->file, is_drawer ? "" : file_part(browser->path));
    if (is_drawer) {
        go_to_path(browser);
        return false;
    }
    char *end = (char *)file_part(browser->path);
    end[end > browser->path + 1 && end[-1] == '/' && end[-2] != '/' ? -1 : 0] = 0;
    set_field(browser->dialog, browser->drawer, browser->path);
    return true;
}

static bool browse(struct Browser *browser)
{
    struct Dialog *dialog = browser->dialog;
    for (;;) {
        ActivateGadget(&(browser->file ?: browser->drawer)->gadget, dialog->window, NULL);
        switch (next_event(dialog)) {
        case CANCEL: return false;
        case VOLUMES: list(browser, true); break;
        case PARENT: go_to_parent(browser); break;
        case PATTERN: case DRAWER: list(browser, false); break;
        case LIST:
            if (pick_line(browser))
                return true;
            break;
        case KEY:
            if (dialog->key != RAWKEY_RETURN)
                break;
            /* fall through */
        case ACCEPT: case FILE:
            if (take_file_name(browser))
                return true;
        }
    }
}

bool choose_file(struct FileChoice *choice)
{
    struct Browser *browser = allocate(sizeof *browser);
    choice->venue.title = choice->venue.title ?: "Select a file";
    struct Dialog *dialog = browser ? open_dialog(&choice->venue, COLUMNS, ROWS) : NULL;
    bool chosen = false;
    LONG error = ERROR_NO_FREE_STORE;
    if (dialog) {
        int row = dialog->rows - 2 - choice->edit_pattern - !choice->drawers_only;
        browser->choice = choice;
        browser->dialog = dialog;
        add_pane(dialog, LIST, grid(dialog, 0, 0, dialog->columns, row), &browser->pane);
        if (choice->edit_pattern)
            add_field(dialog, PATTERN, row++, "Pattern", choice->pattern, PATTERN_BYTES);
        browser->drawer = add_field(dialog, DRAWER, row++, "Drawer", choice->drawer, PATH_BYTES);
        if (!choice->drawers_only)
            browser->file = add_field(dialog, FILE, row, "File", choice->file, NAME_BYTES);
        add_buttons(dialog, (struct Button[]){{ACCEPT, choice->accept_label ?: "OK"}, {VOLUMES, "Volumes"},
                                              {PARENT, "Parent"}, {CANCEL, choice->cancel_label ?: "Cancel"}}, 4);
        list(browser, false);
        chosen = browse(browser);
        if (chosen && choice->all)
            collect(browser, choice->all);
        close_dialog(dialog);
        error = 0;
    }
    release(browser);
    set_error(error);
    return chosen;
}
