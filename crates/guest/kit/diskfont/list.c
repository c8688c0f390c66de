/* AvailFonts and NewFontContents. Both gather names first, and then lay out their answer. */
#include "fonts.h"

/* A Name's rank is the font's AFF_ type, and its value is this. */
union Shape { struct { UWORD height; UBYTE style, flags; }; LONG value; };

static void add_font(struct Names *fonts, int type, const char *name, int height, int style, int flags)
{
    add_name(fonts, type, (union Shape){{height, style & ~FSF_TAGGED, flags}}.value, name);
}

static bool add_contents(struct FileInfoBlock *entry, void *fonts)
{
    char path[NAME_BYTES + 8];
    format(path, sizeof path, "FONTS:%s", entry->fib_FileName);
    struct FontContentsHeader *contents = matches("#?.font", path) ? read_contents(path) : NULL;
    for (int i = 0; contents && i < contents->fch_NumEntries; i++) {
        const struct FontContents *size = &contents->fch_FC[i];
        add_font(fonts, AFF_DISK, entry->fib_FileName, size->fc_YSize, size->fc_Style, size->fc_Flags | FPF_DISKFONT);
    }
    release(contents);
    return true;
}

static void add_disk_fonts(struct Names *fonts)
{
    struct Names real = {0};
    APTR requesters = silence_requesters();
    visit_drawer("FONTS:", add_contents, &real);
    this_process()->pr_WindowPtr = requesters;
    char name[MAXFONTNAME];
    for (int i = 0, height; (height = ask_host(SERVICE_FONT_LIST, i, (ULONG)name)); i++) {
        bool hidden = false;
        for (int j = 0; j < real.count; j++)
            hidden |= !compare_caseless(real.at[j]->text, name);
        int spacing = matches("(topaz|courier).font", name) ? 0 : FPF_PROPORTIONAL;
        if (!hidden)
            add_font(fonts, AFF_DISK, name, height, FS_NORMAL, FPF_DISKFONT | FPF_DESIGNED | spacing);
    }
    for (int i = 0; i < real.count; i++)
        add_name(fonts, AFF_DISK, real.at[i]->value, real.at[i]->text);
    clear_names(&real);
}

/* Returns how many bytes the buffer is short. */
LONG list_fonts(struct AvailFontsHeader *buffer, LONG bytes, ULONG types)
{
    struct Names fonts = {0};
    Forbid();
    for (struct Node *node = GfxBase->TextFonts.lh_Head; types & AFF_MEMORY && node->ln_Succ; node = node->ln_Succ) {
        const struct TextFont *font = (APTR)node;
        add_font(&fonts, AFF_MEMORY, node->ln_Name, font->tf_YSize, font->tf_Style, font->tf_Flags);
    }
    Permit();
    if (types & AFF_DISK)
        add_disk_fonts(&fonts);

    /* A tagged entry ends in a pointer to its tags, which is NULL here. */
    int stride = sizeof(struct AvailFonts) + (types & AFF_TAGGED ? sizeof(APTR) : 0);
    LONG names_start = sizeof *buffer + fonts.count * stride, needed = names_start;
    for (int i = 0; i < fonts.count; i++)
        needed += strlen(fonts.at[i]->text) + 1;
    if (bytes >= (LONG)sizeof *buffer)
        buffer->afh_NumEntries = 0;
    if (needed <= bytes) {
        memset(buffer, 0, needed);
        char *name = (char *)buffer + names_start;
        for (int i = 0; i < fonts.count; i++, name += strlen(name) + 1) {
            union Shape shape = {.value = fonts.at[i]->value};
            memcpy(name, fonts.at[i]->text, strlen(fonts.at[i]->text));
            *(struct AvailFonts *)((char *)buffer->afh_AF + i * stride) =
                (struct AvailFonts){fonts.at[i]->rank, {name, shape.height, shape.style, shape.flags}};
        }
        buffer->afh_NumEntries = fonts.count;
    }
    clear_names(&fonts);
    return max(0, needed - bytes);
}

struct Family { char drawer[NAME_BYTES]; struct Names sizes; };

static bool add_size(struct FileInfoBlock *entry, void *context)
{
    struct Family *family = context;
    char path[PATH_BYTES];
    format(path, sizeof path, "%s/%s", family->drawer, entry->fib_FileName);
    struct DiskFontHeader *header = entry->fib_DirEntryType < 0 ? load_font(path) : NULL;
    if (header) {
        const struct TextFont *font = &header->dfh_TF;
        add_font(&family->sizes, AFF_DISK, path, font->tf_YSize, font->tf_Style, font->tf_Flags | FPF_DISKFONT);
        UnLoadSeg(header->dfh_Segment);
    }
    return true;
}

struct FontContentsHeader *new_font_contents(BPTR fonts_drawer, const char *name)
{
    struct Family family;
    struct FontContentsHeader *contents = NULL;
    if (!matches("#?.font", name) || !copy_text(family.drawer, name, sizeof family.drawer))
        return NULL;
    family.drawer[strlen(name) - strlen(".font")] = 0;
    family.sizes = (struct Names){0};
    BPTR before = CurrentDir(fonts_drawer);
    if (visit_drawer(family.drawer, add_size, &family))
        contents = allocate(sizeof *contents + family.sizes.count * sizeof *contents->fch_FC);
    CurrentDir(before);
    if (contents)
        *contents = (struct FontContentsHeader){FCH_ID, family.sizes.count};
    for (int i = 0; contents && i < family.sizes.count; i++) {
        copy_text(contents->fch_FC[i].fc_FileName, family.sizes.at[i]->text, MAXFONTPATH);
        memcpy(&contents->fch_FC[i].fc_YSize, &family.sizes.at[i]->value, sizeof(union Shape));
    }
    clear_names(&family.sizes);
    return contents;
}
