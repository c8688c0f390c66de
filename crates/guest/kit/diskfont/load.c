/* Reading fonts. NAME.font lists the sizes, and each size is a load file: four bytes of code, a
 * DiskFontHeader, and the tables and the strip of glyphs that it points to. */
#include "fonts.h"

enum { MOVEQ_0_RTS = 0x70004E75 };
struct LoadedHunk { ULONG bytes; BPTR next; ULONG code; struct DiskFontHeader header; };

static struct LoadedHunk *segment_at(BPTR list) { return (APTR)((ULONG *)BADDR(list) - 1); }

struct FontContentsHeader *read_contents(const char *path)
{
    LONG size;
    struct FontContentsHeader *contents = (APTR)read_file(path, &size);
    if (!contents)
        return NULL;
    if (size < sizeof *contents || (contents->fch_FileID & ~3) != FCH_ID) {
        release(contents);
        return NULL;
    }
    contents->fch_NumEntries = min(contents->fch_NumEntries, (size - sizeof *contents) / sizeof *contents->fch_FC);
    for (int i = 0; i < contents->fch_NumEntries; i++)
        contents->fch_FC[i].fc_FileName[MAXFONTPATH - 1] = 0;
    return contents;
}

static bool lies_within(BPTR list, CPTR start, ULONG bytes)
{
    for (; list; list = segment_at(list)->next) {
        ULONG offset = (ULONG)start - (ULONG)segment_at(list), size = segment_at(list)->bytes;
        if (offset <= size && bytes <= size - offset)
            return !((ULONG)start & 1);
    }
    return false;
}

static bool is_sound(BPTR list, const struct DiskFontHeader *header)
{
    const struct TextFont *font = &header->dfh_TF;
    if (!lies_within(list, header, sizeof *header) || header->dfh_FileID != DFH_ID ||
        !font->tf_YSize || font->tf_LoChar > font->tf_HiChar)
        return false;
    /* Some font editors leave out the last glyph's entries. */
    int letters = glyph_count(font) - 1;
    bool planar = font->tf_Style & FSF_COLORFONT;
    if (!lies_within(list, font->tf_CharLoc, letters * sizeof *font->tf_CharLoc) ||
        (!planar && !lies_within(list, font->tf_CharData, (ULONG)font->tf_Modulo * font->tf_YSize)) ||
        (font->tf_CharSpace && !lies_within(list, font->tf_CharSpace, letters * sizeof(WORD))) ||
        (font->tf_CharKern && !lies_within(list, font->tf_CharKern, letters * sizeof(WORD))))
        return false;
    for (int i = 0; i < letters; i++)
        if (font->tf_CharLoc[i].width && font->tf_CharLoc[i].offset + font->tf_CharLoc[i].width > 8 * font->tf_Modulo)
            return false;
    return true;
}

struct DiskFontHeader *load_font(const char *path)
{
    BPTR list = LoadSeg(path);
    if (!list)
        return NULL;
    struct DiskFontHeader *header = &segment_at(list)->header;
    if (!is_sound(list, header)) {
        UnLoadSeg(list);
        return NULL;
    }
    header->dfh_Segment = list;
    return header;
}

struct DiskFontHeader *new_font(ULONG bytes)
{
    struct LoadedHunk *segment = AllocMem(sizeof *segment + bytes, MEMF_PUBLIC | MEMF_CLEAR);
    if (!segment)
        return NULL;
    segment->bytes = sizeof *segment + bytes;
    segment->code = MOVEQ_0_RTS;
    segment->header.dfh_FileID = DFH_ID;
    segment->header.dfh_Segment = MKBADDR(&segment->next);
    return &segment->header;
}

struct DiskFontHeader *substitute_font(const char *name, int height)
{
    LONG bytes = ask_host(SERVICE_FONT, (ULONG)name, height, 0);
    struct DiskFontHeader *header = bytes ? new_font(bytes - sizeof(struct TextFont)) : NULL;
    if (header)
        ask_host(SERVICE_FONT, (ULONG)name, height, (ULONG)&header->dfh_TF);
    return header;
}

void free_font(struct DiskFontHeader *header)
{
    for (BPTR list = header->dfh_Segment; list;) {
        struct LoadedHunk *segment = segment_at(list);
        list = segment->next;
        FreeMem(segment, segment->bytes);
    }
}
