/* What a module of the ROM is made with. README.md shows the whole of one. */
#pragma once
#include "amiga/hardware.h"
#include "amiga/timer.h"
#include "amiga/utility.h"
#include "support.h"

enum { ROM_VERSION = 40 };

/* The 68000's own products and quotients, which are several times as quick as C's. */
static inline LONG mul16(WORD a, WORD b) { return (LONG)a * b; }
static inline ULONG umul16(UWORD a, UWORD b) { return (ULONG)a * b; }
/* The quotient must fit in a word. */
static inline WORD div16(LONG a, WORD b) { __asm__("divs.w %1, %0" : "+d"(a) : "dmi"(b) : "cc"); return a; }
static inline UWORD udiv16(ULONG a, UWORD b) { __asm__("divu.w %1, %0" : "+d"(a) : "dmi"(b) : "cc"); return a; }

/* Prints to the serial port. It takes RawDoFmt's patterns, so numbers need an l: %ld. */
void debug(const char *pattern, ...);
/* Starts a task that runs `code`, and whose memory is freed when it ends. NULL without memory. */
struct Task *start_task(const char *name, BYTE priority, void (*code)(void), UWORD stack_bytes);
/* Makes a port of memory that the caller has: it signals `task`, or nobody if that is NULL. */
void init_port(struct MsgPort *port, struct Task *task, UBYTE signal);
/* Ends a request, by a reply unless it is quick. */
void finish_request(struct IORequest *request, LONG error);
/* Waits for that long, from any task. */
void sleep_micros(ULONG micros);
/* Makes a module known to FindResident and InitCode. */
void add_resident(const struct Resident *tag);

/* How a thunk treats the result: kept out of D0, widened from one of four small types, or whole. */
#define RESULT_KIND(type) \
    _Generic((type *)0, void *: 0, BYTE *: 1, UBYTE *: 2, bool *: 2, WORD *: 3, UWORD *: 4, default: 5)

__asm__(".macro push_arguments first, rest:vararg\n"
        ".ifnb \\first\n"
        "push_arguments \\rest\n"
        "move.l %\\first, -(%sp)\n"
        ".set .Lpushed, .Lpushed + 4\n"
        ".endif\n"
        ".endm\n"
        /* Calls a C function with registers for arguments. Programs count on scratch registers that
         * some Kickstart happens to keep, so it keeps all but the result, and sets the flags by that. */
        ".macro thunk function, kind, copies_to_d1, registers:vararg\n"
        ".if \\kind\nmovem.l %d1/%a0-%a1/%a6, -(%sp)\n.else\nmovem.l %d0-%d1/%a0-%a1/%a6, -(%sp)\n.endif\n"
        ".set .Lpushed, 0\n"
        "push_arguments \\registers\n"
        "jsr \\function\n"
        ".if .Lpushed > 8\nlea .Lpushed(%sp), %sp\n.elseif .Lpushed\naddq.l #.Lpushed, %sp\n.endif\n"
        ".if \\kind == 0\nmovem.l (%sp)+, %d0-%d1/%a0-%a1/%a6\n.else\n"
        "movem.l (%sp)+, %d1/%a0-%a1/%a6\n"
        ".if \\kind == 1\next.w %d0\n.endif\n"
        ".if \\kind == 1 || \\kind == 3\next.l %d0\n.endif\n"
        ".if \\kind == 2\nand.l #0xFF, %d0\n.endif\n"
        ".if \\kind == 4\nand.l #0xFFFF, %d0\n.endif\n"
        ".if \\copies_to_d1\nmove.l %d0, %d1\n.elseif \\kind == 5\ntst.l %d0\n.endif\n"
        ".endif\n"
        "rts\n"
        ".endm\n");

