/* Finding a node in a guide. A guide starts with @database; a node runs from @node to @endnode. */
#include "../common/powerpacker.h"
#include "viewer.h"

const char *read_word(const char *text, char *word, int size)
{
    while (*text == ' ' || *text == '\t')
        text++;
    bool quoted = *text == '"';
    for (text += quoted; *text && !strchr(quoted ? "\"\n" : " \t\r\n}", *text); text++)
        if (size > 1)
            *word++ = *text, size--;
    *word = 0;
    return text + (quoted && *text == '"');
}

static const char *line_after(const char *text)
{
    while (*text && *text++ != '\n') {}
    return text;
}

/* Reads a file, unpacked, with any zero in it made a space. */
static char *read_text(const char *path, LONG *size)
{
    char *text = read_file(path, size);
    const UBYTE *packed = (UBYTE *)text;
    if (text && is_powerpacked(packed, *size)) {
        const UBYTE *end = packed + *size;
        text = allocate((*size = unpacked_size(end)) + 1);
        set_error(text ? ERROR_OBJECT_WRONG_TYPE : ERROR_NO_FREE_STORE);
        if (text && !unpack(packed + PP_HEADER_BYTES, end, packed + 4, (UBYTE *)text)) {
            release(text);
            text = NULL;
        }
        release((APTR)packed);
    }
    for (LONG i = 0; text && i < *size; i++)
        text[i] = text[i] ?: ' ';
    return text;
}

static void read_setting(const char *line, const char *command, char *setting)
{
    if (starts_caseless(line, command))
        read_word(line + strlen(command), setting, NODE_BYTES);
}

static bool lay_out_node(struct Page *page, int columns)
{
    const char *start = NULL, *end = NULL, *line = page->file;
    int wrap = WRAP_LINES, nodes = 0;
    char name[NODE_BYTES];
    copy_text(page->contents, "main", NODE_BYTES);
    for (; *line; line = line_after(line)) {
        if (*line != '@')
            continue;
        if (starts_caseless(line, "@node")) {
            const char *rest = read_word(line + strlen("@node"), name, sizeof name);
            nodes++;
            if (start) {
                end = end ?: line;
                copy_text(page->next, *page->next ? page->next : name, NODE_BYTES);
                break;
            } else if (*page->node && compare_caseless(name, page->node)) {
                copy_text(page->previous, name, NODE_BYTES);
            } else {
                start = line_after(line);
                copy_text(page->node, name, NODE_BYTES);
                read_word(rest, page->title, NODE_BYTES);
            }
        } else if (start && !end && starts_caseless(line, "@endnode")) {
            end = line;
        } else if (!nodes || (start && !end)) {
            read_setting(line, "@title ", page->title);
            read_setting(line, "@toc ", page->contents);
            read_setting(line, "@prev ", page->previous);
            read_setting(line, "@next ", page->next);
            if (starts_caseless(line, "@smartwrap"))
                wrap = WRAP_PARAGRAPHS;
        }
    }
    set_error(ERROR_OBJECT_NOT_FOUND);
    return start && lay_out(page, start, end ?: line, columns, wrap);
}

static bool try_node(struct Page *page, const char *node, int columns)
{
    copy_text(page->node, node, NODE_BYTES);
    *page->title = *page->previous = *page->next = 0;
    return lay_out_node(page, columns);
}

bool load_page(struct Page *page, const char *path, const char *node, int columns)
{
    struct Page *fresh = allocate(sizeof *fresh);
    if (!fresh)
        return false;
    bool same_file = page->file && !compare_caseless(path, page->path);
    copy_text(fresh->path, path, PATH_BYTES);
    fresh->size = page->size;
    fresh->file = same_file ? page->file : read_text(path, &fresh->size);
    fresh->is_guide = fresh->file && starts_caseless(fresh->file, "@database");
    bool loaded = fresh->is_guide ? (*node ? try_node(fresh, node, columns) : try_node(fresh, "main", columns) || try_node(fresh, "", columns))
                                  : fresh->file && lay_out(fresh, fresh->file, fresh->file + fresh->size, columns, WRAP_LINES);
    struct Page *unwanted = loaded ? page : fresh;
    if (same_file)
        unwanted->file = NULL;
    free_page(unwanted);
    if (loaded) {
        *page = *fresh;
        if (!*page->title)
            copy_text(page->title, page->is_guide ? page->node : file_part(page->path), NODE_BYTES);
    }
    release(fresh);
    return loaded;
}

void free_page(struct Page *page)
{
    release(page->file);
    release(page->spans);
    release(page->lines);
}
