#include "exercise.h"

#define BASE library
CALL(-30, APTR, rtAllocRequestA, (LONG, d0), (CPTR, a0))
CALL(-36, void, rtFreeRequest, (APTR, a1))
CALL(-48, LONG, rtChangeReqAttrA, (APTR, a1), (CPTR, a0))
CALL(-54, APTR, rtFileRequestA, (APTR, a1), (char *, a2), (const char *, a3), (CPTR, a0))
CALL(-60, void, rtFreeFileList, (APTR, a0))
CALL(-66, ULONG, rtEZRequestA, (const char *, a1), (const char *, a2), (CPTR, a3), (CPTR, a4), (CPTR, a0))
CALL(-72, LONG, rtGetStringA, (char *, a1), (LONG, d0), (const char *, a2), (CPTR, a3), (CPTR, a0))
CALL(-78, LONG, rtGetLongA, (LONG *, a1), (const char *, a2), (CPTR, a3), (CPTR, a0))
CALL(-96, LONG, rtFontRequestA, (APTR, a1), (const char *, a3), (CPTR, a0))
CALL(-102, LONG, rtPaletteRequestA, (const char *, a2), (CPTR, a3), (CPTR, a0))
CALL(-108, ULONG, rtReqHandlerA, (APTR, a1), (ULONG, d0), (CPTR, a0))
CALL(-144, LONG, rtScreenModeRequestA, (APTR, a1), (const char *, a3), (CPTR, a0))
CALL(-48, APTR, AllocAslRequest, (LONG, d0), (CPTR, a0))
CALL(-54, void, FreeAslRequest, (APTR, a0))
CALL(-60, BOOL, AslRequest, (APTR, a0), (CPTR, a1))
enum {
    RT_ReqHandler = TAG_USER + 8, RT_Underscore = TAG_USER + 11, RTGL_Max = TAG_USER + 31, RTFI_Flags = TAG_USER + 40,
    RTFI_Dir = TAG_USER + 50, RTRH_EndRequest = TAG_USER + 60, RTPA_Color = TAG_USER + 70,
};
#define ASL(number) (TAG_USER + 0x80000 + (number))

static void questions(void)
{
    static char name[20] = "An";
    LONG number = 3;
    APTR handler;
    static const CPTR values[] = {(CPTR)5, "Draw"};
    print("button %d\n", rtEZRequestA("Roll %ld dice?", "_Yes|%s|_Pass|_No", NULL, values, TAGS(RT_Underscore, '_')));
    print("key %d\n", rtEZRequestA("Again?", "_Yes|Draw|_Pass|_No", NULL, NULL, TAGS(RT_Underscore, '_')));
    ULONG first = rtEZRequestA("Thinking", NULL, NULL, NULL, TAGS(RT_ReqHandler, (ULONG)&handler));
    ULONG second = rtReqHandlerA(handler, 0, NULL);
    print("handler %x %x %d\n", first, second, rtReqHandlerA(handler, 0, TAGS(RTRH_EndRequest, 1)));
    print("text %d %s\n", rtGetStringA(name, sizeof name - 1, "Your name", NULL, NULL), name);
    LONG answer = rtGetLongA(&number, "How many", NULL, TAGS(RTGL_Max, 40));
    print("number %d %d\n", answer, number);
}

void reqtools(void)
{
    static char name[108];
    if (!use("reqtools.library", 38))
        return;
    questions();
    struct { ULONG unused[4]; char *drawer; } *files = rtAllocRequestA(0, NULL);
    rtChangeReqAttrA(files, TAGS(RTFI_Dir, (ULONG) "DEVS:"));
    struct List { struct List *next; LONG length; char *name; } *list;
    list = rtFileRequestA(files, name, "Two files", TAGS(RTFI_Flags, 1));
    for (struct List *entry = list; entry; entry = entry->next)
        print("%s%s\n", files->drawer, entry->name);
    rtFreeFileList(list);
    rtFreeRequest(files);

    struct { ULONG unused[4]; struct TextAttr font; } *fonts = rtAllocRequestA(2, NULL);
    if (rtFontRequestA(fonts, "A font", NULL))
        print("%s\n", fonts->font.ta_Name);
    rtFreeRequest(fonts);
    struct { ULONG unused[4], mode; UWORD width, height; } *modes = rtAllocRequestA(3, NULL);
    if (rtScreenModeRequestA(modes, "A mode", TAGS(RTFI_Flags, 1 << 16)))
        print("%d wide\n", modes->width);
    rtFreeRequest(modes);
    print("pen %d\n", rtPaletteRequestA("A colour", NULL, TAGS(RTPA_Color, 2)));

    use("asl.library", 38);
    struct { UBYTE unused[32]; LONG count; struct WBArg *files; } *asl =
        AllocAslRequest(0, TAGS(ASL(1), (ULONG) "From asl", ASL(9), (ULONG) "DEVS:", ASL(45), true));
    if (AslRequest(asl, NULL))
        print("%d: %s %s\n", asl->count, asl->files[0].wa_Name, asl->files[1].wa_Name);
    FreeAslRequest(asl);
}
