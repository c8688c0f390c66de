/* The list of fonts, and the two in the ROM. */
#include "graphics.h"

enum { EXTENSION_MATCH = 0xDFE7 };
extern const UBYTE topaz_8_strike[], topaz_9_strike[];
extern const struct CharLoc topaz_8_places[], topaz_9_places[];

void SetFont(struct RastPort *rp, struct TextFont *font)
{
    if (!font)
        return;
    rp->Font = font;
    rp->TxHeight = font->tf_YSize;
    rp->TxWidth = font->tf_XSize;
    rp->TxBaseline = font->tf_Baseline;
    rp->AlgoStyle = 0;
}

void AskFont(struct RastPort *rp, struct TextAttr *attributes)
{
    const struct TextFont *font = rp->Font;
    *attributes = (struct TextAttr){font->tf_Message.mn_Node.ln_Name, font->tf_YSize, font->tf_Style, font->tf_Flags};
}

/* The size counts most. A style that the font lacks can be made, but one that it has cannot be undone. */
static LONG mismatch(const struct TextAttr *wanted, const struct TextFont *font)
{
    enum { STYLES = FSF_UNDERLINED | FSF_BOLD | FSF_ITALIC };
    LONG larger = font->tf_YSize - wanted->ta_YSize;
    return (larger > 0 ? 128 * larger : -32 * larger) + 4 * (font->tf_Style & ~wanted->ta_Style & STYLES) +
           (wanted->ta_Style & ~font->tf_Style & STYLES);
}

struct TextFont *OpenFont(const struct TextAttr *wanted)
{
    struct TextFont *best = NULL;
    if (!wanted || !wanted->ta_Name)
        return NULL;
    Forbid();
    FOR_EACH_NODE(struct TextFont, font, &GFX->TextFonts)
        if (!compare_caseless(font->tf_Message.mn_Node.ln_Name, wanted->ta_Name) &&
            (!best || mismatch(wanted, font) < mismatch(wanted, best)))
            best = font;
    if (best)
        best->tf_Accessors++;
    Permit();
    return best;
}

void CloseFont(struct TextFont *font)
{
    if (font && font->tf_Accessors)
        font->tf_Accessors--;
}

void AddFont(struct TextFont *font)
{
    font->tf_Message.mn_Node.ln_Type = NT_FONT;
    font->tf_Accessors = 0;
    font->tf_Flags &= ~FPF_REMOVED;
    Forbid();
    AddHead(&GFX->TextFonts, &font->tf_Message.mn_Node);
    Permit();
}

static struct TextFontExtension *extension_of(const struct TextFont *font)
{
    struct TextFontExtension *extension = (APTR)font->tf_Extension;
    bool is_one = extension && !((ULONG)extension & 1) && extension->tfe_MatchWord == EXTENSION_MATCH && extension->tfe_BackPtr == font;
    return is_one ? extension : NULL;
}

void RemFont(struct TextFont *font)
{
    if (font == &GRAPHICS->topaz[0] || font == &GRAPHICS->topaz[1])
        return;
    Forbid();
    FOR_EACH_NODE(struct TextFont, listed, &GFX->TextFonts)
        if (listed == font)
            Remove(&font->tf_Message.mn_Node);
    font->tf_Flags |= FPF_REMOVED;
    StripFont(font);
    Permit();
}

ULONG ExtendFont(struct TextFont *font, const struct TagItem *tags)
{
    if (extension_of(font))
        return true;
    struct TextFontExtension *extension = AllocMem(sizeof *extension, MEMF_PUBLIC);
    if (!extension)
        return false;
    *extension = (struct TextFontExtension){EXTENSION_MATCH, 0, 0, font, font->tf_Extension, CloneTagItems(tags)};
    font->tf_Extension = (APTR)extension;
    return true;
}

void StripFont(struct TextFont *font)
{
    struct TextFontExtension *extension = extension_of(font);
    if (!extension)
        return;
    font->tf_Extension = extension->tfe_OrigReplyPort;
    FreeTagItems(extension->tfe_Tags);
    FreeMem(extension, sizeof *extension);
}

static void add_topaz(struct TextFont *font, UWORD width, UWORD height, const UBYTE *strike, UWORD modulo, const struct CharLoc *places)
{
    *font = (struct TextFont){{.mn_Node.ln_Name = "topaz.font"}, height, width > 8 ? FSF_EXTENDED : FS_NORMAL,
                              FPF_ROMFONT | FPF_DESIGNED, width, 6, 1, 0, ' ', 0xFF, (APTR)strike, modulo, (APTR)places};
    AddFont(font);
    ExtendFont(font, NULL);
}

void start_fonts(void)
{
    new_list(&GFX->TextFonts);
    add_topaz(&GRAPHICS->topaz[1], 10, 9, topaz_9_strike, 384, topaz_9_places);
    add_topaz(&GRAPHICS->topaz[0], 8, 8, topaz_8_strike, 192, topaz_8_places);
    GFX->DefaultFont = &GRAPHICS->topaz[0];
}
