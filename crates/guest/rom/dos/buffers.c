/* Buffered reading and writing, and formatted output. */
#include "dos.h"

enum { CONSOLE_BUFFER = 208, FILE_BUFFER = 1024 };
/* In `flags`, above the mode of SetVBuf. */
enum { MODE = 3, IS_WRITING = 4, IS_OWNED = 8, IS_STUFFED = 16, ENDS_AGAIN = 32, WAS_AT_END = 64 };

void drop_buffer(BPTR file)
{
    struct BufferState *state = buffer_of(file);
    if (state->flags & IS_OWNED)
        release(BADDR(state->buffer));
    *state = (struct BufferState){0, -1, -1, .flags = state->flags & MODE};
}

static bool make_buffer(BPTR file, LONG size)
{
    struct BufferState *state = buffer_of(file);
    APTR buffer = allocate(size);
    if (!buffer)
        return fail(ERROR_NO_FREE_STORE);
    drop_buffer(file);
    *state = (struct BufferState){MKBADDR(buffer), 0, 0, size, state->flags | IS_OWNED};
    return true;
}

static bool has_buffer(BPTR file) { return buffer_of(file)->size || make_buffer(file, IsInteractive(file) ? CONSOLE_BUFFER : FILE_BUFFER); }

bool stuff_buffer(BPTR file, const char *text, LONG length)
{
    struct BufferState *state = buffer_of(file);
    if (!make_buffer(file, max(length + 1, CONSOLE_BUFFER)))
        return false;
    memcpy(BADDR(state->buffer), text, length);
    state->end = length;
    state->flags |= IS_STUFFED;
    return true;
}

BPTR open_text(const char *text, LONG length)
{
    BPTR file = Open("NIL:", MODE_OLDFILE);
    if (!file || stuff_buffer(file, text, length))
        return file;
    Close(file);
    return 0;
}

bool flush_output(BPTR file)
{
    struct BufferState *state = buffer_of(file);
    LONG length = state->position;
    if (!(state->flags & IS_WRITING))
        return true;
    state->flags &= ~IS_WRITING;
    state->position = state->end = 0;
    return length <= 0 || Write(file, BADDR(state->buffer), length) == length;
}

/* What was read ahead is given back. */
LONG Flush(BPTR file)
{
    if (!file)
        return DOSTRUE;
    struct BufferState *state = buffer_of(file);
    if (state->flags & IS_WRITING)
        return -flush_output(file);
    LONG unread = state->end - state->position, error = IoErr();
    if (unread > 0 && !(state->flags & IS_STUFFED) && !IsInteractive(file))
        ask_about_file(file, ACTION_SEEK, -unread, OFFSET_CURRENT);
    state->position = state->end = 0;
    state->flags &= ~(IS_STUFFED | ENDS_AGAIN | WAS_AT_END);
    SetIoErr(error);
    return DOSTRUE;
}

LONG SetVBuf(BPTR file, char *buffer, LONG mode, LONG size)
{
    struct BufferState *state = buffer_of(file);
    if ((ULONG)mode > BUF_NONE)
        return fail(ERROR_BAD_NUMBER) - 1;
    state->flags = (state->flags & ~MODE) | mode;
    if (size < CONSOLE_BUFFER || (state->flags & IS_STUFFED && state->position < state->end))
        return 0;
    Flush(file);
    if (!buffer || (ULONG)buffer & 3)
        return -!make_buffer(file, size);
    drop_buffer(file);
    *state = (struct BufferState){MKBADDR(buffer), 0, 0, size, mode};
    return 0;
}

static bool refill(BPTR file)
{
    struct BufferState *state = buffer_of(file);
    if (state->flags & ENDS_AGAIN) {
        state->flags ^= ENDS_AGAIN | WAS_AT_END;
        return fail(0);
    }
    if (!has_buffer(file))
        return false;
    if (IsInteractive(file) && is_process() && Output())
        flush_output(Output());
    LONG length = Read(file, BADDR(state->buffer), (state->flags & MODE) == BUF_NONE ? 1 : state->size);
    if (length <= 0)
        return state->flags |= WAS_AT_END, length ? false : fail(0);
    state->position = 0, state->end = length;
    state->flags &= ~(IS_STUFFED | WAS_AT_END);
    return true;
}

