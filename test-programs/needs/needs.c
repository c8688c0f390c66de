/* What board games ask of the system beyond Fourfold's and the kit's needs. It prints a line for
 * each thing that happens, so that a script can follow.
 *
 * It tries the 31 kHz modes and falls back to hires, on a public screen. F1 starts a task that thinks
 * at a low priority, F2 flashes the screen, F3 writes an icon, F4 counts down three seconds, F5 opens
 * a second screen, F6 makes a Copper MOVE, and F10 quits.
 */
#include "amiga/gadtools.h"
#include "amiga/workbench.h"
#include "support.h"

enum { QUALIFIER_KEYPAD = 0x100, KEY_UP = 0x80 };
enum { PRODUCTIVITY = 0x39024, DBLNTSC_NO_FLICKER = 0x99004 };

static const struct TextAttr topaz = {"topaz.font", 8, 0, 0};
static volatile ULONG thoughts;

static void think(void)
{
    for (;;)
        thoughts++;
}

static void start_thinking(void)
{
    enum { STACK = 4096 };
    struct Task *task = allocate(sizeof *task + STACK);
    task->tc_Node = (struct Node){.ln_Type = 1, .ln_Pri = -1, .ln_Name = "Thinker"};
    task->tc_SPLower = task + 1;
    task->tc_SPReg = task->tc_SPUpper = (char *)(task + 1) + STACK;
    new_list(&task->tc_MemEntry);
    AddTask(task, think, NULL);
}

static void write_icon(void)
{
    static CHIP UWORD pixels[] = {0xFFFF, 0x8001, 0xFFFF};
    static struct Image image = {0, 0, 16, 3, 1, pixels, 1, 0, NULL};
    static char *types[] = {"MOVES=12", NULL};
    static struct DiskObject icon = {
        0xE310, 1, {.Width = 16, .Height = 3, .Flags = GFLG_GADGIMAGE, .GadgetRender = &image},
        WBPROJECT, "Needs", types,
    };
    IconBase = OpenLibrary("icon.library", 0);
    struct DiskObject *read = PutDiskObject("Game", &icon) ? GetDiskObject("Game") : NULL;
    print("icon with %s moves\n", read ? FindToolType(read->do_ToolTypes, "MOVES") : "no");
}

static void count_down(void)
{
    ULONG before[2], after[2];
    CurrentTime(before, before + 1);
    Delay(3 * TICKS_PER_SECOND);
    CurrentTime(after, after + 1);
    LONG millis = (after[0] - before[0]) * 1000 + (LONG)(after[1] - before[1]) / 1000;
    print("counted %d seconds\n", (millis + 500) / 1000);
}

static void make_move(void)
{
    static struct UCopList list;
    GfxBase = (APTR)OpenLibrary("graphics.library", 0);
    UCopperListInit(&list, 2);
    CMove(&list, (APTR)0xDFF19E, 0x123);
    print("moves to %x\n", (UWORD)list.FirstCopList->CopIns->DESTADDR);
}

static struct Screen *open_screen(const char *name)
{
    static const ULONG modes[] = {PRODUCTIVITY, DBLNTSC_NO_FLICKER, HIRES};
    for (int i = 0; i < COUNT(modes); i++) {
        struct TagItem tags[] = {{SA_DisplayID, modes[i]}, {SA_Depth, 2}, {SA_PubName, (ULONG)name}, {}};
        struct Screen *screen = OpenScreenTagList(NULL, tags);
        print("mode %x %s\n", modes[i], screen ? "opens" : "is refused");
        if (screen)
            return PubScreenStatus(screen, 0), screen;
    }
    return NULL;
}

static struct Gadget *make_gadgets(struct Screen *screen)
{
    static const char *const sides[] = {"White", "Black", NULL};
    struct Gadget *list = NULL, *last = CreateContext(&list);
    struct NewGadget place = {20, 40, 120, 14, "Resign", &topaz, 1, 0, GetVisualInfoA(screen, NULL)};
    last = CreateGadgetA(BUTTON_KIND, last, &place, NULL);
    place.ng_TopEdge += 20, place.ng_GadgetID++, place.ng_GadgetText = NULL;
    CreateGadgetA(CYCLE_KIND, last, &place, (struct TagItem[]){{GTCY_Labels, (ULONG)sides}, {}});
    return list;
}

/* Says whether to go on. */
static bool answer(const struct IntuiMessage *event, struct Screen *screen)
{
    static ULONG seen;
    if (event->Class == IDCMP_GADGETUP) {
        int gadget = ((struct Gadget *)event->IAddress)->GadgetID;
        print("gadget %d, %s\n", gadget, seen == thoughts ? "idle" : "thinking");
        seen = thoughts;
    } else if (event->Class == IDCMP_VANILLAKEY)
        print("key %c%s\n", event->Code, event->Qualifier & QUALIFIER_KEYPAD ? " of the keypad" : "");
    else if (event->Class == IDCMP_MOUSEBUTTONS && !(event->Code & KEY_UP))
        print("%s button in the %s half\n", event->Code == MENUDOWN ? "right" : "left",
              event->MouseY < screen->Height / 2 ? "upper" : "lower");
    else if (event->Class == IDCMP_RAWKEY && event->Code >= RAWKEY_F1 && event->Code < RAWKEY_F1 + 10) {
        int number = event->Code - RAWKEY_F1 + 1;
        print("F%d\n", number);
        switch (number) {
        case 1: start_thinking(); break;
        case 2: DisplayBeep(screen); break;
        case 3: write_icon(); break;
        case 4: count_down(); break;
        case 5: open_screen("SECOND"); break;
        case 6: make_move(); break;
        case 10: return false;
        }
    }
    return true;
}

int main(const char *arguments)
{
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 37);
    GadToolsBase = OpenLibrary("gadtools.library", 37);
    print("flags %s\n", arguments);
    struct Screen *screen = GadToolsBase && open_screen("NEEDS") ? LockPubScreen("NEEDS") : NULL;
    if (!screen)
        return RETURN_FAIL;
    struct Window *window = OpenWindow(&(struct NewWindow){
        0, 0, screen->Width, screen->Height, .FirstGadget = make_gadgets(screen), .Screen = screen,
        .IDCMPFlags = IDCMP_GADGETUP | IDCMP_VANILLAKEY | IDCMP_RAWKEY | IDCMP_MOUSEBUTTONS,
        .Flags = WFLG_BORDERLESS | WFLG_ACTIVATE | WFLG_RMBTRAP, .Type = CUSTOMSCREEN});
    for (bool goes_on = window; goes_on;) {
        struct IntuiMessage *message = GT_GetIMsg(window->UserPort);
        if (message) {
            struct IntuiMessage event = *message;
            GT_ReplyIMsg(message);
            goes_on = answer(&event, screen);
        } else
            WaitPort(window->UserPort);
    }
    return RETURN_OK;
}