/* Assembly that needs operands must stand in a function. The linker drops the function itself. */
#define ASSEMBLE(name, code, ...)                                                                     \
    __attribute__((used)) static void assemble_##name(void)                                           \
    {                                                                                                 \
        __asm__(".pushsection .text." #name ", \"ax\"\n.even\n" code "\n.popsection" : : __VA_ARGS__); \
    }

/* Defines `name`, through which foreign code, an interrupt or a hook calls a C function: the
 * registers are its arguments. */
#define ENTRY(result, name, function, ...)                                               \
    void name(void);                                                                     \
    ASSEMBLE(name, ".globl " #name "\n" #name ": thunk %c0, %c1, 0, " #__VA_ARGS__,      \
             "i"(function), "n"(RESULT_KIND(result)))

/* Defines an inline function that calls a program's code, which may change any register. The code's
 * address is the argument in the register `code`, and the one in D7 is also in A6. */
#define CALLBACK(code, ...)                                                                     \
    INLINE_CALL("movem.l %%d2-%%d7/%%a2-%%a6, -(%%sp)\n\tmove.l %%d7, %%a6\n\t"                 \
                "jsr (%%" #code ")\n\tmovem.l (%%sp)+, %%d2-%%d7/%%a2-%%a6", "n"(0), __VA_ARGS__)

/* Defines `name`, such that MKBADDR(name) is a segment list whose code is at `function`. */
#define SEGMENT(name, function) \
    extern const UBYTE name[];  \
    ASSEMBLE(name, ".balign 4\n.long 16\n.globl " #name "\n" #name ": .long 0\njmp %c0", "i"(function))

/* A module with this flag starts when it is first opened, and until then takes no RAM. */
enum { RTF_ON_DEMAND = 0x40 };

struct Vector { WORD offset; CPTR code; };
struct Module {
    const struct Resident *tag;
    UWORD revision, base_bytes, slot;
    /* Each list ends with an offset of 0. */
    const struct Vector *standard, *own;
    bool (*start)(void);
};
/* Makes the base, cleared, enters it in ROM and in Exec's list, and then calls `start`, if there is one. */
struct Library *start_module(const struct Module *module);
LONG open_module_unit(struct Library *base, struct IORequest *request, ULONG unit, ULONG flags,
                      LONG (*open_unit)(struct IORequest *, ULONG, ULONG));
extern const struct Vector library_vectors[], no_vectors[];
/* vectors.h defines this for the file that includes it. */
extern const struct Vector own_vectors[];

/* A resident module that only runs `APTR function(void)`. */
#define RESIDENT(label, name, type, revision, flags, priority, function)                            \
    ENTRY(APTR, label##_init, function)                                                             \
    __attribute__((section(".resident"))) const struct Resident label##_tag = {                     \
        RTC_MATCHWORD, &label##_tag, &label##_tag + 1, flags, ROM_VERSION, type, priority, name,    \
        name " 40." #revision " (Lorraine)\r\n", label##_init};

#define MODULE(type, standard, slot, name, revision, flags, priority, base, vectors, start)         \
    extern const struct Resident slot##_tag;                                                        \
    static const struct Module slot##_module = {                                                    \
        &slot##_tag, revision, sizeof(base), BASE_SLOT(slot), standard, vectors, start};            \
    static APTR start_##slot(void) { return start_module(&slot##_module); }                         \
    RESIDENT(slot, name, type, revision, flags, priority, start_##slot)

/* Each takes: its field of ROM, name, revision, flags, priority, the type of its base, own_vectors or
 * no_vectors, and `bool start(void)` or NULL. */
#define LIBRARY(...) MODULE(NT_LIBRARY, library_vectors, __VA_ARGS__)
#define RESOURCE(...) MODULE(NT_RESOURCE, no_vectors, __VA_ARGS__)
/* A device's file also defines these four, before it. Exec counts its users. */
#define DEVICE(slot, ...)                                                                           \
    static LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags); /* gives io_Error */ \
    static void close_unit(struct IORequest *request);                                              \
    static void begin_io(struct IORequest *request);                                                \
    static LONG abort_io(struct IORequest *request);                                                \
    static LONG open_##slot(struct Library *base, struct IORequest *request, ULONG unit, ULONG flags) \
    {                                                                                               \
        return open_module_unit(base, request, unit, flags, open_unit);                             \
    }                                                                                               \
    static BPTR close_##slot(struct Library *base, struct IORequest *request)                       \
    {                                                                                               \
        close_unit(request);                                                                        \
        base->lib_OpenCnt -= base->lib_OpenCnt > 0;                                                 \
        return 0;                                                                                   \
    }                                                                                               \
    ENTRY(LONG, slot##_Open, open_##slot, a6, a1, d0, d1)                                           \
    ENTRY(BPTR, slot##_Close, close_##slot, a6, a1)                                                 \
    ENTRY(void, slot##_BeginIO, begin_io, a1)                                                       \
    ENTRY(LONG, slot##_AbortIO, abort_io, a1)                                                       \
    static const struct Vector slot##_vectors[] = {                                                 \
        {LIB_OPEN, slot##_Open}, {LIB_CLOSE, slot##_Close}, {DEV_BEGINIO, slot##_BeginIO},          \
        {DEV_ABORTIO, slot##_AbortIO}, {0}};                                                        \
    MODULE(NT_DEVICE, slot##_vectors, slot, __VA_ARGS__)
