#include "amiga/diskfont.h"
#include "exercise.h"

struct Library *DiskfontBase;

static void try(const char *name, int height, int flags)
{
    struct TextFont *font = OpenDiskFont(&(struct TextAttr){name, height, FS_NORMAL, flags});
    if (!font) {
        print("%s %d: none\n", name, height);
        return;
    }
    struct RastPort port;
    InitRastPort(&port);
    SetFont(&port, font);
    print("%s %d: height %d, baseline %d, AB is %d wide\n", name, height, font->tf_YSize, font->tf_Baseline,
          TextLength(&port, "AB", 2));
    CloseFont(font);
}

void fonts(void)
{
    static WORD buffer[2000];
    struct AvailFontsHeader *list = (APTR)buffer;
    DiskfontBase = OpenLibrary("diskfont.library", 36);
    try("topaz.font", 8, 0);
    try("topaz.font", 9, 0);
    try("topaz.font", 11, 0);
    try("own.font", 4, 0);
    try("own.font", 7, FPF_DESIGNED);
    try("own.font", 8, 0);
    try("fonts/own.font", 4, 0);
    try("ruby.font", 4, 0);
    try("damaged.font", 4, 0);
    try("absent.font", 8, 0);
    LONG lacking = AvailFonts(list, 10, AFF_DISK);
    print("fits: %d ", !AvailFonts(list, 9 + lacking, AFF_DISK));
    print("%d\n", !AvailFonts(list, 10 + lacking, AFF_DISK));
    for (int i = 0; i < list->afh_NumEntries; i++)
        print("%s/%d ", list->afh_AF[i].af_Attr.ta_Name, list->afh_AF[i].af_Attr.ta_YSize);
    struct FontContentsHeader *contents = NewFontContents(Lock("FONTS:", SHARED_LOCK), "own.font");
    print("\ncontents: %d, %s\n", contents->fch_NumEntries, contents->fch_FC[0].fc_FileName);
    DisposeFontContents(contents);
}

void specimen(void)
{
    static const struct TextAttr wanted[] = {
        {"topaz.font", 9}, {"topaz.font", 11}, {"topaz.font", 16}, {"ruby.font", 8}, {"opal.font", 9},
        {"garnet.font", 16}, {"diamond.font", 12}, {"emerald.font", 20}, {"sapphire.font", 14},
        {"courier.font", 13}, {"times.font", 18}, {"helvetica.font", 11}, {"helvetica.font", 24},
    };
    DiskfontBase = OpenLibrary("diskfont.library", 0);
    struct Window *window = OpenWindow(&(struct NewWindow){0, 0, 640, 256, 0, 1, .Type = WBENCHSCREEN});
    SetAPen(window->RPort, 1);
    for (int i = 0, y = 16; i < COUNT(wanted); y += wanted[i++].ta_YSize + 3) {
        char text[80];
        struct TextFont *font = OpenDiskFont(&wanted[i]);
        SetFont(window->RPort, font);
        Move(window->RPort, 16, y + font->tf_Baseline);
        Text(window->RPort, text, format(text, sizeof text, "%s %d: Queen's £5 gambit", wanted[i].ta_Name, wanted[i].ta_YSize));
    }
    print("drawn\n");
    Wait(0);
}

/* A library must leave memory when that runs short, with the fonts that it has loaded. */
void memory(void)
{
    for (int round = 0; round < 2; round++) {
        ULONG before = AvailMem(MEMF_ANY);
        DiskfontBase = OpenLibrary("diskfont.library", 0);
        CloseFont(OpenDiskFont(&(struct TextAttr){"times.font", 24}));
        CloseLibrary(DiskfontBase);
        bool used = AvailMem(MEMF_ANY) < before - 8000;
        AllocMem(1 << 30, MEMF_ANY);
        print("used: %d, gone: %d\n", used, !FindName(&SysBase->LibList, "diskfont.library"));
    }
}
