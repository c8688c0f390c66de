/* Animation objects: Bobs that move together and take turns. */
#include "display.h"

#define FOR_EACH_IMAGE(image, object)                                                  \
    for (struct AnimComp *part = (object)->HeadComp; part; part = part->NextComp)      \
        for (struct AnimComp *image = part; image; image = image->NextSeq == part ? NULL : image->NextSeq)

/* The routines take their argument on the stack. */
static void call_routine(APTR routine, APTR argument)
{
    if (routine)
        __asm__ volatile("movem.l %%d2-%%d7/%%a2-%%a6, -(%%sp)\n\tmove.l %1, -(%%sp)\n\t"
                         "move.l %0, %%a0\n\tjsr (%%a0)\n\taddq.l #4, %%sp\n\tmovem.l (%%sp)+, %%d2-%%d7/%%a2-%%a6"
                         : : "r"(routine), "r"(argument) : "d0", "d1", "a0", "a1", "cc", "memory");
}

static void place_component(const struct AnimComp *part, const struct AnimOb *object)
{
    struct VSprite *gel = part->AnimBob->BobVSprite;
    gel->X = (WORD)(object->AnX + part->XTrans) >> ANFRACSIZE;
    gel->Y = (WORD)(object->AnY + part->YTrans) >> ANFRACSIZE;
}

void AddAnimOb(struct AnimOb *object, struct AnimOb **key, struct RastPort *rp)
{
    object->PrevOb = NULL;
    if ((object->NextOb = *key))
        object->NextOb->PrevOb = object;
    *key = object;
    for (struct AnimComp *part = object->HeadComp; part; part = part->NextComp) {
        part->Timer = part->TimeSet;
        place_component(part, object);
        AddBob(part->AnimBob, rp);
    }
}

static struct AnimComp *show_next_image(struct AnimComp *old, struct AnimOb *object, struct RastPort *rp)
{
    struct AnimComp *new = old->NextSeq;
    new->Timer = new->TimeSet;
    if (new->Flags & RINGTRIGGER)
        object->AnX += object->RingXTrans, object->AnY += object->RingYTrans;
    if (new == old)
        return new;
    if ((new->NextComp = old->NextComp))
        new->NextComp->PrevComp = new;
    new->PrevComp = old->PrevComp;
    *(old->PrevComp ? &old->PrevComp->NextComp : &object->HeadComp) = new;
    struct Bob *from = old->AnimBob, *to = new->AnimBob;
    if ((to->Before = from->Before))
        to->Before->After = to;
    if ((to->After = from->After))
        to->After->Before = to;
    RemBob(from);
    if ((to->Flags & (BOBSAWAY | BOBNIX)) == BOBSAWAY)
        to->Flags &= ~BOBSAWAY;
    else
        AddBob(to, rp);
    return new;
}

void Animate(struct AnimOb **key, struct RastPort *rp)
{
    for (struct AnimOb *object = *key; object; object = object->NextOb) {
        object->Clock++;
        object->AnOldX = object->AnX, object->AnOldY = object->AnY;
        object->AnX += object->XVel, object->AnY += object->YVel;
        object->XVel += object->XAccel, object->YVel += object->YAccel;
        call_routine(object->AnimORoutine, object);
        for (struct AnimComp *part = object->HeadComp; part; part = part->NextComp) {
            if (part->Timer > 0 && !--part->Timer && part->NextSeq)
                part = show_next_image(part, object, rp);
            call_routine(part->AnimCRoutine, part);
        }
        for (struct AnimComp *part = object->HeadComp; part; part = part->NextComp)
            place_component(part, object);
    }
}

void InitGMasks(struct AnimOb *object)
{
    FOR_EACH_IMAGE(image, object)
        InitMasks(image->AnimBob->BobVSprite);
}

static void free_buffer(UWORD **buffer, ULONG bytes)
{
    if (*buffer)
        FreeMem(*buffer, bytes);
    *buffer = NULL;
}

void FreeGBuffers(struct AnimOb *object, struct RastPort *rp, BOOL is_double)
{
    FOR_EACH_IMAGE(image, object) {
        struct Bob *bob = image->AnimBob;
        struct VSprite *gel = bob->BobVSprite;
        ULONG plane = mul16(2 * gel->Width, gel->Height), all = plane * rp->BitMap->Depth;
        if (gel->CollMask == bob->ImageShadow)
            gel->CollMask = NULL;
        free_buffer(&gel->CollMask, plane);
        free_buffer(&bob->ImageShadow, plane);
        free_buffer(&bob->SaveBuffer, all);
        free_buffer(&gel->BorderLine, 2 * gel->Width);
        if (is_double && bob->DBuffer) {
            free_buffer(&bob->DBuffer->BufBuffer, all);
            free_buffer((UWORD **)&bob->DBuffer, sizeof *bob->DBuffer);
        }
    }
}

BOOL GetGBuffers(struct AnimOb *object, struct RastPort *rp, BOOL is_double)
{
    enum { MEMORY = MEMF_CHIP | MEMF_CLEAR };
    bool has_all = true;
    FOR_EACH_IMAGE(image, object) {
        struct Bob *bob = image->AnimBob;
        struct VSprite *gel = bob->BobVSprite;
        ULONG plane = mul16(2 * gel->Width, gel->Height), all = plane * rp->BitMap->Depth;
        gel->CollMask = bob->ImageShadow = AllocMem(plane, MEMORY);
        bob->SaveBuffer = AllocMem(all, MEMORY);
        gel->BorderLine = AllocMem(2 * gel->Width, MEMORY);
        has_all &= bob->ImageShadow && bob->SaveBuffer && gel->BorderLine;
        if (is_double)
            has_all &= (bob->DBuffer = AllocMem(sizeof *bob->DBuffer, MEMF_CLEAR)) && (bob->DBuffer->BufBuffer = AllocMem(all, MEMORY));
    }
    if (!has_all)
        FreeGBuffers(object, rp, is_double);
    return has_all;
}
