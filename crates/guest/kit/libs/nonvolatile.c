/* nonvolatile.library. Each item is a file in ENVARC:, so it is kept with the program's saves. */
#include "../common/files.h"
#include "library.h"

enum { NVERR_BADNAME = 1, NVERR_FAIL = 3, NVEF_DELETE = 1, LONGEST_NAME = 31, ROOM = 1000000 };
#define NVEF_APPNAME 0x80000000ul
static const char STORE[] = "ENVARC:nonvolatile";

struct NVEntry { struct MinNode nve_Node; char *nve_Name; ULONG nve_Size, nve_Protection; char text[LONGEST_NAME + 1]; };
struct Listing { struct MinList *list; int count, room; };

static bool is_name(const char *name)
{
    return name && *name && strlen(name) <= LONGEST_NAME && !strchr(name, '/') && !strchr(name, ':');
}

static bool path_of(char *path, const char *program, const char *item)
{
    return is_name(program) && is_name(item) && format(path, PATH_BYTES, "%s/%s/%s", STORE, program, item);
}

/* allocate() puts the size, and 4 more, in the long word before the data, as SizeNVData expects. */
APTR get_copy(const char *program, const char *item)
{
    char path[PATH_BYTES];
    LONG size;
    char *file = path_of(path, program, item) ? read_file(path, &size) : NULL, *copy = file ? allocate(size) : NULL;
    if (copy)
        memcpy(copy, file, size);
    release(file);
    return copy;
}

LONG store(const char *program, const char *item, CPTR data, ULONG tens)
{
    char path[PATH_BYTES];
    if (!path_of(path, program, item))
        return NVERR_BADNAME;
    char *last_slash = (char *)file_part(path) - 1;
    *last_slash = 0;
    UnLock(CreateDir(STORE));
    UnLock(CreateDir(path));
    *last_slash = '/';
    BPTR file = Open(path, MODE_NEWFILE);
    if (!file)
        return NVERR_FAIL;
    bool is_whole = Write(file, data, tens * 10) == tens * 10;
    Close(file);
    return is_whole ? 0 : NVERR_FAIL;
}

LONG delete(const char *program, const char *item)
{
    char path[PATH_BYTES];
    return path_of(path, program, item) && DeleteFile(path);
}

LONG protect(const char *program, const char *item, ULONG mask)
{
    char path[PATH_BYTES];
    return mask <= NVEF_DELETE && path_of(path, program, item) && SetProtection(path, mask ? FIBF_DELETE : 0);
}

ULONG *get_info(void)
{
    ULONG *info = allocate(2 * sizeof *info);
    if (info)
        info[0] = info[1] = ROOM;
    return info;
}

static bool add_entry(struct FileInfoBlock *file, void *context)
{
    struct Listing *listing = context;
    if (listing->count < listing->room) {
        struct NVEntry *entry = (struct NVEntry *)(listing->list + 1) + listing->count;
        copy_text(entry->nve_Name = entry->text, file->fib_FileName, sizeof entry->text);
        entry->nve_Size = file->fib_Size;
        entry->nve_Protection = file->fib_DirEntryType > 0 ? NVEF_APPNAME : file->fib_Protection & FIBF_DELETE;
        AddTail((APTR)listing->list, (APTR)entry);
    }
    listing->count++;
    return true;
}

/* The list and its entries are one piece of memory, so they are counted first. */
struct MinList *get_list(const char *program)
{
    char path[PATH_BYTES];
    struct Listing listing = {0};
    if (program && !is_name(program))
        return NULL;
    format(path, sizeof path, program ? "%s/%s" : "%s", STORE, program);
    visit_drawer(path, add_entry, &listing);
    listing = (struct Listing){allocate(sizeof(struct MinList) + listing.count * sizeof(struct NVEntry)), 0, listing.count};
    if (listing.list) {
        new_list(listing.list);
        visit_drawer(path, add_entry, &listing);
    }
    return listing.list;
}

LIBRARY("nonvolatile.library", 40, 1,
    FUNCTION(get_copy, a0, a1)
    FUNCTION(release, a0)
    FUNCTION(store, a0, a1, a2, d0)
    FUNCTION(delete, a0, a1)
    FUNCTION(get_info)
    FUNCTION(get_list, a0)
    FUNCTION(protect, a0, a1, d2))
