/* The timer, audio, the console, and the two maths libraries */
#include "amiga/audio.h"
#include "amiga/timer.h"
#include "check.h"

static LONG ticks_since(const struct DateStamp *start)
{
    struct DateStamp now;
    DateStamp(&now);
    return (now.ds_Minute - start->ds_Minute) * 60 * TICKS_PER_SECOND + now.ds_Tick - start->ds_Tick;
}

static void check_timing(void)
{
    static BYTE wave[1000] CHIP;
    struct DateStamp start;
    struct timerequest *timer = open_device("timer.device", UNIT_MICROHZ, sizeof *timer);
    DateStamp(&start);
    timer->tr_node.io_Command = TR_ADDREQUEST, timer->tr_time = (struct timeval){0, 400000};
    CHECK(!DoIO(&timer->tr_node) && (ULONG)ticks_since(&start) - 19 < 3);
    close_device(timer);
    struct IOAudio *audio = open_device("audio.device", 0, sizeof *audio);
    audio->ioa_Request.io_Command = ADCMD_ALLOCATE, audio->ioa_Data = (UBYTE[]){2}, audio->ioa_Length = 1;
    CHECK(!DoIO(&audio->ioa_Request) && (ULONG)audio->ioa_Request.io_Unit == 2);
    /* Five cycles of a tenth of a second. DoIO would clear the flag, and the period is the one of a reset. */
    audio->ioa_Request.io_Command = CMD_WRITE, audio->ioa_Data = wave, audio->ioa_Length = sizeof wave, audio->ioa_Cycles = 5;
    DateStamp(&start);
    CHECK(!DoIO(&audio->ioa_Request) && (ULONG)ticks_since(&start) - 24 < 4);
    audio->ioa_AllocKey++;
    CHECK_EQUAL((BYTE)DoIO(&audio->ioa_Request), ADIOERR_NOALLOCATION);
    close_device(audio);
}

static void check_console(void)
{
    char answer[32] = "";
    BPTR window = Open("RAW:0/0/344/93/Check", MODE_OLDFILE);
    Write(window, "\x9B" "3;5Hab\x9B" "6n\x9B" "0 q", 14);
    for (int i = 0; i < 31 && WaitForChar(window, 100000); i++)
        Read(window, answer + i, 1);
    CHECK_TEXT(answer, "\x9B" "3;7R\x9B" "1;1;10;40 r");
    Close(window);
}

static struct Library *maths;
#define BASE maths
CALL(-30, LONG, fix, (ULONG, d0))
CALL(-36, ULONG, real, (LONG, d0))
CALL(-42, LONG, compare, (ULONG, d0), (ULONG, d1))
CALL(-66, ULONG, add, (ULONG, d0), (ULONG, d1))
CALL(-72, ULONG, subtract, (ULONG, d0), (ULONG, d1))
CALL(-78, ULONG, multiply, (ULONG, d0), (ULONG, d1))
CALL(-84, ULONG, divide, (ULONG, d0), (ULONG, d1))
CALL(-90, ULONG, round_down, (ULONG, d0))
CALL(-96, ULONG, round_up, (ULONG, d0))

/* Whole numbers of this size are exact in both formats. */
static void check_maths(const char *name, ULONG one, ULONG third, bool compares_d1_with_d0)
{
    if (!CHECK(maths = OpenLibrary(name, 0)))
        return;
    CHECK_EQUAL(real(1), one), CHECK_EQUAL(divide(one, real(3)), third);
    for (int i = 0; i < 200; i++) {
        LONG a = random_below(4000) - 2000, b = (random_below(4000) - 2000) >> i % 11 | 1, down = a / b - (a % b && (a < 0) != (b < 0));
        ULONG x = real(a), y = real(b);
        CHECK(fix(add(x, y)) == a + b && fix(subtract(x, y)) == a - b && fix(multiply(x, y)) == a * b);
        CHECK_EQUAL(compares_d1_with_d0 ? compare(y, x) : compare(x, y), (a > b) - (a < b));
        CHECK(fix(divide(x, y)) == a / b && fix(round_down(divide(x, y))) == down && fix(round_up(divide(x, y))) == down + (a % b != 0));
    }
}

void check_devices(void)
{
    check_timing(), check_console();
    check_maths("mathffp.library", 0x80000041, 0xAAAAAB3F, true);
    check_maths("mathieeesingbas.library", 0x3F800000, 0x3EAAAAAB, false);
}
