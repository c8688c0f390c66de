/* rexxsyslib.library: the messages and strings with which a program offers an ARexx port. There is
 * no interpreter. */
#include "../common/host.h"
#include "library.h"

enum { MOST_ARGUMENTS = 16, NSF_ALPHA = 6, NSF_EXT = 64 };

struct RexxArg { LONG ra_Size; UWORD ra_Length; UBYTE ra_Flags, ra_Hash; char ra_Buff[]; };
struct RexxMsg {
    struct Message rm_Node;
    APTR rm_TaskBlock, rm_LibBase;
    LONG rm_Action, rm_Result1, rm_Result2;
    char *rm_Args[MOST_ARGUMENTS];
    struct MsgPort *rm_PassPort;
    const char *rm_CommAddr, *rm_FileExt;
    LONG rm_Stdin, rm_Stdout, rm_avail;
};
struct RxsLib { struct Library library; UWORD flags; APTR rl_SysBase, rl_DOSBase, rest[52]; };

/* A message is known by this very address. */
static const char REXX[] = "REXX";
static struct SignalSemaphore lock;

bool set_up(struct Library *base)
{
    *(struct RxsLib *)base = (struct RxsLib){*base, 0, SysBase, DOSBase};
    InitSemaphore(&lock);
    return true;
}

static struct RexxArg *argument_of(char *text) { return (struct RexxArg *)text - 1; }

char *create_argument(const char *text, ULONG wanted)
{
    UWORD length = wanted;
    struct RexxArg *argument = allocate(sizeof *argument + length + 1);
    if (!argument)
        return NULL;
    *argument = (struct RexxArg){sizeof *argument + length + 1, length, NSF_ALPHA | NSF_EXT};
    for (int i = 0; i < length; i++)
        argument->ra_Hash += argument->ra_Buff[i] = text[i];
    return argument->ra_Buff;
}

void delete_argument(char *text) { release(text ? argument_of(text) : NULL); }
LONG argument_length(char *text) { return argument_of(text)->ra_Length; }

struct RexxMsg *create_message(struct MsgPort *port, const char *extension, const char *host)
{
    struct RexxMsg *message = allocate(sizeof *message);
    if (message)
        *message = (struct RexxMsg){
            {{.ln_Type = NT_MESSAGE, .ln_Name = REXX}, port, sizeof *message}, .rm_CommAddr = host, .rm_FileExt = extension};
    return message;
}

LONG is_message(const struct RexxMsg *message) { return message->rm_Node.mn_Node.ln_Name == REXX; }

void clear_message(struct RexxMsg *message, ULONG count)
{
    for (int i = 0; i < min(count, MOST_ARGUMENTS); i++) {
        delete_argument(message->rm_Args[i]);
        message->rm_Args[i] = NULL;
    }
}

LONG fill_message(struct RexxMsg *message, ULONG count, ULONG numbers)
{
    for (int i = 0; i < min(count, MOST_ARGUMENTS); i++) {
        char digits[12], *text = numbers >> i & 1 ? digits : message->rm_Args[i];
        format(digits, sizeof digits, "%d", message->rm_Args[i]);
        if (text && !(message->rm_Args[i] = create_argument(text, strlen(text)))) {
            clear_message(message, i);
            return false;
        }
    }
    return true;
}

void lock_base(void) { ObtainSemaphore(&lock); }
void unlock_base(void) { ReleaseSemaphore(&lock); }

/* The result is in A0 too. */
#define POINTER_FUNCTION(name, ...) VECTOR("bsr.s 2f\nmove.l %d0, %a0\nrts\n2:\n" THUNK(name, __VA_ARGS__))
#define INTERPRETER(count) ".rept " #count "\n" MISSING(a function of the interpreter, 0) ".endr\n"

LIBRARY_WITH_BASE("rexxsyslib.library", 36, 23, struct RxsLib,
    INTERPRETER(16)
    POINTER_FUNCTION(create_argument, a0, d0)
    FUNCTION(delete_argument, a0)
    FUNCTION(argument_length, a0)
    POINTER_FUNCTION(create_message, a0, a1, d0)
    FUNCTION(release, a0)
    FUNCTION(clear_message, a0, d0)
    FUNCTION(fill_message, a0, d0, d1)
    FUNCTION(is_message, a0)
    INTERPRETER(46)
    FUNCTION(lock_base)
    FUNCTION(unlock_base)
    INTERPRETER(6))
