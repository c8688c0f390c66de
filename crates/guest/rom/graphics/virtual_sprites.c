/* Virtual sprites: the Copper hands each to a hardware sprite that is idle on its lines. */
#include "display.h"

enum { INSTRUCTIONS_EACH = 11, AFTER_SPRITE_FETCHES = 0x36, IDLE = -0x8000 };

/* The line after each sprite's last, or IDLE, and the colours that each pair was last given. */
struct Usage { WORD ends[8]; const UWORD *colors[4]; };

/* After an image the chips read two stray words as a sprite's next place, so these are cleared. */
static void end_sprites(struct CopList *list, struct Usage *usage, WORD before_line)
{
    for (;;) {
        WORD first = -1;
        for (WORD i = 0; i < 8; i++)
            if (usage->ends[i] != IDLE && usage->ends[i] <= before_line && (first < 0 || usage->ends[i] < usage->ends[first]))
                first = i;
        if (first < 0)
            return;
        add_instruction(list, COPPER_WAIT, usage->ends[first], AFTER_SPRITE_FETCHES);
        add_instruction(list, COPPER_MOVE, REGISTER(spr) + 8 * first, 0);
        add_instruction(list, COPPER_MOVE, REGISTER(spr) + 8 * first + 2, 0);
        usage->ends[first] = IDLE;
    }
}

static WORD choose_sprite(const struct Usage *usage, UBYTE allowed, const UWORD *colors)
{
    WORD chosen = -1;
    for (WORD i = 7; i >= 0; i--) {
        if (!(allowed & 1 << i) || usage->ends[i] != IDLE)
            continue;
        if (!colors || usage->colors[i / 2] == colors)
            return i;
        if (chosen < 0 && usage->ends[i ^ 1] == IDLE)
            chosen = i;
    }
    return chosen;
}

void draw_virtual_sprites(struct GelsInfo *gels, struct ViewPort *vp)
{
    WORD count = 0;
    for (struct VSprite *gel = gels->gelHead->NextVSprite; gel->NextVSprite; gel = gel->NextVSprite)
        count += gel->Flags & VSPRITE;
    if (!count && !vp->SprIns)
        return;
    struct CopList *list = vp->SprIns = renew_cop_list(vp->SprIns, sizeof *list, count * INSTRUCTIONS_EACH);
    if (!list)
        return;
    struct Usage usage = {{IDLE, IDLE, IDLE, IDLE, IDLE, IDLE, IDLE, IDLE}};
    struct Mode mode;
    Point origin = viewport_origin(vp, &mode);
    for (struct VSprite *gel = gels->gelHead->NextVSprite; gel->NextVSprite; gel = gel->NextVSprite) {
        if (!(gel->Flags & VSPRITE))
            continue;
        WORD top = beam_lines(mode.scan, gel->Y), cut = max(0, -top), lines = gel->Height - cut;
        gel->Flags &= ~(GELGONE | VSOVERFLOW);
        gel->OldX = gel->X, gel->OldY = gel->Y;
        if (lines <= 0 || gel->Y >= vp->DHeight || gel->X >= vp->DWidth || gel->X <= -(16 << mode.resolution)) {
            gel->Flags |= GELGONE;
            continue;
        }
        top += cut;
        end_sprites(list, &usage, top - 1);
        WORD number = choose_sprite(&usage, gels->sprRsrvd & ~GFX->SpriteReserved, gel->SprColors);
        if (number < 0) {
            gel->Flags |= VSOVERFLOW;
            continue;
        }
        ULONG image = (ULONG)(gel->ImageData + 2 * cut);
        ULONG control = sprite_control((Point){origin.x + gel->X * (4 >> mode.resolution), origin.y + top}, lines);
        add_instruction(list, COPPER_WAIT, top - 1, AFTER_SPRITE_FETCHES);
        add_instruction(list, COPPER_MOVE, REGISTER(sprpt) + 4 * number, image >> 16);
        add_instruction(list, COPPER_MOVE, REGISTER(sprpt) + 4 * number + 2, image);
        add_instruction(list, COPPER_MOVE, REGISTER(spr) + 8 * number, control >> 16);
        add_instruction(list, COPPER_MOVE, REGISTER(spr) + 8 * number + 2, control);
        if (gel->SprColors && usage.colors[number / 2] != gel->SprColors) {
            usage.colors[number / 2] = gel->SprColors;
            for (WORD i = 0; i < 3; i++)
                add_instruction(list, COPPER_MOVE, REGISTER(color) + 2 * (17 + number / 2 * 4 + i), gel->SprColors[i]);
        }
        usage.ends[number] = top + lines;
        custom.dmacon = DMAF_SETCLR | DMAF_SPRITE;
    }
    end_sprites(list, &usage, 0x7FFF);
}
