#include "exercise.h"

#define BASE library
CALL(-48, APTR, AllocAslRequest, (LONG, d0), (CPTR, a0))
CALL(-54, void, FreeAslRequest, (APTR, a0))
CALL(-60, BOOL, AslRequest, (APTR, a0), (CPTR, a1))
CALL(-84, BOOL, FileRequester, (APTR, a0))
CALL(-90, LONG, ColorRequester, (LONG, d0))
CALL(-174, LONG, TextRequest, (CPTR, a0))
CALL(-180, BOOL, GetLong, (APTR, a0))
CALL(-294, char *, FileRequest, (CPTR, a0))
CALL(-228, LONG, Printf, (const char *, a0), (CPTR, a1))
CALL(-624, void, TackOn, (char *, a0), (const char *, a1))
CALL(-252, LONG, GADS)
#define ASL(number) (TAG_USER + 0x80000 + (number))
enum { TITLE = 1, DRAWER = 9, OK_TEXT = 18, DO_DEPTH = 111 };

static char path[200], file[40];

void asl(void)
{
    if (!use("asl.library", 38))
        return;
    struct { ULONG reserved; char *file, *drawer; } *files = AllocAslRequest(0, TAGS(ASL(DRAWER), (ULONG) "RAM:"));
    for (int saving = true; saving >= false; saving--) {
        if (!AslRequest(files, TAGS(ASL(TITLE), (ULONG)(saving ? "Save game" : "Load game"), ASL(OK_TEXT), (ULONG) "Use")))
            return;
        copy_text(path, files->drawer, sizeof path);
        add_part(path, files->file, sizeof path);
        BPTR game = Open(path, saving ? MODE_NEWFILE : MODE_OLDFILE);
        saving ? Write(game, "e2-e4", 5) : Read(game, file, 5);
        Close(game);
    }
    print("loaded %s from %s\n", file, path);
    LONG chosen = AslRequest(files, TAGS(ASL(TITLE), (ULONG) "Cancel me"));
    print("cancelled: %d, still %s\n", !chosen, files->file);
    FreeAslRequest(files);

    struct { ULONG reserved[2]; struct TextAttr font; } *fonts = AllocAslRequest(1, NULL);
    if (AslRequest(fonts, NULL))
        print("font %s %d\n", fonts->font.ta_Name, fonts->font.ta_YSize);
    FreeAslRequest(fonts);

    struct { ULONG id, width, height; UWORD depth; } *modes = AllocAslRequest(2, TAGS(ASL(DO_DEPTH), true));
    if (AslRequest(modes, NULL))
        print("mode %d x %d x %d\n", modes->width, modes->height, modes->depth);
    FreeAslRequest(modes);
}

void req(void)
{
    static char drawer[132];
    static struct { UWORD version; const char *title; char *drawer, *file, *path; UBYTE rest[400]; } files = {
        0, "Pick a library", drawer, file, path};
    static struct { const char *title; LONG preset, least, most, result; ULONG rest[4]; } number = {"How many?", 2, 1, 6};
    static const WORD dice = 5;
    static const CPTR question[12] = {"Roll %d dice\nagain?", &dice, NULL, "Some", "All", "None", "Yacht"};
    /* The requesters are to follow pr_WindowPtr to a small screen. */
    struct Screen *screen = OpenScreen(&(struct NewScreen){0, 0, 320, 200, 3, 0, 1, 0, CUSTOMSCREEN, NULL, "Own screen"});
    this_process()->pr_WindowPtr = OpenWindow(&(struct NewWindow){0, 20, 20, 20, 0, 1, .Screen = screen, .Type = CUSTOMSCREEN});
    if (!use("req.library", 1))
        return;
    if (FileRequester(&files))
        print("path %s\n", path);
    print("answer %d\n", TextRequest(question));
    if (GetLong(&number))
        print("number %d\n", number.result);
    SetRGB4(&screen->ViewPort, 5, 0, 8, 8);
    LONG pen = ColorRequester(5);
    print("pen %d is %03x\n", pen, GetRGB4(screen->ViewPort.ColorMap, pen));
    CloseWindow(this_process()->pr_WindowPtr);
    this_process()->pr_WindowPtr = NULL;
    CloseScreen(screen);
}

void arp(void)
{
    static const CPTR request[7] = {"Name it", file, path};
    if (use("arp.library", 34) && FileRequest(request)) {
        TackOn(path, file);
        Printf("path %s, GADS %ld\n", (ULONG[]){(ULONG)path, GADS()});
    }
}
