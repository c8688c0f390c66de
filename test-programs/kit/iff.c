/* Writes the file `out.iff`, and then reads it and `cut.iff`. */
#include "amiga/iffparse.h"
#include "exercise.h"

#define BASE library
CALL(-30, struct IFFHandle *, AllocIFF)
CALL(-36, LONG, OpenIFF, (APTR, a0), (LONG, d0))
CALL(-42, LONG, ParseIFF, (APTR, a0), (LONG, d0))
CALL(-48, void, CloseIFF, (APTR, a0))
CALL(-54, void, FreeIFF, (APTR, a0))
CALL(-60, LONG, ReadChunkBytes, (APTR, a0), (APTR, a1), (LONG, d0))
CALL(-66, LONG, WriteChunkBytes, (APTR, a0), (CPTR, a1), (LONG, d0))
CALL(-84, LONG, PushChunk, (APTR, a0), (LONG, d0), (LONG, d1), (LONG, d2))
CALL(-90, LONG, PopChunk, (APTR, a0))
CALL(-114, LONG, PropChunk, (APTR, a0), (LONG, d0), (LONG, d1))
CALL(-126, LONG, StopChunk, (APTR, a0), (LONG, d0), (LONG, d1))
CALL(-138, LONG, CollectionChunk, (APTR, a0), (LONG, d0), (LONG, d1))
CALL(-156, struct StoredProperty *, FindProp, (APTR, a0), (LONG, d0), (LONG, d1))
CALL(-162, struct CollectionItem *, FindCollection, (APTR, a0), (LONG, d0), (LONG, d1))
CALL(-174, struct ContextNode *, CurrentChunk, (APTR, a0))
CALL(-234, void, InitIFFasDOS, (APTR, a0))
CALL(-270, char *, IDtoStr, (LONG, d0), (char *, a0))

enum {
    GAME = MAKE_ID('G', 'A', 'M', 'E'), NAME = MAKE_ID('N', 'A', 'M', 'E'),
    MOVE = MAKE_ID('M', 'O', 'V', 'E'), BODY = MAKE_ID('B', 'O', 'D', 'Y'),
};

static void with_file(const char *name, int mode, void (*work)(struct IFFHandle *))
{
    struct IFFHandle *handle = AllocIFF();
    handle->iff_Stream = Open(name, mode == IFFF_WRITE ? MODE_NEWFILE : MODE_OLDFILE);
    InitIFFasDOS(handle);
    OpenIFF(handle, mode);
    work(handle);
    CloseIFF(handle);
    Close(handle->iff_Stream);
    FreeIFF(handle);
}

static void write_game(struct IFFHandle *handle)
{
    static const struct { LONG id, size; const char *text; } chunks[] = {
        {NAME, 4, "Ann"}, {MOVE, IFFSIZE_UNKNOWN, "e4"}, {MOVE, 3, "d5"}, {BODY, IFFSIZE_UNKNOWN, "board"},
    };
    PushChunk(handle, GAME, ID_FORM, IFFSIZE_UNKNOWN);
    for (int i = 0; i < COUNT(chunks); i++) {
        PushChunk(handle, 0, chunks[i].id, chunks[i].size);
        WriteChunkBytes(handle, chunks[i].text, strlen(chunks[i].text) + 1);
        PopChunk(handle);
    }
    PopChunk(handle);
}

static void scan(struct IFFHandle *handle)
{
    char body[20];
    PropChunk(handle, GAME, NAME);
    CollectionChunk(handle, GAME, MOVE);
    StopChunk(handle, GAME, BODY);
    LONG error = ParseIFF(handle, IFFPARSE_SCAN);
    if (!error) {
        struct CollectionItem *moves = FindCollection(handle, GAME, MOVE);
        LONG bytes = ReadChunkBytes(handle, body, sizeof body);
        print("%s %s %s %s %d ", FindProp(handle, GAME, NAME)->sp_Data, moves->ci_Data, moves->ci_Next->ci_Data, body, bytes);
        error = ParseIFF(handle, IFFPARSE_SCAN);
    }
    print("%d\n", error);
}

static void step(struct IFFHandle *handle)
{
    char id[5];
    for (LONG result; !(result = ParseIFF(handle, IFFPARSE_RAWSTEP)) || result == IFFERR_EOC;)
        print(result ? ")" : "(%s", IDtoStr(CurrentChunk(handle)->cn_ID, id));
    print("\n");
}

void iff(void)
{
    if (!use("iffparse.library", 37))
        return;
    with_file("out.iff", IFFF_WRITE, write_game);
    with_file("out.iff", IFFF_READ, scan);
    with_file("out.iff", IFFF_READ, step);
    with_file("cut.iff", IFFF_READ, scan);
    with_file("mangled.iff", IFFF_READ, scan);
    with_file("Manual.guide", IFFF_READ, scan);
}
