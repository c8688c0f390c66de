/* Reading a command line by a template. */
#include "dos.h"

enum { REQUIRED = 1, KEYWORD = 2, SWITCH = 4, NUMBER = 8, TOGGLE = 16, REST = 32, MULTIPLE = 64, FILLED = 128 };
enum { MAX_OPTIONS = 100 };

LONG StrToLong(const char *text, LONG *number)
{
    const char *at = text;
    while (*at == ' ' || *at == '\t')
        at++;
    const char *end = parse_number(at + (at[0] == '+' && at[1] != '-'), number);
    if (!end)
        *number = 0;
    return end ? end - text : -1;
}

LONG FindArg(const char *template, const char *keyword)
{
    LONG length = strlen(keyword), index = 0;
    for (const char *at = template; *at; index += *at == ',', at += *at != 0) {
        if (starts_caseless(at, keyword) && length && (!at[length] || strchr("=/,", at[length])))
            return index;
        while (*at && *at != '=' && *at != ',')
            at++;
    }
    return -1;
}

static LONG next_letter(struct CSource *source)
{
    if (!source || !source->CS_Buffer)
        return FGetC(Input());
    return source->CS_CurChr < source->CS_Length ? (UBYTE)source->CS_Buffer[source->CS_CurChr++] : ENDSTREAMCH;
}

static void put_back(struct CSource *source, LONG letter)
{
    if (!source || !source->CS_Buffer)
        UnGetC(Input(), -1);
    else if (letter != ENDSTREAMCH)
        source->CS_CurChr--;
}

static inline bool ends_line(LONG letter) { return letter == ENDSTREAMCH || letter == '\n' || !letter; }

LONG ReadItem(char *item, LONG size, struct CSource *source)
{
    LONG letter, length = 0;
    if (!item || size <= 0)
        return ITEM_NOTHING;
    *item = 0;
    while ((letter = next_letter(source)) == ' ' || letter == '\t')
        ;
    if (ends_line(letter) || letter == ';')
        return put_back(source, letter), ITEM_NOTHING;
    if (letter == '=')
        return ITEM_EQUAL;
    bool is_quoted = letter == '"';
    for (letter = is_quoted ? next_letter(source) : letter;; letter = next_letter(source)) {
        if (is_quoted ? letter == '"' : letter == ' ' || letter == '\t' || letter == '=')
            return is_quoted ? ITEM_QUOTED : ITEM_UNQUOTED;
        bool is_escaped = is_quoted && letter == '*';
        if (is_escaped)
            letter = next_letter(source);
        if (ends_line(letter) || (!is_quoted && letter == ';'))
            return put_back(source, letter), is_quoted ? ITEM_ERROR : ITEM_UNQUOTED;
        if (length == size - 1)
            return ITEM_ERROR;
        item[length++] = is_escaped && to_upper(letter) == 'N' ? '\n' : is_escaped && to_upper(letter) == 'E' ? 0x1B : letter;
        item[length] = 0;
    }
}

/* All that a line can need is allocated at once: the items, their numbers, and the list of the multiple one. */
struct Parse {
    const char *template;
    LONG *results, *numbers, *list, listed;
    char *text, *text_end;
    struct CSource line;
    WORD count, multiple;
    UBYTE options[MAX_OPTIONS];
};

static bool read_template(struct Parse *parse)
{
    static const char letters[] = "AKSNTFM";
    parse->multiple = -1;
    parse->count = *parse->template != 0;
    for (const char *at = parse->template; *at; at++) {
        const char *letter = at[0] == '/' && at[1] ? strchr(letters, to_upper(at[1])) : NULL;
        if (*at == ',' && parse->count++ == MAX_OPTIONS)
            return fail(ERROR_LINE_TOO_LONG);
        if (!letter)
            continue;
        parse->options[parse->count - 1] |= 1 << (letter - letters);
        if (*letter == 'M' && parse->multiple >= 0)
            return fail(ERROR_BAD_TEMPLATE);
        if (*letter == 'M')
            parse->multiple = parse->count - 1;
    }
    return true;
}

static bool convert(struct Parse *parse, WORD index, const char *item, LONG *result)
{
    if (!(parse->options[index] & NUMBER))
        return *result = (LONG)item, true;
    if (StrToLong(item, parse->numbers) != strlen(item))
        return fail(ERROR_BAD_NUMBER);
    return *result = (LONG)parse->numbers++, true;
}

