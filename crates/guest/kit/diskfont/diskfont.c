/* diskfont.library: finds the size that is asked for, or else scales the nearest.
 *
 * A font in memory comes first, then one in FONTS:, then Topaz 9 and 11 or the host's substitute
 * for a Workbench font. Loaded fonts stay until memory runs short and nobody has them open.
 */
#include "fonts.h"
#include "library.h"

enum { STYLES = FSF_UNDERLINED | FSF_BOLD | FSF_ITALIC };
static const char TOPAZ[] = "topaz.font";

static struct SignalSemaphore loading;
static struct MinList loaded;

bool set_up(struct Library *base)
{
    InitSemaphore(&loading);
    new_list(&loaded);
    return (GfxBase = (APTR)OpenLibrary("graphics.library", 0));
}

bool is_busy(void)
{
    for (struct Node *node = (APTR)loaded.mlh_Head, *next; (next = node->ln_Succ); node = next) {
        struct DiskFontHeader *header = (APTR)node;
        if (header->dfh_TF.tf_Accessors || SysBase->ThisTask->tc_Node.ln_Type != NT_PROCESS)
            continue;
        RemFont(&header->dfh_TF);
        Remove(node);
        free_font(header);
    }
    return loaded.mlh_Head->mln_Succ;
}

/* Makes a font public, and opens it. */
static struct TextFont *publish(struct DiskFontHeader *header, const char *name)
{
    if (!header)
        return NULL;
    struct TextFont *font = &header->dfh_TF;
    copy_text(header->dfh_Name, name, sizeof header->dfh_Name);
    font->tf_Message = (struct Message){{.ln_Type = NT_FONT, .ln_Name = header->dfh_Name}};
    Forbid();
    AddTail((APTR)&loaded, &header->dfh_DF);
    AddFont(font);
    font->tf_Accessors = 1;
    Permit();
    return font;
}

/* How badly a font suits a request. Styles can be added in drawing, but not taken away. */
static int distance(const struct TextAttr *wanted, int height, int style)
{
    int gap = height - wanted->ta_YSize;
    return 16 * (gap < 0 ? -gap : gap) + (style & ~wanted->ta_Style & STYLES ? 8 : 0) +
           (wanted->ta_Style & ~style & STYLES ? 2 : 0) + (gap > 0);
}

/* The best font found so far: in memory, in a file, or failing both, one of the kit's. */
struct Search {
    const struct TextAttr *wanted;
    int distance, height;
    struct TextFont *in_memory;
    char path[PATH_BYTES], contents_path[PATH_BYTES];
};

static bool improves(struct Search *search, int height, int style)
{
    if (search->height && distance(search->wanted, height, style) >= search->distance)
        return false;
    search->distance = distance(search->wanted, height, style);
    search->height = height;
    search->in_memory = NULL;
    *search->path = 0;
    return true;
}

static void search_memory(struct Search *search, const char *name)
{
    Forbid();
    for (struct Node *node = GfxBase->TextFonts.lh_Head; node->ln_Succ; node = node->ln_Succ) {
        struct TextFont *font = (APTR)node;
        bool designed = font->tf_Flags & (FPF_ROMFONT | FPF_DISKFONT | FPF_DESIGNED);
        bool usable = designed || (font->tf_YSize == search->wanted->ta_YSize && !(search->wanted->ta_Flags & FPF_DESIGNED));
        if (usable && !compare_caseless(node->ln_Name, name) && improves(search, font->tf_YSize, font->tf_Style))
            search->in_memory = font;
    }
    Permit();
}

/* Returns whether the drawer has the font in any size. */
static bool search_drawer(struct Search *search, const char *drawer)
{
    char *path = search->contents_path;
    copy_text(path, drawer, PATH_BYTES);
    add_part(path, search->wanted->ta_Name, PATH_BYTES);
    struct FontContentsHeader *contents = read_contents(path);
    *(char *)file_part(path) = 0;
    for (int i = 0; contents && i < contents->fch_NumEntries; i++) {
        const struct FontContents *size = &contents->fch_FC[i];
        if (improves(search, size->fc_YSize, size->fc_Style)) {
            copy_text(search->path, path, PATH_BYTES);
            add_part(search->path, size->fc_FileName, PATH_BYTES);
        }
    }
    release(contents);
    return contents;
}

static void search_kit(struct Search *search, const char *name)
{
    char listed[MAXFONTNAME];
    for (int i = 0, height; (height = ask_host(SERVICE_FONT_LIST, i, (ULONG)listed)); i++)
        if (!compare_caseless(listed, name))
            improves(search, height, FS_NORMAL);
}

static struct TextFont *open_found(struct Search *search, const char *name)
{
    struct DiskFontHeader *header;
    if (search->in_memory) {
        search->in_memory->tf_Accessors++;
        return search->in_memory;
    } else if (*search->path) {
        if ((header = load_font(search->path)))
            header->dfh_TF.tf_Flags = (header->dfh_TF.tf_Flags & ~(FPF_ROMFONT | FPF_REMOVED)) | FPF_DISKFONT | FPF_DESIGNED;
    } else if (!compare_caseless(name, TOPAZ)) {
        struct TextFont *topaz8 = OpenFont(&(struct TextAttr){TOPAZ, 8, FS_NORMAL, FPF_ROMFONT});
        header = derive_topaz(topaz8, search->height);
        CloseFont(topaz8);
    } else {
        header = substitute_font(name, search->height);
    }
    return publish(header, name);
}

struct TextFont *open_disk_font(const struct TextAttr *wanted)
{
    if (SysBase->ThisTask->tc_Node.ln_Type != NT_PROCESS)
        return OpenFont(wanted);
    struct Search *search = wanted->ta_Name ? allocate(sizeof *search) : NULL;
    if (!search)
        return NULL;
    const char *name = file_part(wanted->ta_Name);
    search->wanted = wanted;
    ObtainSemaphore(&loading);
    APTR requesters = silence_requesters();
    search_memory(search, name);
    if (!search->height || search->distance) {
        bool has_path = name != wanted->ta_Name;
        if (!(has_path && search_drawer(search, "")) && !search_drawer(search, "FONTS:"))
            search_kit(search, name);
    }
    struct TextFont *font = search->height ? open_found(search, name) : NULL;
    if (font && font->tf_YSize != wanted->ta_YSize && wanted->ta_YSize && !(wanted->ta_Flags & FPF_DESIGNED)) {
        struct TextFont *scaled = publish(scale_font(font, wanted->ta_YSize), name);
        if (scaled) {
            CloseFont(font);
            font = scaled;
        }
    }
    this_process()->pr_WindowPtr = requesters;
    ReleaseSemaphore(&loading);
    release(search);
    return font;
}

struct DiskFontHeader *new_scaled_font(const struct TextFont *source, const struct TextAttr *wanted)
{
    struct DiskFontHeader *header = wanted->ta_YSize ? scale_font(source, wanted->ta_YSize) : NULL;
    if (header) {
        copy_text(header->dfh_Name, source->tf_Message.mn_Node.ln_Name, sizeof header->dfh_Name);
        header->dfh_TF.tf_Message.mn_Node.ln_Name = header->dfh_Name;
    }
    return header;
}

LIBRARY("diskfont.library", 40, 1,
    FUNCTION(open_disk_font, a0)
    FUNCTION(list_fonts, a0, d0, d1)
    FUNCTION(new_font_contents, a0, a1)
    FUNCTION(release, a1)
    FUNCTION(new_scaled_font, a0, a1))
