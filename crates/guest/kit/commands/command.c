/* Reading a command line by its template, as Kickstart 2's ReadArgs does: /A is required, /K needs
 * its keyword, /S is a switch, and /M takes all the words that are left. */
#include "command.h"

enum { MOST_ITEMS = 12, MOST_WORDS = 32, POUR_BYTES = 8192 };

static struct Item { const char *start, *end; } items[MOST_ITEMS];
static int item_count;

static bool has_flag(int item, char flag)
{
    for (const char *at = items[item].start; at < items[item].end; at++)
        if (*at == '/' && at[1] == flag)
            return true;
    return false;
}

/* The item with this keyword, among alternatives such as P=PAT; or -1. */
static int item_named(const char *word)
{
    for (int i = 0; i < item_count && *word; i++)
        for (const char *at = items[i].start; at < items[i].end; at++)
            if ((at == items[i].start || at[-1] == '=') && starts_caseless(at, word) && strchr("=/,", at[strlen(word)]))
                return i;
    return -1;
}

/* Cuts the next word out of the line in place. */
static char *next_word(char **line, bool *quoted)
{
    char *in = *line;
    while (*in == ' ' || *in == '\t')
        in++;
    if (!*in || *in == ';')
        return NULL;
    char *word = in, *out = in;
    for (in += *quoted = *in == '"'; *in && !strchr(*quoted ? "\"" : " \t=", *in); in++)
        *out++ = *quoted && *in == '*' && in[1] ? (*++in == 'N' ? '\n' : *in) : *in;
    *line = in + (*in != 0);
    *out = 0;
    return word;
}

static LONG read_arguments(char *line, const char *values[])
{
    static const char *words[MOST_WORDS + 1];
    int count = 0, used = 0, many = -1;
    bool quoted;
    for (const char *word; (word = next_word(&line, &quoted));) {
        int item = quoted ? -1 : item_named(word);
        if (item >= 0 && has_flag(item, 'M'))
            continue;
        if (item < 0 && count == MOST_WORDS)
            return ERROR_TOO_MANY_ARGS;
        if (item < 0)
            words[count++] = word;
        else if (!(values[item] = has_flag(item, 'S') ? word : next_word(&line, &quoted)))
            return ERROR_KEY_NEEDS_ARG;
    }
    for (int i = 0; i < item_count; i++) {
        if (has_flag(i, 'M'))
            many = i;
        else if (values[i] || has_flag(i, 'S') || has_flag(i, 'K') || used == count)
            continue;
        else if (many < 0)
            values[i] = words[used++];
        else if (has_flag(i, 'A'))
            values[i] = words[--count];
    }
    words[count] = NULL;
    if (used < count && many < 0)
        return ERROR_TOO_MANY_ARGS;
    if (used < count)
        values[many] = (char *)&words[used];
    for (int i = 0; i < item_count; i++)
        if (has_flag(i, 'A') && !values[i])
            return ERROR_REQUIRED_ARG_MISSING;
    return 0;
}

int main(const char *arguments)
{
    static const char *values[MOST_ITEMS];
    for (const char *at = template; *at; at += *at == ',') {
        items[item_count].start = at;
        items[item_count++].end = at = strchr(at, ',') ?: at + strlen(at);
    }
    LONG error = read_arguments((char *)arguments, values);
    if (!error)
        return run(values);
    fail_with(error, template);
    return RETURN_FAIL;
}

int fail_with(LONG error, const char *subject)
{
    char reason[80];
    if (!has_version(DOSBase, KICKSTART_2) || !Fault(error, NULL, reason, sizeof reason))
        format(reason, sizeof reason, "error %d", error);
    print("%s: %s: %s\n", name, subject, reason);
    set_error(error);
    return RETURN_ERROR;
}

int complain(const char *subject) { return fail_with(IoErr(), subject); }
bool is_interrupted(void) { return SetSignal(0, 0) & SIGBREAKF_CTRL_C; }

static bool collect(struct FileInfoBlock *entry, void *names)
{
    return add_name(names, entry->fib_DirEntryType < 0, 0, entry->fib_FileName);
}

/* The names are gathered first, since an action may change the drawer. */
int for_each_in(const char *drawer, const char *pattern, Action *act, void *context)
{
    struct Names names = {0};
    char *path = allocate(PATH_BYTES);
    int worst = path && visit_drawer(drawer, collect, &names) ? RETURN_OK : complain(drawer);
    for (int i = 0; i < names.count && !is_interrupted(); i++) {
        if (!matches(pattern, names.at[i]->text))
            continue;
        copy_text(path, drawer, PATH_BYTES);
        worst = max(worst, add_part(path, names.at[i]->text, PATH_BYTES) ? act(path, context) : fail_with(ERROR_LINE_TOO_LONG, path));
    }
    clear_names(&names);
    release(path);
    return is_interrupted() ? RETURN_FAIL : worst;
}

int for_each_match(const char *path, Action *act, void *context)
{
    const char *pattern = file_part(path);
    if (!is_pattern(pattern))
        return act(path, context);
    char drawer[PATH_BYTES];
    bool slash = pattern > path + 1 && pattern[-1] == '/' && pattern[-2] != '/';
    copy_text(drawer, path, min(pattern - path + !slash, sizeof drawer));
    return for_each_in(drawer, pattern, act, context);
}

int for_each_of(const char *paths, Action *act, void *context)
{
    int worst = RETURN_OK;
    for (const char **path = (const char **)paths; path && *path; path++)
        worst = max(worst, for_each_match(*path, act, context));
    return worst;
}

bool pour(BPTR from, BPTR to)
{
    char *buffer = allocate(POUR_BYTES);
    LONG bytes = -1;
    while (buffer && !is_interrupted() && (bytes = Read(from, buffer, POUR_BYTES)) > 0 && Write(to, buffer, bytes) == bytes) {}
    release(buffer);
    return !bytes;
}
