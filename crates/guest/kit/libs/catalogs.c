/* locale.library's catalogs. The user's language is English, so one opens for a program whose own
 * strings are in another language, or that names the language itself. */
#include "../common/files.h"
#include "../common/iff_file.h"

enum { OC_BuiltInLanguage = TAG_USER + 0x90001, OC_Version = TAG_USER + 0x90003, OC_Language };
enum { ID_CTLG = MAKE_ID('C', 'T', 'L', 'G'), ID_FVER = MAKE_ID('F', 'V', 'E', 'R'), ID_STRS = MAKE_ID('S', 'T', 'R', 'S') };

struct Catalog {
    struct Node cat_Link;
    UWORD cat_Pad;
    char *cat_Language;
    ULONG cat_CodeSet;
    UWORD cat_Version, cat_Revision;
    char *file, language[32];
    const struct Chunk *strings;
};

void close_catalog(struct Catalog *catalog)
{
    if (catalog)
        release(catalog->file);
    release(catalog);
}

/* The text is "$VER: name 1.2 (date)". */
static void read_version(struct Catalog *catalog, const struct Chunk *chunk)
{
    const char *space = chunk ? strchr((char *)chunk->data, ' ') : NULL;
    LONG version = 0, revision = 0;
    space = space ? strchr(space + 1, ' ') : NULL;
    const char *rest = space ? parse_number(space + 1, &version) : NULL;
    if (rest && *rest == '.')
        parse_number(rest + 1, &revision);
    catalog->cat_Version = version;
    catalog->cat_Revision = revision;
}

static struct Catalog *load(const char *drawer, const char *language, const char *name, UWORD version)
{
    char path[PATH_BYTES];
    LONG size;
    struct Catalog *catalog = allocate(sizeof *catalog);
    format(path, sizeof path, "%sCatalogs/%s/%s", drawer, language, name);
    struct Chunk *form = catalog && (catalog->file = read_file(path, &size)) ? form_in(catalog->file, size) : NULL;
    if (form && form->type == ID_CTLG && (catalog->strings = find_chunk(form, ID_STRS))) {
        copy_text(catalog->cat_Language = catalog->language, language, sizeof catalog->language);
        read_version(catalog, find_chunk(form, ID_FVER));
        if (!version || version == catalog->cat_Version)
            return catalog;
    }
    close_catalog(catalog);
    return NULL;
}

struct Catalog *open_catalog(const char *name, const struct TagItem *tags)
{
    const char *own = (char *)tag_data(tags, OC_BuiltInLanguage, (ULONG) "english");
    const char *languages[] = {(char *)tag_data(tags, OC_Language, 0), "english"};
    struct Catalog *catalog = NULL;
    APTR requesters = silence_requesters();
    for (int i = !*languages; i < COUNT(languages) && !catalog && (!own || compare_caseless(own, languages[i])); i++)
        catalog = load("PROGDIR:", languages[i], name, tag_data(tags, OC_Version, 0))
                      ?: load("SYS:Locale/", languages[i], name, tag_data(tags, OC_Version, 0));
    this_process()->pr_WindowPtr = requesters;
    set_error(0);
    return catalog;
}

/* Each string has its number and its length before it, and is padded to long words. */
const char *catalog_string(const struct Catalog *catalog, LONG number, const char *built_in)
{
    for (ULONG at = 0; catalog && at + CHUNK_HEADER_BYTES < catalog->strings->size;) {
        const struct Chunk *string = (APTR)(catalog->strings->data + at);
        if (string->size > catalog->strings->size - at - CHUNK_HEADER_BYTES)
            break;
        if (string->id == number)
            return (const char *)string->data;
        at += CHUNK_HEADER_BYTES + ((string->size + 3) & ~3);
    }
    return built_in;
}