static inline bool has_input(BPTR file)
{
    struct BufferState *state = buffer_of(file);
    return (state->flags & IS_WRITING ? flush_output(file) : true) && (state->position < state->end || refill(file));
}

LONG FGetC(BPTR file)
{
    struct BufferState *state = buffer_of(file);
    return file && has_input(file) ? ((UBYTE *)BADDR(state->buffer))[state->position++] : ENDSTREAMCH;
}

LONG UnGetC(BPTR file, LONG letter)
{
    struct BufferState *state = buffer_of(file);
    if (!file || !flush_output(file))
        return DOSFALSE;
    if (letter == -1 && state->flags & WAS_AT_END)
        return state->flags ^= ENDS_AGAIN | WAS_AT_END, DOSTRUE;
    if (state->position <= 0) {
        if (letter == -1 || state->end > 0 || !has_buffer(file))
            return DOSFALSE;
        state->position = state->end = 1;
    }
    state->position--;
    if (letter != -1)
        ((UBYTE *)BADDR(state->buffer))[state->position] = letter;
    return DOSTRUE;
}

LONG FRead(BPTR file, APTR to, LONG block, LONG count)
{
    struct BufferState *state = buffer_of(file);
    LONG wanted = block * count, done = 0;
    while (file && done < wanted && has_input(file)) {
        LONG length = min(wanted - done, state->end - state->position);
        CopyMem(BADDR(state->buffer) + state->position, to + done, length);
        state->position += length, done += length;
    }
    return done == wanted ? (block ? count : 0) : done / block;
}

char *FGets(BPTR file, char *line, LONG size)
{
    LONG length = 0, letter = 0;
    while (length < size - 1 && letter != '\n' && (letter = FGetC(file)) != ENDSTREAMCH)
        line[length++] = letter;
    if (size > 0)
        line[length] = 0;
    return length || (size == 1) ? line : NULL;
}

static LONG write_buffered(BPTR file, const UBYTE *from, LONG length)
{
    struct BufferState *state = buffer_of(file);
    bool ends_line = false, is_by_line = (state->flags & MODE) == BUF_LINE && IsInteractive(file);
    if (!file)
        return length;
    for (LONG done = 0; done < length;) {
        if (!(state->flags & IS_WRITING)) {
            if (!Flush(file) || !has_buffer(file))
                return done;
            state->flags |= IS_WRITING;
        }
        LONG part = min(length - done, state->size - state->position);
        CopyMem(from + done, BADDR(state->buffer) + state->position, part);
        state->position += part;
        if (state->position == state->size && !flush_output(file))
            return done;
        done += part;
    }
    for (LONG i = 0; is_by_line && i < length; i++)
        ends_line |= from[i] == '\n' || from[i] == '\r' || !from[i];
    return (ends_line || (state->flags & MODE) == BUF_NONE) && !flush_output(file) ? 0 : length;
}

LONG FPutC(BPTR file, LONG letter) { return write_buffered(file, &(UBYTE){letter}, 1) ? (UBYTE)letter : ENDSTREAMCH; }
LONG FWrite(BPTR file, CPTR from, LONG block, LONG count) { return block ? write_buffered(file, from, block * count) / block : 0; }
LONG FPuts(BPTR file, const char *text) { return write_buffered(file, (UBYTE *)text, strlen(text)) == strlen(text) ? 0 : -1; }
LONG PutStr(const char *text) { return FPuts(Output(), text); }
LONG WriteChars(const char *text, LONG length) { return write_buffered(Output(), (UBYTE *)text, length); }

/* Each letter waits for the next, so that RawDoFmt's closing zero is never written. */
struct Printing { BPTR file; LONG count; UBYTE waiting; bool has_failed; };

static void print_letter(UBYTE letter, struct Printing *printing)
{
    if (printing->count++ >= 0 && !printing->has_failed)
        printing->has_failed = FPutC(printing->file, printing->waiting) < 0;
    printing->waiting = letter;
}
ENTRY(void, print_letter_entry, print_letter, d0, a3)

LONG VFPrintf(BPTR file, const char *pattern, CPTR values)
{
    struct Printing printing = {file, -1};
    RawDoFmt(pattern, values, print_letter_entry, &printing);
    return printing.has_failed ? -1 : printing.count;
}

LONG VPrintf(const char *pattern, CPTR values) { return VFPrintf(Output(), pattern, values); }
