/* What keeps things for a program: nonvolatile.library, the clipboard, ARexx's messages, catalogs. */
#include "amiga/clipboard.h"
#include "amiga/iffparse.h"
#include "exercise.h"

#define BASE library
CALL(-30, ULONG *, GetCopyNV, (const char *, a0), (const char *, a1))
CALL(-36, void, FreeNVData, (APTR, a0))
CALL(-42, UWORD, StoreNV, (const char *, a0), (const char *, a1), (CPTR, a2), (LONG, d0))
CALL(-48, BOOL, DeleteNV, (const char *, a0), (const char *, a1))
CALL(-60, struct List *, GetNVList, (const char *, a0))
CALL(-66, BOOL, SetNVProtection, (const char *, a0), (const char *, a1), (LONG, d2))
CALL(-138, LONG, LengthArgstring, (APTR, a0))
CALL(-144, APTR, CreateRexxMsg, (APTR, a0), (CPTR, a1), (CPTR, d0))
CALL(-150, void, DeleteRexxMsg, (APTR, a0))
CALL(-156, void, ClearRexxMsg, (APTR, a0), (LONG, d0))
CALL(-162, BOOL, FillRexxMsg, (APTR, a0), (LONG, d0), (LONG, d1))
CALL(-168, BOOL, IsRexxMsg, (APTR, a0))
CALL(-30, struct IFFHandle *, AllocIFF)
CALL(-36, LONG, OpenIFF, (APTR, a0), (LONG, d0))
CALL(-48, void, CloseIFF, (APTR, a0))
CALL(-66, LONG, WriteChunkBytes, (APTR, a0), (CPTR, a1), (LONG, d0))
CALL(-84, LONG, PushChunk, (APTR, a0), (LONG, d0), (LONG, d1), (LONG, d2))
CALL(-90, LONG, PopChunk, (APTR, a0))
CALL(-240, void, InitIFFasClip, (APTR, a0))
CALL(-246, APTR, OpenClipboard, (LONG, d0))
CALL(-36, void, CloseCatalog, (APTR, a0))
CALL(-72, char *, GetCatalogStr, (CPTR, a0), (LONG, d0), (const char *, a1))
CALL(-150, APTR, OpenCatalogA, (CPTR, a0), (const char *, a1), (CPTR, a2))
enum { OC_BuiltInLanguage = TAG_USER + 0x90001, OC_Version = TAG_USER + 0x90003, OC_Language };

void nonvolatile(void)
{
    if (!use("nonvolatile.library", 40))
        return;
    ULONG *old = GetCopyNV("Game", "Score");
    print("had %s in %d bytes\n", old ? (char *)old : "nothing", old ? old[-1] - 4 : 0);
    FreeNVData(old);
    if (old)
        return;
    print("stored %d", StoreNV("Game", "Score", "Ann 12345", 1));
    print(" %d %d\n", StoreNV("Game", "Level", "The third", 1), StoreNV("Game", "a/b", "", 0));
    SetNVProtection("Game", "Score", 1);
    print("deleted %d %d\n", DeleteNV("Game", "Score"), DeleteNV("Game", "Level"));
    struct List *list = GetNVList("Game");
    for (struct Node *node = list->lh_Head; node->ln_Succ; node = node->ln_Succ)
        print("%s %d %d\n", ((ULONG *)node)[2], ((ULONG *)node)[3], ((ULONG *)node)[4]);
    FreeNVData(list);
}

void rexx(void)
{
    if (!use("rexxsyslib.library", 0))
        return;
    struct { struct Message message; ULONG unused[5]; char *arguments[16]; } *message = CreateRexxMsg(NULL, NULL, NULL);
    message->arguments[0] = "move";
    message->arguments[1] = (char *)-42;
    FillRexxMsg(message, 2, 2);
    print("%d %d: %s %s, %d long\n", IsRexxMsg(message), IsRexxMsg(&(struct Message){0}), message->arguments[0],
          message->arguments[1], LengthArgstring(message->arguments[1]));
    ClearRexxMsg(message, 16);
    print("cleared %d\n", !message->arguments[0]);
    DeleteRexxMsg(message);
}

static void begin(struct IOClipReq *request, UWORD command, CPTR data, LONG bytes)
{
    request->io.io_Command = command;
    request->io_Data = (APTR)data;
    request->io_Length = bytes;
    request->io_Offset = 0;
    SendIO(&request->io);
}

void clipboard(void)
{
    static char text[40];
    struct IOClipReq *reader = open_device("clipboard.device", 0, sizeof *reader);
    struct IOClipReq *writer = open_device("clipboard.device", 0, sizeof *writer);
    if (!reader || !use("iffparse.library", 37))
        return;
    struct IFFHandle *iff = AllocIFF();
    iff->iff_Stream = (ULONG)OpenClipboard(0);
    InitIFFasClip(iff);
    OpenIFF(iff, IFFF_WRITE);
    PushChunk(iff, MAKE_ID('F', 'T', 'X', 'T'), ID_FORM, IFFSIZE_UNKNOWN);
    PushChunk(iff, 0, MAKE_ID('C', 'H', 'R', 'S'), IFFSIZE_UNKNOWN);
    WriteChunkBytes(iff, "e2-e4", 5);
    PopChunk(iff), PopChunk(iff), CloseIFF(iff);
    begin(reader, CMD_READ, text, sizeof text), WaitIO(&reader->io);
    print("%d bytes, form of %d: %s\n", reader->io_Actual, text[7], text + 20);

    struct MsgPort *port = create_port();
    begin(writer, CBD_POST, port, 0), WaitIO(&writer->io);
    reader->io_ClipID = 0;
    begin(reader, CMD_READ, text, sizeof text);
    print("waits %d, asked %d\n", !CheckIO(&reader->io), GetMsg(port) != NULL);
    begin(writer, CMD_WRITE, "later", 6), WaitIO(&writer->io);
    begin(writer, CMD_UPDATE, NULL, 0), WaitIO(&writer->io);
    WaitIO(&reader->io);
    print("%s\n", text);
}

static void greet(const char *name, const ULONG *tags)
{
    APTR catalog = OpenCatalogA(NULL, name, tags);
    print("%s %s\n", GetCatalogStr(catalog, 7, "own"), GetCatalogStr(catalog, 8, "own"));
    CloseCatalog(catalog);
}

void catalogs(void)
{
    if (!use("locale.library", 38))
        return;
    greet("game.catalog", NULL);
    greet("game.catalog", TAGS(OC_BuiltInLanguage, (ULONG) "italiano"));
    greet("game.catalog", TAGS(OC_Language, (ULONG) "deutsch", OC_Version, 2));
    greet("game.catalog", TAGS(OC_Language, (ULONG) "deutsch", OC_Version, 3));
    greet("cut.catalog", TAGS(OC_Language, (ULONG) "deutsch"));
}