static void take_rest(struct Parse *parse, LONG start)
{
    const char *from = parse->line.CS_Buffer + start, *end = parse->line.CS_Buffer + parse->line.CS_Length;
    while (from < end && (*from == ' ' || *from == '\t'))
        from++;
    while (end > from && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    copy_text(parse->text, from, end - from + 1);
    parse->line.CS_CurChr = parse->line.CS_Length;
}

/* The item is at parse->text, and began at `start` in the line. */
static bool store(struct Parse *parse, WORD index, LONG kind, LONG start)
{
    UBYTE options = parse->options[index];
    char *item = parse->text;
    struct CSource after = parse->line;
    while (after.CS_CurChr < after.CS_Length && strchr(" \t", after.CS_Buffer[after.CS_CurChr]))
        after.CS_CurChr++;
    if (options & REST && (kind != ITEM_QUOTED || after.CS_CurChr < after.CS_Length))
        take_rest(parse, start);
    parse->text += strlen(item) + 1;
    if (options & MULTIPLE)
        return parse->list[parse->listed++] = (LONG)item, true;
    parse->options[index] |= FILLED;
    if (!(options & TOGGLE))
        return convert(parse, index, item, &parse->results[index]);
    bool is_on = !compare_caseless(item, "yes") || !compare_caseless(item, "on");
    parse->results[index] = -is_on;
    return is_on || !compare_caseless(item, "no") || !compare_caseless(item, "off") || fail(ERROR_KEY_NEEDS_ARG);
}

static LONG read_item(struct Parse *parse, LONG *start)
{
    *start = parse->line.CS_CurChr;
    return ReadItem(parse->text, parse->text_end - parse->text, &parse->line);
}

static bool read_items(struct Parse *parse)
{
    for (LONG kind, start; (kind = read_item(parse, &start)) != ITEM_NOTHING;) {
        WORD index = kind == ITEM_UNQUOTED ? FindArg(parse->template, parse->text) : -1;
        if (index >= 0 && !(parse->options[index] & FILLED)) {
            if (parse->options[index] & SWITCH) {
                parse->options[index] |= FILLED;
                parse->results[index] = DOSTRUE;
                continue;
            }
            if ((kind = read_item(parse, &start)) == ITEM_EQUAL)
                kind = read_item(parse, &start);
            if (kind == ITEM_NOTHING)
                return fail(ERROR_KEY_NEEDS_ARG);
        } else {
            for (index = 0; index < parse->count && parse->options[index] & (KEYWORD | SWITCH | TOGGLE | FILLED);)
                index++;
            if (index == parse->count)
                return fail(ERROR_TOO_MANY_ARGS);
        }
        if (kind < 0 && !(parse->options[index] & REST))
            return fail(kind == ITEM_ERROR ? ERROR_UNMATCHED_QUOTES : ERROR_LINE_TOO_LONG);
        if (!store(parse, index, kind, start))
            return false;
    }
    return true;
}

/* Required options that are still empty take the last of the multiple one's items. */
static bool finish(struct Parse *parse)
{
    for (WORD index = parse->count - 1; index >= 0; index--) {
        UBYTE options = parse->options[index];
        if ((options & (REQUIRED | FILLED | MULTIPLE | SWITCH)) != REQUIRED)
            continue;
        if (options & KEYWORD || !parse->listed)
            return fail(ERROR_REQUIRED_ARG_MISSING);
        if (!convert(parse, index, (char *)parse->list[--parse->listed], &parse->results[index]))
            return false;
    }
    parse->list[parse->listed] = 0;
    for (LONG i = 0; i < parse->listed; i++)
        if (!convert(parse, parse->multiple, (char *)parse->list[i], &parse->list[i]))
            return false;
    if (parse->listed)
        parse->results[parse->multiple] = (LONG)parse->list;
    return parse->multiple < 0 || parse->listed || !(parse->options[parse->multiple] & REQUIRED) || fail(ERROR_REQUIRED_ARG_MISSING);
}

/* Without its line feed, and to release(). */
static char *read_line(struct CSource *source)
{
    LONG size = 64, length = 0;
    char *line = allocate(size);
    for (LONG letter; line && !ends_line(letter = next_letter(source));) {
        line[length++] = letter;
        if (length < size)
            continue;
        char *longer = allocate(size *= 2);
        if (longer)
            memcpy(longer, line, length);
        release(line);
        line = longer;
    }
    return line;
}

static bool asks_for_help(const char *line)
{
    struct CSource source = {line, strlen(line)};
    char item[2];
    return ReadItem(item, sizeof item, &source) == ITEM_UNQUOTED && *item == '?' && ReadItem(item, sizeof item, &source) == ITEM_NOTHING;
}

/* RDA_DAList is a chain of allocations. An RDArgs that ReadArgs made is the last in its own chain. */
struct RDArgs *ReadArgs(const char *template, APTR results, struct RDArgs *given)
{
    struct Parse parse = {template, results};
    struct CSource *source = given ? &given->RDA_Source : NULL;
    if (!read_template(&parse))
        return NULL;
    char *line = read_line(source);
    bool may_prompt = !given || !(given->RDA_Flags & RDAF_NOPROMPT);
    for (const char *help = template; line && may_prompt && asks_for_help(line); help = given && given->RDA_ExtHelp ? given->RDA_ExtHelp : template) {
        PutStr(help);
        PutStr(": ");
        Flush(Output());
        release(line);
        line = read_line(NULL);
    }
    LONG length = line ? strlen(line) : 0, items = length / 2 + 2;
    struct Block { LONG next; struct RDArgs own; LONG longs[]; } *block = line ? allocate(sizeof *block + 8 * items + length + 2) : NULL;
    if (!block)
        return release(line), (APTR)fail(ERROR_NO_FREE_STORE);
    parse.line = (struct CSource){line, length};
    parse.numbers = block->longs;
    parse.list = block->longs + items;
    parse.text = (char *)(parse.list + items);
    parse.text_end = parse.text + length + 2;
    bool is_fine = read_items(&parse) && finish(&parse);
    release(line);
    if (!is_fine)
        return release(block), NULL;
    given = given ?: &block->own;
    block->next = given->RDA_DAList;
    given->RDA_DAList = (LONG)block;
    SetIoErr(0);
    return given;
}

void FreeArgs(struct RDArgs *arguments)
{
    if (!arguments)
        return;
    LONG *block = (LONG *)arguments->RDA_DAList;
    arguments->RDA_DAList = 0;
    for (LONG *next; block; block = next) {
        next = (LONG *)*block;
        release(block);
    }
}
