/* Intuition and GadTools, worked through input.device as a user would work them */
#include "amiga/gadtools.h"
#include "amiga/input.h"
#include "check.h"

static struct IOStdReq *input;
static struct Window *window;

static void send_event(struct InputEvent event)
{
    input->io.io_Command = IND_WRITEEVENT, input->io_Data = &event, input->io_Length = sizeof event;
    DoIO(&input->io);
}

static void point_at(WORD x, WORD y)
{
    struct IEPointerPixel pixel = {window->WScreen, {window->LeftEdge + x, window->TopEdge + y}};
    send_event((struct InputEvent){NULL, IECLASS_NEWPOINTERPOS, IESUBCLASS_PIXEL, IECODE_NOBUTTON, .ie_EventAddress = &pixel});
}

static void drag(UWORD button, WORD x0, WORD y0, WORD x1, WORD y1)
{
    point_at(x0, y0), Delay(1);
    send_event((struct InputEvent){NULL, IECLASS_RAWMOUSE, 0, button, IEQUALIFIER_RELATIVEMOUSE});
    point_at(x1, y1);
    send_event((struct InputEvent){NULL, IECLASS_RAWMOUSE, 0, button | IECODE_UP_PREFIX, IEQUALIFIER_RELATIVEMOUSE});
}

static void click(WORD x, WORD y) { drag(SELECTDOWN, x, y, x, y); }
static void strike(UWORD key, UWORD qualifier) { send_event((struct InputEvent){NULL, IECLASS_RAWKEY, 0, key, qualifier}); }

/* The code of the last message of a class, or -1. */
static LONG heard(ULONG class)
{
    LONG code = -1;
    Delay(2);
    for (struct IntuiMessage *message; (message = GT_GetIMsg(window->UserPort)); GT_ReplyIMsg(message))
        code = message->Class == class ? message->Code : code;
    return code;
}

static void check_gadgets(APTR visual)
{
    static const char *const labels[] = {"One", "Two", "Three", NULL};
    struct Gadget *first, *last = CreateContext(&first), *string;
    struct NewGadget new = {60, 20, 100, 12, "_Label", .ng_VisualInfo = visual};
    last = CreateGadgetA(CYCLE_KIND, last, &new, (struct TagItem[]){{GTCY_Labels, (ULONG)labels}, {TAG_DONE}});
    new.ng_TopEdge = 35, last = CreateGadgetA(CHECKBOX_KIND, last, &new, NULL);
    new.ng_TopEdge = 50, last = CreateGadgetA(SLIDER_KIND, last, &new, (struct TagItem[]){{GTSL_Max, 9}, {GA_RelVerify, true}, {TAG_DONE}});
    new.ng_TopEdge = 65, last = string = CreateGadgetA(INTEGER_KIND, last, &new, (struct TagItem[]){{GTIN_Number, 4}, {TAG_DONE}});
    new.ng_TopEdge = 80, last = CreateGadgetA(MX_KIND, last, &new, (struct TagItem[]){{GTMX_Labels, (ULONG)labels}, {TAG_DONE}});
    AddGList(window, first, -1, -1, NULL), RefreshGList(first, window, NULL, -1), GT_RefreshWindow(window, NULL);
    click(100, 25), click(100, 25), CHECK_EQUAL(heard(IDCMP_GADGETUP), 2);
    click(70, 40), CHECK_EQUAL(heard(IDCMP_GADGETUP), 1);
    drag(SELECTDOWN, 67, 55, 190, 55), CHECK_EQUAL(heard(IDCMP_GADGETUP), 9);
    click(140, 70), strike(2, 0), strike(0x20, 0), strike(RAWKEY_RETURN, 0);
    CHECK(heard(IDCMP_GADGETUP) >= 0 && ((struct StringInfo *)string->SpecialInfo)->LongInt == 42);
    click(66, 93), CHECK_EQUAL(heard(IDCMP_GADGETDOWN), 1);
    RemoveGList(window, first, -1), FreeGadgets(first);
}

