/* Hardware sprites. AGA fetches all of them at one width, which is that of the widest in use. */
#include "display.h"

void show_sprite(WORD number, CPTR data)
{
    UWORD *pointer = &GRAPHICS->chip->start.sprstrtup[4 * number];
    ULONG address = (ULONG)(data ?: GRAPHICS->chip->no_sprite);
    pointer[1] = address >> 16;
    pointer[3] = address;
}

WORD GetSprite(struct SimpleSprite *sprite, WORD number)
{
    struct GfxBase *base = GFX;
    Disable();
    if (number < 0)
        for (number = 0; number < 8 && base->SpriteReserved & 1 << number;)
            number++;
    if (number > 7 || base->SpriteReserved & 1 << number) {
        number = -1;
    } else {
        base->SpriteReserved |= 1 << number;
        GRAPHICS->sprites[number] = sprite;
        custom.dmacon = DMAF_SETCLR | DMAF_SPRITE;
    }
    Enable();
    return sprite->num = number;
}

static WORD words_wide(const struct SimpleSprite *sprite)
{
    bool is_extended = GFX->ExtSprites & 1 << sprite->num && GRAPHICS->sprites[sprite->num] == sprite;
    return is_extended ? ((const struct ExtSprite *)sprite)->es_wordwidth : 1;
}

static void settle_width(void)
{
    static const UBYTE fetch_modes[] = {[2] = 0x04, [4] = 0x0C};
    struct GfxBase *base = GFX;
    WORD widest = 1;
    for (WORD i = 1; i < 8; i++)
        if (base->ExtSprites & 1 << i)
            widest = max(widest, words_wide(GRAPHICS->sprites[i]));
    if (base->ExtSprites == 1)
        widest = words_wide(GRAPHICS->sprites[0]);
    if (widest == base->SpriteWidth)
        return;
    base->SpriteWidth = widest;
    GRAPHICS->chip->start.fm0[1] = base->SpriteFMode = fetch_modes[widest];
    for (WORD i = 0; i < 8; i++)
        if (GRAPHICS->sprites[i] && words_wide(GRAPHICS->sprites[i]) != widest)
            show_sprite(i, NULL);
    for (struct ViewPort *vp = base->ActiView ? base->ActiView->ViewPort : NULL; vp; vp = vp->Next)
        ScrollVPort(vp);
}

void FreeSprite(WORD number)
{
    if ((UWORD)number > 7)
        return;
    Disable();
    GFX->SpriteReserved &= ~(1 << number);
    GFX->ExtSprites &= ~(1 << number);
    GRAPHICS->sprites[number] = NULL;
    show_sprite(number, NULL);
    Enable();
    settle_width();
}

ULONG sprite_control(Point place, WORD lines)
{
    UWORD x = clamp(place.x - 4, 0, 0x7FF), start = max(place.y, 0), stop = start + lines;
    UWORD control = stop << 8 | (start >> 6 & 4) | (stop >> 7 & 2) | (x >> 2 & 1);
    if (has_chips(GFXF_HR_AGNUS))
        control |= (start >> 3 & 0x40) | (stop >> 4 & 0x20);
    if (has_chips(GFXF_AA_LISA))
        control |= (x & 3) << 3;
    return (ULONG)(UWORD)(start << 8 | x >> 3) << 16 | control;
}

void MoveSprite(struct ViewPort *vp, struct SimpleSprite *sprite, WORD x, WORD y)
{
    sprite->x = x, sprite->y = y;
    UWORD *data = sprite->posctldata;
    if (!data || (UWORD)sprite->num > 7)
        return;
    struct Mode mode;
    Point place = viewport_origin(vp, &mode);
    place.x += x * (4 >> mode.resolution);
    place.y += beam_lines(mode.scan, y);
    ULONG control = sprite_control(place, sprite->height);
    WORD width = words_wide(sprite);
    data[0] = control >> 16;
    data[width] = control | (data[width] & SPRITE_ATTACHED);
    show_sprite(sprite->num, width == GFX->SpriteWidth ? data : NULL);
}

void ChangeSprite(struct ViewPort *vp, struct SimpleSprite *sprite, APTR data)
{
    sprite->posctldata = data;
    MoveSprite(vp, sprite, sprite->x, sprite->y);
}

