/* The shell. A script is read whole into memory, and is then cli_CurrentInput. */
#pragma once
#include "dos/dos.h"

enum { MAX_LINE = 1024, MAX_RESULTS = 16 };

/* Gives the command's return code. */
typedef LONG CommandFunction(const LONG *arguments);
struct Command { const char *name, *template; CommandFunction *run; };
/* Each ends with an empty name. A disk's own command of the same name comes before the last two's. */
extern const struct Command script_commands[], setting_commands[], file_commands[], system_commands[];

/* shell.c */
LONG run_line(const char *line);
/* Runs it in the place of the rest of the script, which follows it. */
bool insert_script(const char *text, LONG length);
void end_script(void);
/* line.c. Each gives a new line, to release(), or NULL. */
char *expand_line(const char *line);
char *read_script(const char *path, const char *arguments);
/* start.c */
enum { SHELL_WAITS = 1, SHELL_IS_INTERACTIVE = 2, SHELL_CLOSES_FILES = 4, SHELL_READS_ON = 8 };
LONG start_shell(const char *script, BPTR input, BPTR output, LONG flags, const struct TagItem *tags);
void run_commands(void);

void say(const char *pattern, ...);
/* Prints what IoErr says, and gives RETURN_FAIL. */
LONG complain(const char *subject);
LONG change_drawer(const char *path);
static inline bool is_broken_off(void) { return CheckSignal(SIGBREAKF_CTRL_C) && PrintFault(ERROR_BREAK, NULL); }
#define TEXT(index) ((const char *)arguments[index])
#define NUMBER(index, otherwise) (arguments[index] ? *(const LONG *)arguments[index] : (otherwise))
#define FOR_EACH_WORD(word, index) \
    for (const char *const *word##_at = (APTR)arguments[index], *word; word##_at && (word = *word##_at); word##_at++)
