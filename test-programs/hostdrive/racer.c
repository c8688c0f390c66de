/* Has itself preempted again and again, while each vertical blank wakes another task.
 * A scheduler that lets that interrupt into its list of ready tasks soon loses one of the two. */
#include "support.h"

enum { STACK = 1024, WAKE = 1 << 16, VERTICAL_BLANK = 5, FRAMES = 1000 };

static struct Task *sleeper;
static volatile LONG blanks, wakings;

static void wait_for_ever(void)
{
    for (;;)
        Wait(WAKE);
}

static void count_wakings(void)
{
    for (;; wakings++)
        Wait(WAKE);
}

/* A server returns with the Z flag set. */
static LONG wake_sleeper(void)
{
    blanks++;
    Signal(sleeper, WAKE);
    return 0;
}

static struct Task *start_task(void (*code)(void), BYTE priority)
{
    struct Task *task = allocate(sizeof *task + STACK);
    task->tc_Node.ln_Type = NT_TASK;
    task->tc_Node.ln_Pri = priority;
    task->tc_SPLower = task + 1;
    task->tc_SPReg = task->tc_SPUpper = (char *)(task + 1) + STACK;
    new_list(&task->tc_MemEntry);
    AddTask(task, code, NULL);
    return task;
}

int main(const char *arguments)
{
    static struct Interrupt server;
    struct Task *preemptor = start_task(wait_for_ever, 1);
    sleeper = start_task(count_wakings, 1);
    server.is_Code = (APTR)wake_sleeper;
    AddIntServer(VERTICAL_BLANK, &server);
    while (blanks < FRAMES)
        Signal(preemptor, WAKE);
    RemIntServer(VERTICAL_BLANK, &server);
    print("woken in %ld%% of the frames\n", wakings * 100 / FRAMES);
    return wakings < FRAMES * 9 / 10;
}