LONG GetExtSpriteA(struct ExtSprite *sprite, const struct TagItem *tags)
{
    struct ExtSprite *attached = (APTR)tag_data(tags, GSTAG_ATTACHED, 0);
    WORD number = tag_data(tags, GSTAG_SPRITE_NUM, -1);
    if (attached && number < 0)
        for (number = 0; number < 6 && GFX->SpriteReserved & 3 << number;)
            number += 2;
    if ((attached && (number & 1 || GFX->SpriteReserved & 2 << number)) || (number = GetSprite(&sprite->es_SimpleSprite, number)) < 0)
        return -1;
    if (attached)
        GetSprite(&attached->es_SimpleSprite, number + 1);
    GFX->ExtSprites |= (attached ? 3 : 1) << number;
    settle_width();
    return number;
}

LONG ChangeExtSpriteA(struct ViewPort *vp, struct ExtSprite *old, struct ExtSprite *new, const struct TagItem *tags)
{
    struct SimpleSprite *from = &old->es_SimpleSprite, *to = &new->es_SimpleSprite;
    if ((UWORD)from->num > 7)
        return false;
    to->num = from->num;
    GRAPHICS->sprites[to->num] = to;
    GFX->ExtSprites |= 1 << to->num;
    settle_width();
    MoveSprite(vp, to, from->x, from->y);
    return true;
}

static bool is_bit_set(const struct BitMap *bitmap, WORD plane, WORD x, WORD y)
{
    const UBYTE *bits = plane < bitmap->Depth ? bitmap->Planes[plane] : NULL;
    return bits && y < bitmap->Rows && x < GetBitMapAttr(bitmap, BMA_WIDTH) &&
           bits[mul16(y, bitmap->BytesPerRow) + (x >> 3)] & 0x80 >> (x & 7);
}

static WORD unscale(WORD place, WORD power) { return power < 0 ? place << -power : place >> power; }

struct ExtSprite *AllocSpriteDataA(const struct BitMap *source, const struct TagItem *tags)
{
    WORD words = (tag_data(tags, SPRITEA_Width, 16) + 15) / 16, height = tag_data(tags, SPRITEA_OutputHeight, 0);
    WORD x_power = tag_data(tags, SPRITEA_XReplication, 0), y_power = tag_data(tags, SPRITEA_YReplication, 0);
    bool is_attached = tag_data(tags, SPRITEA_Attached, false);
    struct BitMap old_format;
    if (tag_data(tags, SPRITEA_OldDataFormat, false)) {
        old_format = (struct BitMap){4, height, .Depth = 2, .Planes = {(UWORD *)source + 2, (UWORD *)source + 3}};
        source = &old_format;
    }
    words += words == 3;
    height = height ?: unscale(source->Rows, -y_power);
    struct ExtSprite *sprite = words >= 1 && words <= (has_chips(GFXF_AA_LISA) ? 4 : 1) ? allocate(sizeof *sprite) : NULL;
    UWORD *data = sprite ? AllocMem(mul16(4 * words, height + 2), MEMF_CHIP | MEMF_CLEAR) : NULL;
    if (!data) {
        release(sprite);
        return NULL;
    }
    *sprite = (struct ExtSprite){{data, height}, words};
    data[words] = is_attached ? SPRITE_ATTACHED : 0;
    data += 2 * words;
    WORD width = source == &old_format ? min(16 * words, unscale(16, -x_power)) : 16 * words;
    for (WORD y = 0; y < height; y++)
        for (WORD plane = 0; plane < 2; plane++, data += words)
            for (WORD x = 0; x < width; x++)
                if (is_bit_set(source, plane + 2 * is_attached, unscale(x, x_power), unscale(y, y_power)))
                    data[x >> 4] |= 0x8000 >> (x & 15);
    return sprite;
}

void FreeSpriteData(struct ExtSprite *sprite)
{
    if (sprite)
        FreeMem(sprite->es_SimpleSprite.posctldata, mul16(4 * sprite->es_wordwidth, sprite->es_SimpleSprite.height + 2));
    release(sprite);
}
