/* Writing a library or a device in C.
 *
 *     LIBRARY("example.library", 37, 1,
 *         FUNCTION(Add, d0, d1)
 *         MISSING(Subtract, 0)
 *         RESERVED(2))
 *
 * lists the entry points from offset -30 on. FUNCTION passes those registers to the C function of
 * that name, each as a long word. MISSING calls report_missing() and returns the given value.
 * DEVICE is the same, but its list starts with BeginIO and AbortIO. library.c does the rest.
 */
#pragma once
#include "support.h"

/* A module may define these. The first runs once, and fails the loading if it returns false. */
bool set_up(struct Library *base);
void tear_down(void);
/* Whether it must stay although nobody has it open. */
bool is_busy(void);
/* A device defines these. open_unit returns the io_Error. */
LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags);
void close_unit(struct IORequest *request);
/* A module with MISSING entries defines this. */
void report_missing(const char *module, const char *function);

/* Opens graphics.library and intuition.library; the module closes them as it goes. */
bool open_intuition(void);
/* Ends a request, by a reply unless it is quick. */
void finish_request(struct IORequest *request, LONG error);

#define PUSH_REGISTERS                         \
    ".macro push_registers first, rest:vararg\n" \
    ".ifnb \\first\n"                          \
    "push_registers \\rest\n"                  \
    "move.l %\\first, -(%sp)\n"                \
    ".set pushed, pushed + 4\n"                \
    ".endif\n"                                 \
    ".endm\n"

/* Code in .text that calls a C function with registers for arguments, and sets the flags by D0. */
#define THUNK(name, ...)                  \
    ".set pushed, 0\n"                    \
    "push_registers " #__VA_ARGS__ "\n"   \
    "jsr " #name "\n"                     \
    "lea pushed(%sp), %sp\n"              \
    "tst.l %d0\n"                         \
    "rts\n"

/* An entry point in assembly. */
#define VECTOR(code) ".long 1f\n.pushsection .text\n.even\n1:\n" code ".popsection\n"
/* Defines `entry`, for the system to call with those registers: a hook, an interrupt or a handler. */
#define REGISTER_ENTRY(entry, name, ...)                                               \
    void entry(void);                                                                  \
    __asm__(PUSH_REGISTERS ".pushsection .text\n.even\n" #entry ":\n" THUNK(name, __VA_ARGS__) \
            ".popsection\n.purgem push_registers\n");
#define FUNCTION(name, ...) VECTOR(THUNK(name, __VA_ARGS__))
#define MISSING(name, result)                                                         \
    VECTOR("pea 2f(%pc)\npea module_name\njsr report_missing\naddq.l #8, %sp\n"       \
           "move.l #" #result ", %d0\nrts\n2: .asciz \"" #name "\"\n.even\n")
#define RESERVED(count) ".rept " #count "\n.long no_function\n.endr\n"

#define MODULE(type, name, version, revision, base_size, standard, functions)                 \
    const char module_name[] = name;                                                          \
    extern const char module_vectors[], module_init[];                                        \
    static const CPTR module_table[] = {(CPTR)(base_size), module_vectors, NULL, module_init}; \
    const UWORD module_revision = revision;                                                   \
    __attribute__((section(".resident"))) const struct Resident module_tag = {                \
        RTC_MATCHWORD, &module_tag, &module_tag + 1, RTF_AUTOINIT, version, type, 0,          \
        module_name, name " " #version "." #revision " (Lorraine)\r\n", module_table};        \
    __asm__(PUSH_REGISTERS ".pushsection .rodata\n.even\nmodule_vectors:\n" standard          \
            FUNCTION(expunge_module, a6) RESERVED(1) functions ".long -1\n.popsection\n"      \
            ".pushsection .text\nmodule_init:\n" THUNK(init_module, d0, a0)           \
            ".popsection\n.purgem push_registers\n");

/* For a library whose base has public fields after its struct Library. */
#define LIBRARY_WITH_BASE(name, version, revision, base, functions) \
    MODULE(NT_LIBRARY, name, version, revision, sizeof(base),       \
           FUNCTION(open_library, a6) FUNCTION(close_library, a6), functions)
#define LIBRARY(name, version, revision, functions) \
    LIBRARY_WITH_BASE(name, version, revision, struct Library, functions)
#define DEVICE(name, version, revision, functions)                     \
    MODULE(NT_DEVICE, name, version, revision, sizeof(struct Library), \
           FUNCTION(open_module_unit, a6, a1, d0, d1) FUNCTION(close_module_unit, a6, a1), functions)
