/* What is put into a line before it runs: a script's parameters, aliases, variables and commands' output. */
#include "shell.h"

enum { MAX_NAME = 32 };

/* `text` is NULL once memory has run out. */
struct Growing { char *text; LONG length, size; };

static void add(struct Growing *to, const char *from, LONG length)
{
    if (to->text ? to->length + length + 2 >= to->size : !to->size) {
        char *longer = allocate(to->size = 2 * (to->length + length) + 32);
        if (longer)
            memcpy(longer, to->text, to->length);
        release(to->text);
        to->text = longer;
    }
    if (to->text)
        memcpy(to->text + to->length, from, length), to->length += length;
}

static void add_text(struct Growing *to, const char *from) { add(to, from, strlen(from)); }
static inline bool is_name_letter(UBYTE letter) { return letter == '_' || (letter >= '0' && letter <= '9') || (to_upper(letter) >= 'A' && to_upper(letter) <= 'Z'); }

/* Gives what follows the variable's name, or NULL if there is no such variable. */
static const char *add_variable(struct Growing *to, const char *at)
{
    bool is_braced = *at == '{';
    const char *start = at += is_braced;
    char name[MAX_NAME], value[MAX_PATH];
    while (is_braced ? *at && *at != '}' : is_name_letter(*at))
        at++;
    copy_text(name, start, min(at - start + 1, sizeof name));
    if (!*name && *at == '$')
        return add(to, value, format(value, sizeof value, "%d", this_process()->pr_TaskNum)), at + 1;
    if (!*name || GetVar(name, value, sizeof value, LV_VAR) < 0)
        return NULL;
    add_text(to, value);
    return at + (is_braced && *at);
}

static void add_output(struct Growing *to, const char *command, LONG length)
{
    char path[24], *line = allocate(length + 1), *text;
    format(path, sizeof path, "RAM:Output-%d", this_process()->pr_TaskNum);
    BPTR file = line ? Open(path, MODE_NEWFILE) : 0;
    if (file) {
        BPTR output = SelectOutput(file);
        run_line(memcpy(line, command, length));
        Close(SelectOutput(output));
    }
    release(line);
    if (!file || !(text = read_file(path, &length)))
        return;
    for (LONG i = 0; i < length; i++)
        text[i] = text[i] == '\n' ? ' ' : text[i];
    add(to, text, length - (length && text[length - 1] == ' '));
    release(text);
    DeleteFile(path);
}

static char *expand_alias(const char *line)
{
    struct CSource source = {line, strlen(line)};
    struct Growing result = {};
    char name[MAX_NAME];
    const struct LocalVar *alias = ReadItem(name, sizeof name, &source) == ITEM_UNQUOTED ? FindVar(name, LV_ALIAS) : NULL;
    const char *gap = alias ? strchr(alias->lv_Value, '[') : NULL, *rest = alias ? line + source.CS_CurChr : line;
    gap = gap && gap[1] == ']' ? gap : NULL;
    if (alias)
        add(&result, alias->lv_Value, gap ? gap - alias->lv_Value : alias->lv_Len), add(&result, " ", !gap);
    add(&result, rest, (strchr(rest, '\n') ?: rest + strlen(rest)) - rest);
    if (gap)
        add_text(&result, gap + 2);
    return result.text;
}

/* Scripts that were edited on another computer end their lines with a carriage return too. */
char *expand_line(const char *given)
{
    struct Growing result = {};
    char *line = expand_alias(given);
    add(&result, "", 0);
    for (const char *at = line, *end; line && *at;) {
        if (*at == '$' && (end = add_variable(&result, at + 1))) {
            at = end;
        } else if (*at == '`' && (end = strchr(at + 1, '`'))) {
            add_output(&result, at + 1, end - at - 1);
            at = end + 1;
        } else {
            at += at[0] == '*' && (at[1] == '$' || at[1] == '`');
            add(&result, at, at[0] != '\r' || at[1]);
            at++;
        }
    }
    release(line);
    return line ? result.text : (release(result.text), NULL);
}