static void check_menus(APTR visual)
{
    static const struct NewMenu table[] = {{NM_TITLE, "Game"}, {NM_ITEM, "Sound", NULL, CHECKIT | MENUTOGGLE}, {NM_ITEM, "Quit", "Q"}, {NM_END}};
    struct Menu *strip = CreateMenusA(table, NULL);
    CHECK(LayoutMenusA(strip, visual, NULL) && SetMenuStrip(window, strip));
    drag(MENUDOWN, 20 - window->LeftEdge, 3 - window->TopEdge, 30 - window->LeftEdge, 16 - window->TopEdge);
    CHECK(heard(IDCMP_MENUPICK) == FULLMENUNUM(0, 0, NOSUB) && strip->FirstItem->Flags & CHECKED);
    strike(0x10, IEQUALIFIER_RCOMMAND), CHECK_EQUAL(heard(IDCMP_MENUPICK), FULLMENUNUM(0, 1, NOSUB));
    strike(0x10, IEQUALIFIER_LSHIFT), CHECK_EQUAL(heard(IDCMP_VANILLAKEY), 'Q');
    ClearMenuStrip(window), FreeMenus(strip);
}

static void check_objects(void)
{
    ULONG top = 0;
    APTR knob = NewObjectA(NULL, "propgclass", (struct TagItem[]){{PGA_Total, 50}, {PGA_Visible, 10}, {PGA_Top, 70}, {TAG_DONE}});
    CHECK(GetAttr(PGA_Top, knob, &top) && top == 40 && !NewObjectA(NULL, "noclass", NULL));
    DisposeObject(knob);
}

void check_intuition(void)
{
    struct Screen *screen = OpenScreen(&(struct NewScreen){0, 0, -1, 200, 2, 0, 1, HIRES, CUSTOMSCREEN});
    window = OpenWindow(&(struct NewWindow){20, 30, 300, 120, 0, 1, ~(IDCMP_SIZEVERIFY | IDCMP_MENUVERIFY | IDCMP_REQVERIFY | IDCMP_DELTAMOVE | IDCMP_LONELYMESSAGE),
                                            WFLG_DRAGBAR | WFLG_CLOSEGADGET | WFLG_SIZEGADGET | WFLG_ACTIVATE, .Title = "Check", screen, NULL, 50, 50, 999, 999, CUSTOMSCREEN});
    input = open_device("input.device", 0, sizeof *input);
    if (!CHECK(screen && window && input))
        return;
    CHECK(screen->Width == 640 && screen->BarHeight == 10 && window->BorderTop == 11 && window->BorderLeft == 4 && window->BorderRight == 18);
    APTR visual = GetVisualInfoA(screen, NULL);
    check_gadgets(visual), check_menus(visual), check_objects();
    drag(SELECTDOWN, 150, 4, 170, 14), drag(SELECTDOWN, 295, 116, 315, 126);
    CHECK(heard(IDCMP_NEWSIZE) >= 0 && window->LeftEdge == 40 && window->TopEdge == 40 && window->Width == 320 && window->Height == 130);
    click(8, 4), CHECK(heard(IDCMP_CLOSEWINDOW) >= 0);
    FreeVisualInfo(visual), CloseWindow(window), close_device(input);
    CHECK(CloseScreen(screen));
    /* A picture file's modes, of which the chips can show only some. */
    screen = OpenScreen(&(struct NewScreen){0, 0, 640, 200, 3, 0, 1, HIRES | SUPERHIRES | 0x1000, CUSTOMSCREEN});
    CHECK(screen && CloseScreen(screen));
    screen = OpenScreen(&(struct NewScreen){0, 0, 640, 200, 2, 0, 1, HIRES | SUPERHIRES, CUSTOMSCREEN});
    CHECK(screen && (screen->ViewPort.Modes & (HIRES | SUPERHIRES)) == HIRES && CloseScreen(screen));
    take_all_memory(4000);
    CHECK(!OpenScreen(&(struct NewScreen){0, 0, 320, 200, 5, .Type = CUSTOMSCREEN}));
    give_memory_back();
}
