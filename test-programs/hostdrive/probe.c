/* Does whatever its arguments say, a word and a value at a time, and prints what came of it. A
 * step that fails prints its error, and ends the program with 10. From Workbench it writes how it
 * was started to the file `Report`. */
#include "amiga/workbench.h"
#include "support.h"

static char text[256] __attribute__((aligned(2)));

static bool copy(BPTR from, BPTR to)
{
    LONG length;
    while ((length = Read(from, text, sizeof text)) > 0)
        Write(to, text, length);
    return length == 0;
}

static bool type(const char *path)
{
    BPTR file = Open(path, MODE_OLDFILE);
    return file && copy(file, Output()) && Close(file);
}

/* Writes so many lines, and leaves the file open. */
static BPTR fill(const char *path, LONG lines)
{
    BPTR file = Open(path, MODE_NEWFILE);
    while (file && lines--)
        if (Write(file, "saved\n", 6) != 6) {
            LONG error = IoErr();
            Close(file);
            set_error(error);
            return 0;
        }
    return file;
}

static bool save(const char *path, LONG lines)
{
    BPTR file = fill(path, lines);
    return file && Close(file);
}

static bool list(const char *path, bool shows_each)
{
    struct FileInfoBlock *block = allocate(sizeof *block);
    BPTR lock = Lock(path, SHARED_LOCK);
    if (!lock || !Examine(lock, block))
        return false;
    LONG count = 0;
    for (; ExNext(lock, block); count++)
        if (shows_each)
            print("%s %d %02x %d %s\n", block->fib_FileName, block->fib_Size, block->fib_Protection,
                  block->fib_Date.ds_Days, block->fib_Comment);
    print("%d entries\n", count);
    UnLock(lock);
    return true;
}

static const char *name_of(BPTR lock)
{
    return NameFromLock(lock, text, sizeof text) ? text : "?";
}

static bool locate(const char *path)
{
    BPTR lock = Lock(path, SHARED_LOCK);
    if (lock)
        print("%s\n", name_of(lock));
    UnLock(lock);
    return lock;
}

/* Reads a word at an odd address, for a number that is odd. */
static __attribute__((noinline)) bool stumble(LONG number)
{
    return *(volatile WORD *)(text + number) == 0;
}

static bool step(const char *word, const char *value)
{
#define WHEN(name) if (!compare_caseless(word, name))
    LONG number = 0;
    parse_number(value, &number);
    WHEN("echo") return print("%s\n", value), true;
    WHEN("buffered") return !PutStr(value) && !PutStr("\n");
    WHEN("cat") return copy(Input(), Output());
    WHEN("type") return type(value);
    WHEN("save") return save(value, 1);
    WHEN("save-much") return save(value, 1000);
    WHEN("begin") return fill(value, 2);
    WHEN("list") return list(value, true);
    WHEN("count") return list(value, false);
    WHEN("locate") return locate(value);
    WHEN("delete") return DeleteFile(value);
    WHEN("load") return LoadSeg(value);
    WHEN("library") return OpenLibrary(value, 0);
    WHEN("device") return open_device(value, 0, sizeof(struct IOStdReq));
    WHEN("chip") return AllocMem(number, MEMF_CHIP);
    WHEN("wait") return Delay(number * TICKS_PER_SECOND), true;
    WHEN("stumble") return print("%d\n", stumble(number)), true;
    WHEN("crash") __asm__ volatile("illegal");
    return false;
}

/* Cuts the next word off. Quotes are passed on as they came. */
static char *next_word(char **rest)
{
    char *word = *rest, *space = strchr(word, ' ');
    *rest = space ? space + 1 : word + strlen(word);
    if (space)
        *space = 0;
    return word;
}

static void report(void)
{
    struct Process *process = this_process();
    struct WBArg *argument = workbench_message->sm_ArgList;
    process->pr_COS = Open("PROGDIR:Report", MODE_NEWFILE);
    print("stack %d\n", (char *)process->pr_Task.tc_SPUpper - (char *)process->pr_Task.tc_SPLower);
    IconBase = OpenLibrary("icon.library", 0);
    for (int count = 0; count < workbench_message->sm_NumArgs; count++, argument++) {
        print("%s in %s\n", argument->wa_Name, name_of(argument->wa_Lock));
        CurrentDir(argument->wa_Lock);
        struct DiskObject *icon = GetDiskObject(argument->wa_Name);
        for (char **type = icon ? icon->do_ToolTypes : NULL; type && *type; type++)
            print("  %s\n", *type);
    }
    Close(process->pr_COS);
    process->pr_COS = 0;
}

int main(const char *arguments)
{
    if (workbench_message)
        report();
    for (char *rest = (char *)arguments; *rest;) {
        char *word = next_word(&rest);
        LONG code;
        if (!compare_caseless(word, "line"))
            return print("%s\n", rest), RETURN_OK;
        char *value = next_word(&rest);
        if (!compare_caseless(word, "exit") && parse_number(value, &code))
            return code;
        set_error(0);
        if (!step(word, value))
            return print("error %d\n", IoErr()), RETURN_ERROR;
    }
    return RETURN_OK;
}