struct Parameters { char template[MAX_PATH], bra, ket, dollar, dot; LONG values[MAX_RESULTS]; struct RDArgs *parsed, source; };

static bool has_option(const char *template, LONG index, char letter)
{
    for (; *template && index >= 0; index -= *template++ == ',')
        if (!index && template[0] == '/' && to_upper(template[1]) == letter)
            return true;
    return false;
}

static void add_parameter(struct Growing *to, struct Parameters *parameters, char *name)
{
    char *otherwise = strchr(name, parameters->dollar), number[12];
    if (otherwise == name && name[1] == name[0])
        return add(to, number, format(number, sizeof number, "%d", this_process()->pr_TaskNum));
    if (otherwise)
        *otherwise++ = 0;
    LONG index = FindArg(parameters->template, name), value = (ULONG)index < MAX_RESULTS ? parameters->values[index] : 0;
    if (!value)
        add_text(to, otherwise ?: "");
    else if (value == DOSTRUE)
        add_text(to, name);
    else if (has_option(parameters->template, index, 'M'))
        for (char **word = (APTR)value; *word; word++)
            add_text(to, *word), add(to, " ", word[1] != NULL);
    else if (has_option(parameters->template, index, 'N'))
        add(to, number, format(number, sizeof number, "%d", *(LONG *)value));
    else
        add_text(to, (char *)value);
}

static bool obey_directive(struct Parameters *parameters, char *line, const char *arguments)
{
    struct CSource source = {line, strlen(line)};
    char word[8], item[MAX_NAME];
    if (*line == ' ' || ReadItem(word, sizeof word, &source) <= 0)
        return true;
    LONG directive = FindArg("KEY=K,BRA,KET,DOLLAR=DOL,DOT,DEFAULT=DEF", word);
    if (directive == 0 && !parameters->parsed) {
        ReadItem(parameters->template, sizeof parameters->template, &source);
        parameters->source.RDA_Source = (struct CSource){arguments, strlen(arguments)};
        LONG count = 1;
        for (const char *at = parameters->template; *at; at++)
            count += *at == ',';
        return count > MAX_RESULTS ? fail(ERROR_BAD_TEMPLATE) : (parameters->parsed = ReadArgs(parameters->template, parameters->values, &parameters->source)) != NULL;
    }
    if (directive < 1 || ReadItem(item, sizeof item, &source) <= 0)
        return true;
    LONG index = FindArg(parameters->template, item);
    if (directive < 5)
        (&parameters->bra)[directive - 1] = *item;
    else if (index >= 0 && !parameters->values[index] && !has_option(parameters->template, index, 'M') &&
             !has_option(parameters->template, index, 'N') && ReadItem(line, source.CS_Length, &source) > 0)
        parameters->values[index] = (LONG)line;
    return true;
}

char *read_script(const char *path, const char *arguments)
{
    LONG size;
    struct Growing result = {};
    struct Parameters *parameters = allocate(sizeof *parameters);
    char *text = parameters ? read_file(path, &size) : NULL;
    bool is_fine = text;
    if (is_fine)
        memcpy(&parameters->bra, "<>$.", 4), add(&result, "", 0);
    for (char *line = text, *next; is_fine && line; line = next) {
        if ((next = strchr(line, '\n')))
            *next++ = 0;
        if (*line == parameters->dot) {
            is_fine = obey_directive(parameters, line + 1, arguments);
            continue;
        }
        for (char *open, *close; parameters->parsed && (open = strchr(line, parameters->bra)) && (close = strchr(open + 1, parameters->ket)); line = close + 1) {
            add(&result, line, open - line);
            *close = 0;
            add_parameter(&result, parameters, open + 1);
        }
        add_text(&result, line), add(&result, "\n", 1);
    }
    if (parameters)
        FreeArgs(parameters->parsed);
    release(parameters);
    release(text);
    return is_fine ? result.text : (release(result.text), NULL);
}
