/* The little run-time library that all guest C may use. Only what is called is linked. */
#pragma once
#include <stdarg.h>

#include "amiga/dos.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
/* Puts a variable into chip memory. */
#define CHIP __attribute__((section(".chip")))

static inline LONG min(LONG a, LONG b) { return a < b ? a : b; }
static inline LONG max(LONG a, LONG b) { return a > b ? a : b; }
static inline LONG clamp(LONG value, LONG low, LONG high) { return max(low, min(value, high)); }

/* start.c: a program defines main(). From Workbench, `arguments` is empty. */
int main(const char *arguments);
extern struct WBStartup *workbench_message;

/* text.c */
void *memcpy(void *to, const void *from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);
void *memset(void *to, int byte, size_t bytes);
int memcmp(const void *a, const void *b, size_t bytes);
size_t strlen(const char *text);
char *strchr(const char *text, int letter);
/* These two cut what does not fit into `size` bytes, and say whether all did. */
bool copy_text(char *to, const char *from, size_t size);
bool append_text(char *to, const char *from, size_t size);
/* Case is that of Latin-1. */
UBYTE to_upper(UBYTE letter);
int compare_caseless(const char *a, const char *b);
bool starts_caseless(const char *text, const char *start);
/* Reads a decimal number, and returns the text after it, or NULL if there is none. */
const char *parse_number(const char *text, LONG *number);
/* Knows %s, %c, %d, %u and %x, with a width, a leading 0 or -, and an ignored l. */
int format(char *to, size_t size, const char *pattern, ...);
int format_list(char *to, size_t size, const char *pattern, va_list values);

/* system.c */
void print(const char *pattern, ...);
/* Cleared memory that remembers its size. release(NULL) does nothing. */
void *allocate(ULONG bytes);
void release(void *memory);
void new_list(void *list);
struct MsgPort *create_port(void);
void delete_port(struct MsgPort *port);
/* Opens a device with a request of `bytes` and a port of its own. close_device(NULL) is harmless. */
void *open_device(const char *name, LONG unit, ULONG bytes);
void close_device(void *request);
/* A whole file and a zero after it, to release(); or NULL. */
char *read_file(const char *path, LONG *size);
const char *file_part(const char *path);
bool add_part(char *path, const char *name, size_t size);
/* Steps through a tag list, following TAG_MORE and TAG_SKIP; NULL at its end. */
const struct TagItem *next_tag(const struct TagItem **list);
ULONG tag_data(const struct TagItem *list, ULONG tag, ULONG otherwise);
LONG call_hook(const struct Hook *hook, CPTR object, CPTR message);

static inline struct Process *this_process(void) { return (struct Process *)SysBase->ThisTask; }
static inline void set_error(LONG error) { this_process()->pr_Result2 = error; }
static inline bool has_version(CPTR library, int version)
{
    return ((const struct Library *)library)->lib_Version >= version;
}
