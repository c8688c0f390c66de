/* Pictures, sounds and music: iff.library, datatypes.library and medplayer.library. */
#include "amiga/iffparse.h"
#include "exercise.h"

#define BASE library
CALL(-36, void, CloseIFF, (APTR, a1))
CALL(-54, LONG, GetColorTab, (APTR, a1), (UWORD *, a0))
CALL(-60, BOOL, DecodePic, (APTR, a1), (struct BitMap *, a0))
CALL(-66, BOOL, SaveBitMap, (const char *, a0), (struct BitMap *, a1), (UWORD *, a2), (LONG, d0))
CALL(-78, LONG, IFFError)
CALL(-120, APTR, OpenIFF, (const char *, a0), (LONG, d0))
CALL(-48, APTR, NewDTObjectA, (const char *, d0), (CPTR, a0))
CALL(-54, void, DisposeDTObject, (APTR, a0))
CALL(-66, LONG, GetDTAttrsA, (APTR, a0), (CPTR, a2))
CALL(-72, LONG, AddDTObject, (APTR, a0), (APTR, a1), (APTR, a2), (LONG, d0))
CALL(-78, void, RefreshDTObjectA, (APTR, a0), (APTR, a1), (APTR, a2), (CPTR, a3))
CALL(-90, LONG, DoDTMethodA, (APTR, a0), (APTR, a1), (APTR, a2), (CPTR, a3))
CALL(-96, LONG, RemoveDTObject, (APTR, a0), (APTR, a1))
CALL(-30, LONG, GetPlayer, (LONG, d0))
CALL(-36, void, FreePlayer)
CALL(-42, void, PlayModule, (APTR, a0))
CALL(-72, volatile UWORD *, LoadModule, (const char *, a0))
CALL(-78, void, UnLoadModule, (volatile UWORD *, a0))
#define DTA(number) (TAG_USER + 0x1000 + (number))
enum { SYNC = 29, NOMINAL_HEIGHT = 124, NOMINAL_WIDTH, SAMPLE_LENGTH = 503, SIGNAL_TASK = 507, SIGNAL_BIT };
enum { DTM_TRIGGER = 0x631, STM_PLAY = 2, PLAYER_STATE = 20 };

void pictures(void)
{
    static const char *const names[] = {"in.ilbm", "out.ilbm", "cut.ilbm", "Exercise", "absent"};
    for (int i = 0; i < COUNT(names) && use("iff.library", 19); i++) {
        UWORD colours[4] = {0};
        ULONG planes[2][2] = {{0}};
        struct BitMap bitmap = {4, 2, 0, 2, 0, {planes[0], planes[1]}};
        APTR file = OpenIFF(names[i], 0);
        if (file && DecodePic(file, &bitmap) && GetColorTab(file, colours) == 4)
            print("%x %x %x %x %x\n", planes[0][0], planes[0][1], planes[1][0], planes[1][1], colours[3]);
        else
            print("error %d\n", IFFError());
        if (!i)
            SaveBitMap(names[1], &bitmap, colours, 1);
        CloseIFF(file);
    }
}

static void show(struct Window *window, const char *name, int top)
{
    ULONG width, height;
    APTR object = NewDTObjectA(name, TAGS(GA_Top, top, GA_Width, 100, GA_Height, 20, ICA_TARGET, ICTARGET_IDCMP));
    if (!object)
        return print("%s: error %d\n", name, IoErr());
    AddDTObject(window, NULL, object, -1);
    WaitPort(window->UserPort);
    struct IntuiMessage *message = (APTR)GetMsg(window->UserPort);
    LONG is_ready = tag_data(message->IAddress, DTA(SYNC), 0);
    ReplyMsg((APTR)message);
    RefreshDTObjectA(object, window, NULL, NULL);
    GetDTAttrsA(object, TAGS(DTA(NOMINAL_WIDTH), (ULONG)&width, DTA(NOMINAL_HEIGHT), (ULONG)&height));
    print("%s: ready %d, %d by %d", name, is_ready, width, height);
    for (int x = 0; !top && x < 16; x += 4)
        print(" %03x", GetRGB4(window->WScreen->ViewPort.ColorMap, ReadPixel(window->RPort, x, 0)));
    print("\n");
    RemoveDTObject(window, object);
    DisposeDTObject(object);
}

void datatypes(void)
{
    if (!use("datatypes.library", 39))
        return;
    struct Screen *screen = OpenScreenTagList(NULL, (APTR)TAGS(SA_Depth, 4, SA_SharePens, true));
    struct Window *window = OpenWindowTagList(
        NULL, (APTR)TAGS(WA_CustomScreen, (ULONG)screen, WA_Borderless, true, WA_IDCMP, IDCMP_IDCMPUPDATE));
    show(window, "in.ilbm", 0);
    show(window, "text", 40);
    show(window, "cut.ilbm", 0);
    show(window, "Exercise", 0);
    ULONG length;
    APTR sound = NewDTObjectA("in.8svx", TAGS(DTA(SIGNAL_TASK), (ULONG)SysBase->ThisTask, DTA(SIGNAL_BIT), SIGBREAKF_CTRL_F));
    GetDTAttrsA(sound, TAGS(DTA(SAMPLE_LENGTH), (ULONG)&length));
    DoDTMethodA(sound, NULL, NULL, (ULONG[]){DTM_TRIGGER, 0, STM_PLAY, 0});
    Wait(SIGBREAKF_CTRL_F);
    print("played %d samples\n", length);
    DisposeDTObject(sound);
    CloseWindow(window);
    CloseScreen(screen);
}

/* Plays the file "song" until it stops, or for a minute. */
void medplayer(void)
{
    if (!use("medplayer.library", 1) || GetPlayer(0))
        return;
    volatile UWORD *module = LoadModule("song");
    print("loaded %d\n", module != NULL);
    if (module)
        PlayModule((APTR)module);
    for (int i = 0; module && module[PLAYER_STATE] && i < 3000; i++)
        WaitTOF();
    FreePlayer();
    UnLoadModule(module);
}
