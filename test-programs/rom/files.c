/* The file system, against a copy of each file in memory */
#include "check.h"

enum { LARGEST = 90000 };

static void check_contents(void)
{
    UBYTE *model = allocate(LARGEST), *part = allocate(LARGEST);
    LONG size = 0;
    BPTR file = Open("Random", MODE_READWRITE);
    for (int round = 0; round < 24 && CHECK(file && model && part); round++) {
        LONG place = round % 3 ? size : size * random_below(100) / 100, length = min(random_below(20000), LARGEST - place);
        for (LONG i = 0; i < length; i++)
            model[place + i] = i * 7 + round;
        Seek(file, place, OFFSET_BEGINNING);
        CHECK_EQUAL(Write(file, model + place, length), length);
        size = max(size, place + length);
        if (round % 8 == 6)
            size = size * random_below(100) / 100, CHECK_EQUAL(SetFileSize(file, size, OFFSET_BEGINNING), size);
        place = size * random_below(100) / 100;
        Seek(file, place - size, OFFSET_END);
        CHECK(Read(file, part, LARGEST) == size - place && !memcmp(part, model + place, size - place));
    }
    CHECK(Seek(file, 1, OFFSET_END) == -1 && IoErr() == ERROR_SEEK_ERROR);
    CHECK(!DeleteFile("Random") && IoErr() == ERROR_OBJECT_IN_USE);
    Close(file);
    release(model), release(part);
}

static LONG count_matches(const char *pattern, bool enters)
{
    struct AnchorPath *anchor = allocate(sizeof *anchor);
    LONG count = 0;
    for (LONG error = MatchFirst(pattern, anchor); !error; error = MatchNext(anchor)) {
        count += anchor->ap_Info.fib_DirEntryType < 0;
        anchor->ap_Flags |= enters && !(anchor->ap_Flags & APF_DIDDIR) ? APF_DODIR : 0;
    }
    MatchEnd(anchor);
    release(anchor);
    return count;
}

static void check_drawers(void)
{
    struct FileInfoBlock *info = AllocDosObject(DOS_FIB, NULL);
    char name[40];
    UnLock(CreateDir("Outer")), UnLock(CreateDir("Outer/Inner"));
    for (int i = 0; i < 30; i++) {
        format(name, sizeof name, i % 2 ? "Outer/File%d" : "Outer/Inner/File%d", i);
        BPTR file = Open(name, MODE_NEWFILE);
        CHECK(VFPrintf(file, "line %ld\nrest", (LONG[]){i}) > 0 && Close(file));
    }
    CHECK(count_matches("Outer/File1#?", false) == 6 && count_matches("O#?/#?/File2?", false) == 5 && count_matches("Outer", true) == 30);
    CHECK(!CreateDir("outer") && IoErr() == ERROR_OBJECT_EXISTS && !DeleteFile("Outer") && IoErr() == ERROR_DIRECTORY_NOT_EMPTY);
    CHECK(!Rename("Outer", "Outer/Inner/Loop") && Rename("Outer/Inner//File3", "Moved") && SetComment("Moved", "note") && SetProtection("Moved", FIBF_DELETE));
    CHECK(!DeleteFile("Moved") && IoErr() == ERROR_DELETE_PROTECTED);
    BPTR file = Open("MOVED", MODE_OLDFILE);
    CHECK(ExamineFH(file, info) && info->fib_Size == 11 && FGets(file, name, sizeof name) && FGetC(file) == 'r' && UnGetC(file, -1) && Seek(file, 0, OFFSET_CURRENT) == 7);
    CHECK_TEXT(name, "line 3\n"), CHECK_TEXT(info->fib_FileName, "Moved"), CHECK_TEXT(info->fib_Comment, "note");
    Close(file);
    BPTR inner = Lock("Outer/Inner", SHARED_LOCK), before = CurrentDir(inner);
    LONG deleted = 0;
    for (Examine(inner, info); ExNext(inner, info);)
        deleted += DeleteFile(info->fib_FileName) != 0;
    CHECK(IoErr() == ERROR_NO_MORE_ENTRIES && deleted == 15);
    UnLock(CurrentDir(before));
    FreeDosObject(DOS_FIB, info);
}

static void check_full_disk(void)
{
    struct InfoData *info = allocate(sizeof *info);
    Info(this_process()->pr_CurrentDir, info);
    LONG used = info->id_NumBlocksUsed;
    BPTR file = Open("Filler", MODE_NEWFILE);
    while (Write(file, (APTR)0xF80000, 100000) == 100000)
        ;
    CHECK(IoErr() == ERROR_DISK_FULL && Close(file) && DeleteFile("Filler") && Info(this_process()->pr_CurrentDir, info));
    CHECK_EQUAL(info->id_NumBlocksUsed, used);
    release(info);
}

static void check_volume(const char *device, LONG type)
{
    if (type)
        CHECK(Inhibit(device, true) && Format(device, "Checked", type) && Inhibit(device, false));
    BPTR root = Lock(device, SHARED_LOCK), before = CurrentDir(root);
    if (CHECK(root)) {
        check_contents(), check_drawers();
        if (type)
            check_full_disk(), CHECK(DoPkt(DeviceProc(device), ACTION_FLUSH, 0, 0, 0, 0, 0));
    }
    UnLock(CurrentDir(before));
}

void check_files(void) { check_volume("RAM:", 0); }
void check_ofs(void) { check_volume("DF0:", ID_DOS_DISK); }
void check_ffs(void) { check_volume("DF0:", ID_INTER_FFS_DISK); }
