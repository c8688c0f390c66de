/* commodities.library and lowlevel.library, which both watch the user's input. */
#include "amiga/input.h"
#include "exercise.h"

#define BASE library
CALL(-30, APTR, CreateCxObj, (LONG, d0), (CPTR, a0), (LONG, a1))
CALL(-36, APTR, CxBroker, (CPTR, a0), (LONG *, d0))
CALL(-42, LONG, ActivateCxObj, (APTR, a0), (LONG, d0))
CALL(-54, void, DeleteCxObjAll, (APTR, a0))
CALL(-66, LONG, CxObjError, (APTR, a0))
CALL(-84, void, AttachCxObj, (APTR, a0), (APTR, a1))
CALL(-132, LONG, ParseIX, (const char *, a0), (APTR, a1))
CALL(-138, LONG, CxMsgType, (APTR, a0))
CALL(-144, struct InputEvent *, CxMsgData, (APTR, a0))
CALL(-150, LONG, CxMsgID, (APTR, a0))
CALL(-174, BOOL, InvertKeyMap, (LONG, d0), (APTR, a0), (APTR, a1))
CALL(-30, ULONG, ReadJoyPort, (LONG, d0))
CALL(-48, ULONG, GetKey)
CALL(-54, void, QueryKeys, (APTR, a0), (LONG, d1))
CALL(-78, APTR, AddTimerInt, (APTR, a0), (APTR, a1))
CALL(-84, void, RemTimerInt, (APTR, a1))
CALL(-96, void, StartTimerInt, (APTR, a1), (ULONG, d0), (LONG, d1))
CALL(-102, ULONG, ElapsedTime, (APTR, a0))
CALL(-108, APTR, AddVBlankInt, (APTR, a0), (APTR, a1))
CALL(-114, void, RemVBlankInt, (APTR, a1))
enum { CX_FILTER = 1, CX_SEND = 3, CX_TRANSLATE = 5 };

static void print_expression(const char *text)
{
    UWORD words[6];
    LONG result = ParseIX(text, words);
    print("%s: %d %x %x %x %x %x\n", text, result, words[1], words[2], words[3], words[4], words[5]);
}

/* Sends the events that match to a port, and puts `instead` in their place. */
static void add_hot_key(APTR broker, const char *text, struct MsgPort *port, LONG id, struct InputEvent *instead)
{
    APTR filter = CreateCxObj(CX_FILTER, text, 0);
    AttachCxObj(filter, CreateCxObj(CX_SEND, port, id));
    AttachCxObj(filter, CreateCxObj(CX_TRANSLATE, instead, 0));
    AttachCxObj(broker, filter);
}

void commodities(void)
{
    static struct InputEvent instead;
    if (!use("commodities.library", 37))
        return;
    print_expression("ctrl alt f1");
    print_expression("-shift upstroke help");
    struct MsgPort *port = create_port();
    struct { BYTE version; const char *texts[3]; WORD unique, flags; BYTE priority; APTR port; } new = {
        5, {"Test"}, 3, .port = port};
    LONG error;
    APTR broker = CxBroker(&new, NULL), second = CxBroker(&new, &error), bad = CreateCxObj(CX_FILTER, "nonsense", 0);
    print("second %d, error %d, bad filter %d\n", second != NULL, error, CxObjError(bad));
    DeleteCxObjAll(bad);
    InvertKeyMap('X', &instead, NULL);
    add_hot_key(broker, "control f1", port, 1, &instead);
    add_hot_key(broker, "shift x", port, 2, NULL);
    ActivateCxObj(broker, true);
    print("ready\n");
    for (int i = 0; i < 3; i++) {
        WaitPort(port);
        struct Message *message = GetMsg(port);
        print("type %d, id %d, code %x\n", CxMsgType(message), CxMsgID(message), CxMsgData(message)->ie_Code);
        ReplyMsg(message);
    }
    DeleteCxObjAll(broker);
    delete_port(port);
}

void count_up(void);
__asm__(".text\ncount_up: addq.l #1, (%a1)\nmoveq #0, %d0\nrts");

void lowlevel(void)
{
    static volatile LONG frames, ticks;
    static ULONG clock[2];
    if (!use("lowlevel.library", 40))
        return;
    APTR frame = AddVBlankInt(count_up, (APTR)&frames), timer = AddTimerInt(count_up, (APTR)&ticks);
    while (!frames) {}
    ElapsedTime(clock);
    StartTimerInt(timer, 30000, true);
    while (frames <= 50) {}
    LONG tenths = (ElapsedTime(clock) * 10 + 0x8000) >> 16;
    RemTimerInt(timer);
    RemVBlankInt(frame);
    print("%d ticks in %d tenths\nports %x %x\n", ticks, tenths, ReadJoyPort(0) >> 28, ReadJoyPort(1));
    while (ReadJoyPort(1) != 0x30400009)
        WaitTOF();
    print("up, right and fire\n");
    while ((UBYTE)GetKey() == 0xFF)
        WaitTOF();
    UWORD keys[] = {0x20, 0, 0x21, 0};
    QueryKeys(keys, 2);
    print("key %x: %d %d\n", GetKey(), keys[1], keys[3]);
}

/* Prints each state of the second port. */
void pad(void)
{
    if (use("lowlevel.library", 40))
        for (ULONG last = 0, state;; last = state, WaitTOF())
            if ((state = ReadJoyPort(1)) != last)
                print("%x\n", state);
}
