/* exec.library and utility.library */
#include "amiga/utility.h"
#include "check.h"

static void check_memory(void)
{
    ULONG before = AvailMem(MEMF_ANY);
    UBYTE *chip = AllocMem(1001, MEMF_CHIP | MEMF_CLEAR);
    CHECK(TypeOfMem(chip) & MEMF_CHIP && !((ULONG)chip & 7) && !chip[1000]);
    CHECK_EQUAL(before - AvailMem(MEMF_ANY), 1008);
    FreeMem(chip, 1001);
    CHECK_EQUAL(AllocAbs(16, chip), chip);
    FreeMem(chip, 16);
    CHECK(!AllocMem(0x7FFFFFF0, MEMF_ANY) && !AllocVec(-2, MEMF_ANY));
    APTR pool = CreatePool(MEMF_CLEAR, 4096, 1024), small = AllocPooled(pool, 20), large = AllocPooled(pool, 9000);
    CHECK(small && large);
    FreePooled(pool, small, 20);
    DeletePool(pool);
    CHECK_EQUAL(AvailMem(MEMF_ANY), before);
}

static void check_lists(void)
{
    struct List list;
    struct Node nodes[] = {{.ln_Pri = 0, "first"}, {.ln_Pri = 5, "high"}, {.ln_Pri = 0, "second"}};
    new_list(&list);
    for (int i = 0; i < COUNT(nodes); i++)
        Enqueue(&list, &nodes[i]);
    CHECK(FindName(&list, "second") == &nodes[2] && !FindName(&list, "Second"));
    CHECK(RemHead(&list) == &nodes[1] && RemTail(&list) == &nodes[2] && RemHead(&list) == &nodes[0] && !RemHead(&list));
}

static struct SignalSemaphore semaphore;
static struct MsgPort *port;
static volatile int stage;

static void contend(void)
{
    static struct Message message;
    stage = AttemptSemaphore(&semaphore) ? -1 : 1;
    ObtainSemaphore(&semaphore);
    stage = 2;
    ReleaseSemaphore(&semaphore);
    Forbid();
    PutMsg(port, &message);
}

static void check_tasks(void)
{
    InitSemaphore(&semaphore);
    port = CreateMsgPort();
    ObtainSemaphore(&semaphore);
    ObtainSemaphore(&semaphore);
    CHECK(CreateNewProc((struct TagItem[]){{NP_Entry, (ULONG)contend}, {NP_Priority, 5}, {NP_Name, (ULONG) "Rival"}, {TAG_DONE}}));
    Delay(1);
    CHECK(stage == 1 && FindTask("Rival"));
    ReleaseSemaphore(&semaphore);
    CHECK_EQUAL(stage, 1);
    ReleaseSemaphore(&semaphore);
    CHECK(WaitPort(port) && GetMsg(port) && !GetMsg(port) && stage == 2);
    DeleteMsgPort(port);
    BYTE signal = AllocSignal(-1);
    Signal(FindTask(NULL), 1ul << signal);
    CHECK(AllocSignal(signal) == -1 && Wait(1ul << signal | SIGBREAKF_CTRL_F) == 1ul << signal && !(SetSignal(0, 0) & 1ul << signal));
    FreeSignal(signal);
}

static void check_utility(void)
{
    struct TagItem more[] = {{TAG_USER + 2, 22}, {TAG_DONE}}, tags[] = {{TAG_SKIP, 1}, {TAG_USER + 2, 1}, {TAG_USER + 1, 11}, {TAG_MORE, (ULONG)more}};
    struct ClockData date;
    CHECK(GetTagData(TAG_USER + 2, 0, tags) == 22 && GetTagData(TAG_USER + 3, 7, tags) == 7);
    Amiga2Date(699408000, &date);
    CHECK(date.year == 2000 && date.month == 3 && date.mday == 1 && date.wday == 3 && Date2Amiga(&date) == 699408000);
    CHECK(!Stricmp("\xC4rger", "\xE4RGER") && SDivMod32(-7, 2) == -3 && UMult32(70000, 3) == 210000);
}

void check_exec(void)
{
    struct Node *second = ((struct Node *)SysBase)->ln_Succ->ln_Succ;
    CHECK_TEXT(second->ln_Name, "graphics.library");
    CHECK(!AvailMem(MEMF_FAST | MEMF_TOTAL) || (ULONG)SysBase >= SysBase->MaxLocMem);
    CHECK(SysBase->MaxLocMem >= 0x80000 && SysBase->VBlankFrequency == 50 && !OpenLibrary("dos.library", 99));
    check_memory(), check_lists(), check_tasks(), check_utility();
}
