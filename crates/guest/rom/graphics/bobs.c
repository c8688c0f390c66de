/* Drawing Bobs. A Bob whose background is saved has its turn in the last drawing, from 1, in ClearPath,
 * so that backgrounds go back in the opposite order whatever has been added or removed since. */
#include "display.h"
#include "drawing.h"

static inline struct Bob *bob_of(const struct VSprite *gel) { return gel->Flags & VSPRITE ? NULL : gel->VSBob; }

static void copy_background(const struct RastPort *rp, const struct VSprite *gel, bool saves)
{
    struct BitMap buffer = {2 * gel->Width, gel->Height, .Depth = min(rp->BitMap->Depth, 8)};
    UBYTE *plane = (UBYTE *)gel->VSBob->SaveBuffer;
    for (WORD i = 0; i < buffer.Depth; i++)
        if (rp->Mask & 1 << i)
            buffer.Planes[i] = plane, plane += mul16(buffer.BytesPerRow, gel->Height);
    Rect area = rect_at(gel->OldX, gel->OldY, 16 * gel->Width, gel->Height);
    FOR_EACH_PIECE(piece, rp, &area) {
        WORD x = piece->area.MinX, y = piece->area.MinY;
        struct Blit job = {piece->bitmap, x + piece->dx, y + piece->dy, rect_width(&piece->area), rect_height(&piece->area),
                           minterm_ink(rp->Mask, MINTERM_COPY), &buffer, .stride = buffer.BytesPerRow,
                           .from_x = x - area.MinX, .from_y = y - area.MinY};
        if (saves)
            job = (struct Blit){&buffer, job.from_x, job.from_y, job.width, job.height, job.ink, piece->bitmap,
                                .stride = piece->bitmap->BytesPerRow, .from_x = job.x, .from_y = job.y};
        blit(&job);
    }
}

static void paint_bob(const struct RastPort *rp, const struct VSprite *gel)
{
    struct BitMap image = {2 * gel->Width, gel->Height, .Depth = 8};
    UBYTE *plane = (UBYTE *)gel->ImageData;
    for (WORD i = 0, left = gel->Depth; i < 8; i++) {
        if (gel->PlanePick & 1 << i && left-- > 0)
            image.Planes[i] = plane, plane += mul16(image.BytesPerRow, gel->Height);
        else
            image.Planes[i] = (APTR)-(gel->PlaneOnOff >> i & 1);
    }
    blit_clipped(rp, &(struct Blit){NULL, gel->X, gel->Y, 16 * gel->Width, gel->Height, minterm_ink(rp->Mask, MINTERM_COPY), &image,
                                    .mask = gel->Flags & OVERLAY ? (UBYTE *)gel->VSBob->ImageShadow : NULL,
                                    .stride = image.BytesPerRow});
}

static void swap_buffers(struct VSprite *gel, struct DBufPacket *packet)
{
    struct DBufPacket own = {gel->OldY, gel->OldX, gel->ClearPath, gel->VSBob->SaveBuffer};
    gel->OldY = packet->BufY, gel->OldX = packet->BufX;
    gel->ClearPath = packet->BufPath, gel->VSBob->SaveBuffer = packet->BufBuffer;
    *packet = own;
}

/* Puts back the backgrounds of the Bobs from a turn on. */
static void erase_bobs(const struct RastPort *rp, ULONG first_turn)
{
    struct VSprite *last = NULL;
    for (struct VSprite *gel = rp->GelsInfo->gelHead->NextVSprite; gel->NextVSprite; gel = gel->NextVSprite) {
        if (!bob_of(gel) || (ULONG)gel->ClearPath < first_turn)
            continue;
        struct VSprite **link = &last;
        while (*link && (*link)->ClearPath > gel->ClearPath)
            link = &(*link)->DrawPath;
        gel->DrawPath = *link;
        *link = gel;
    }
    for (; last; last = last->DrawPath) {
        if (!(last->VSBob->Flags & SAVEBOB))
            copy_background(rp, last, false);
        last->ClearPath = NULL;
        last->Flags &= ~BACKSAVED;
    }
}

/* `After` names a Bob that must be drawn first, and `Before` one that must be drawn later. */
static void draw_bob(const struct RastPort *rp, struct Bob *bob, ULONG *turn)
{
    struct VSprite *gel = bob->BobVSprite;
    if (bob->Flags & (BDRAWN | BWAITING | BOBSAWAY | BOBNIX) || !gel->PrevVSprite || gel->PrevVSprite->NextVSprite != gel)
        return;
    bob->Flags |= BWAITING;
    if (bob->After)
        draw_bob(rp, bob->After, turn);
    gel->OldX = gel->X, gel->OldY = gel->Y;
    if (gel->Flags & SAVEBACK && bob->SaveBuffer && !(bob->Flags & SAVEBOB)) {
        copy_background(rp, gel, true);
        gel->Flags |= BACKSAVED;
        gel->ClearPath = (APTR)++*turn;
    }
    paint_bob(rp, gel);
    bob->Flags ^= BWAITING | BDRAWN;
}

void DrawGList(struct RastPort *rp, struct ViewPort *vp)
{
    struct VSprite *first = rp->GelsInfo->gelHead->NextVSprite;
    lock_rastport(rp);
    for (struct VSprite *gel = first; gel->NextVSprite; gel = gel->NextVSprite) {
        struct Bob *bob = bob_of(gel);
        if (!bob)
            continue;
        bob->Flags &= ~(BDRAWN | BWAITING);
        if (bob->DBuffer)
            swap_buffers(gel, bob->DBuffer);
        if (bob->Before && !bob->Before->After)
            bob->Before->After = bob;
    }
    erase_bobs(rp, 1);
    ULONG turn = 0;
    for (struct VSprite *gel = first; gel->NextVSprite; gel = gel->NextVSprite) {
        struct Bob *bob = bob_of(gel);
        if (bob && !(bob->Flags & BOBSAWAY)) {
            draw_bob(rp, bob, &turn);
        } else if (bob && !(bob->DBuffer && bob->DBuffer->BufPath)) {
            bob->Flags |= BOBNIX;
            RemVSprite(gel);
        }
    }
    unlock_rastport(rp);
    if (vp)
        draw_virtual_sprites(rp->GelsInfo, vp);
}

/* Bobs that were drawn later are erased with it, since they may lie on top. */
void RemIBob(struct Bob *bob, struct RastPort *rp, struct ViewPort *vp)
{
    struct VSprite *gel = bob->BobVSprite;
    if (gel->ClearPath && !(bob->Flags & BOBNIX))
        erase_bobs(rp, (ULONG)gel->ClearPath);
    bob->Flags |= BOBNIX;
    RemVSprite(gel);
}
