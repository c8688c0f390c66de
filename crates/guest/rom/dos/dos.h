/* What the files of dos.library share, with each other and with the shell and the handlers. */
#pragma once
#define IMPLEMENTS_DOSBase OWN
#include "rom.h"

enum { MAX_SHELLS = 63, MAX_PATH = 256 };

struct Dos {
    struct DosLibrary base;
    struct RootNode root __attribute__((aligned(4)));
    struct DosInfo info __attribute__((aligned(4)));
    /* rn_TaskArray: a count, and the port of each shell. */
    struct MsgPort *shells[1 + MAX_SHELLS] __attribute__((aligned(4)));
};
#define DOS ((struct Dos *)ROM->DOSBase)

/* Declares a pointer to room on the stack that a BPTR can reach. */
#define ON_LONG_WORD(type, name, count) \
    UBYTE name##_room[sizeof(type) * (count) + 3]; \
    type *name = (type *)((ULONG)(name##_room + 3) & ~3)

static inline bool is_process(void) { return SysBase->ThisTask->tc_Node.ln_Type == NT_PROCESS; }
/* Sets IoErr, and gives 0. */
LONG fail(LONG error);

/* names.c. The first two cut what does not fit into `size` bytes, and say whether all did. */
bool from_bstr(char *to, BSTR from, LONG size);
bool to_bstr(UBYTE *to, const char *from, LONG size);
bool is_bstr(BSTR bstr, const char *text, LONG length);
/* A copy to release(), or NULL. */
char *duplicate_text(const char *text);

/* packets.c */
LONG ask_handler(struct MsgPort *port, LONG action, LONG arg1, LONG arg2, LONG arg3);
/* These put up a requester where the disk is at fault, and try again. The last gives the lock and the
 * name first, or after `*first` if that is given, and leaves the handler in `*port`. */
LONG ask_about_lock(BPTR lock, LONG action, LONG arg2, LONG arg3);
LONG ask_about_file(BPTR file, LONG action, LONG arg2, LONG arg3);
LONG ask_about_path(const char *path, LONG action, const LONG *first, LONG extra, LONG extra2, struct MsgPort **port);
bool should_retry(LONG type, LONG subject, struct MsgPort *port);

/* dos_list.c. The caller has the list locked, or forbids. */
struct DosList *find_entry(const char *name, LONG length, LONG kinds);
bool mount_device(struct DosList *device, bool starts_now);
struct MsgPort *start_handler(struct DosList *device, const char *path);

/* buffers.c. A FileHandle's three BCPL functions are not called, so those fields describe its buffer. */
struct BufferState { LONG buffer, position, end, size, flags, last; };
static inline struct BufferState *buffer_of(BPTR file) { return (APTR)&((struct FileHandle *)BADDR(file))->fh_Buf; }
/* Left in fh_Arg2. */
enum { WAS_FREED = 0x46524545 };
bool flush_output(BPTR file);
void drop_buffer(BPTR file);
/* Makes text the next that is read from a file, in the place of what was buffered. */
bool stuff_buffer(BPTR file, const char *text, LONG length);
/* A handle from which only that text can be read. */
BPTR open_text(const char *text, LONG length);

/* processes.c. While a command runs, its arguments are in Input()'s buffer. */
struct Arguments { BPTR input; struct BufferState buffer; char *text; };
bool push_arguments(struct Arguments *saved, const char *text, LONG length);
void pop_arguments(const struct Arguments *saved);
/* call_program.s. With no stack it stays on the caller's. */
LONG call_program(CPTR code, const char *arguments, LONG length, APTR stack_top, LONG stack_bytes, APTR stack_bottom, LONG packet);

/* cli.c */
enum { CLI_DRAWER_BYTES = 128, CLI_COMMAND_BYTES = 104, CLI_PROMPT_BYTES = 60, CLI_FILE_BYTES = 40 };
void copy_bstr(BSTR to, BSTR from, LONG size);
BPTR copy_path_list(BPTR list);
void free_path_list(BPTR list);
struct CommandLineInterface *make_cli(void);
bool number_shell(struct Process *process);
/* variables.c */
bool copy_variables(struct Process *to, struct Process *from);
void free_variables(struct Process *process);

/* loader.c */
BPTR load_segments_or_overlay(const char *path, BPTR hunks, BPTR file);

/* bcpl/ */
extern const LONG system_globals[];
bool is_bcpl(BPTR segments);
void run_bcpl_handler(void);

extern const UBYTE file_system_segment[], ram_disk_segment[], console_segment[];
void run_boot_shell(void);
