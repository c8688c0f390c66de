/* Paths, and the strings of BCPL, which begin with their length. */
#include "dos.h"

bool from_bstr(char *to, BSTR from, LONG size)
{
    const UBYTE *text = from ? BADDR(from) : (APTR) "";
    if (size <= 0)
        return false;
    LONG whole = text[0], length = min(whole, size - 1);
    memmove(to, text + 1, length);
    to[length] = 0;
    return length == whole;
}

/* A zero follows the letters, as handlers have come to expect. */
bool to_bstr(UBYTE *to, const char *from, LONG size)
{
    bool fits = copy_text((char *)to + 1, from, min(size - 1, 256));
    to[0] = strlen((char *)to + 1);
    return fits;
}

/* Some mount commands count a name's closing zero. */
bool is_bstr(BSTR bstr, const char *text, LONG length)
{
    const UBYTE *letters = BADDR(bstr);
    if (!bstr || (letters[0] != length && (letters[0] != length + 1 || letters[length + 1])))
        return false;
    while (length--)
        if (to_upper(*++letters) != to_upper(*text++))
            return false;
    return true;
}

char *duplicate_text(const char *text)
{
    char *copy = allocate(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text)) : NULL;
}

char *FilePart(const char *path) { return (char *)file_part(path); }

char *PathPart(const char *path)
{
    const char *part = file_part(path);
    bool has_own_slash = part > path + 1 && part[-1] == '/' && part[-2] != '/' && part[-2] != ':';
    return (char *)part - has_own_slash;
}

LONG AddPart(char *path, const char *name, LONG size)
{
    const char *colon = strchr(name, ':'), *own_colon = strchr(path, ':');
    LONG kept = !colon ? strlen(path) : colon == name && own_colon ? own_colon - path : 0;
    bool needs_slash = !colon && *file_part(path);
    if (kept + needs_slash + (LONG)strlen(name) >= size)
        return fail(ERROR_LINE_TOO_LONG);
    if (needs_slash)
        path[kept++] = '/';
    copy_text(path + kept, name, size - kept);
    return DOSTRUE;
}

LONG SplitName(const char *path, LONG separator, char *part, LONG start, LONG size)
{
    const char *from = path + (WORD)start, *end = strchr(from, (UBYTE)separator);
    if (size > 0)
        copy_text(part, from, end ? min(size, end - from + 1) : size);
    return end ? end + 1 - path : -1;
}

static bool prepend(char *buffer, LONG size, const char *name, char separator)
{
    LONG length = strlen(name), had = strlen(buffer), added = length + (separator != 0);
    if (had + added >= size)
        return fail(ERROR_LINE_TOO_LONG);
    memmove(buffer + added, buffer, had + 1);
    memcpy(buffer, name, length);
    if (separator)
        buffer[length] = separator;
    return true;
}

/* Puts the path of a drawer or a file before what the buffer has. */
static LONG prepend_path(BPTR lock, char *buffer, LONG size, struct FileInfoBlock *info)
{
    bool is_fine = true;
    for (BPTR at = lock, parent; at && is_fine; at = parent) {
        is_fine = Examine(at, info);
        parent = is_fine ? ParentDir(at) : 0;
        if (is_fine && !parent && IoErr() && IoErr() != ERROR_OBJECT_NOT_FOUND)
            is_fine = false;
        is_fine = is_fine && prepend(buffer, size, info->fib_FileName, !parent ? ':' : *buffer ? '/' : 0);
        if (at != lock)
            UnLock(at);
        if (!is_fine)
            UnLock(parent);
    }
    return is_fine ? fail(0) - 1 : DOSFALSE;
}

LONG NameFromLock(BPTR lock, char *buffer, LONG size)
{
    ON_LONG_WORD(struct FileInfoBlock, info, 1);
    if (size < 1)
        return fail(ERROR_LINE_TOO_LONG);
    *buffer = 0;
    return lock ? prepend_path(lock, buffer, size, info) : -prepend(buffer, size, "SYS", ':');
}

LONG NameFromFH(BPTR file, char *buffer, LONG size)
{
    ON_LONG_WORD(struct FileInfoBlock, info, 1);
    if (size < 1)
        return fail(ERROR_LINE_TOO_LONG);
    *buffer = 0;
    BPTR parent = ParentOfFH(file);
    bool is_named = parent && ExamineFH(file, info) && prepend(buffer, size, info->fib_FileName, 0) && prepend_path(parent, buffer, size, info);
    UnLock(parent);
    return -is_named;
}
