/* The list of GELs, in the order of their places, and the collisions among them. */
#include "display.h"

void InitGels(struct VSprite *head, struct VSprite *tail, struct GelsInfo *gels)
{
    gels->gelHead = head, gels->gelTail = tail;
    head->NextVSprite = tail, head->PrevVSprite = NULL;
    tail->PrevVSprite = head, tail->NextVSprite = NULL;
    head->X = head->Y = head->OldX = head->OldY = -0x8000;
    tail->X = tail->Y = tail->OldX = tail->OldY = 0x7FFF;
    head->ClearPath = NULL;
}

static inline bool comes_after(const struct VSprite *a, const struct VSprite *b)
{
    return a->Y > b->Y || (a->Y == b->Y && a->X > b->X);
}

/* Looks for its place backwards from `before`. */
static void link_in_order(struct VSprite *gel, struct VSprite *before)
{
    while (before->PrevVSprite && comes_after(before, gel))
        before = before->PrevVSprite;
    gel->PrevVSprite = before;
    gel->NextVSprite = before->NextVSprite;
    before->NextVSprite = gel->NextVSprite->PrevVSprite = gel;
}

void AddVSprite(struct VSprite *gel, struct RastPort *rp)
{
    gel->Flags &= SUSERFLAGS;
    gel->OldX = gel->X, gel->OldY = gel->Y;
    gel->ClearPath = NULL;
    link_in_order(gel, rp->GelsInfo->gelTail->PrevVSprite);
}

void AddBob(struct Bob *bob, struct RastPort *rp)
{
    bob->Flags &= BUSERFLAGS;
    if (bob->DBuffer)
        bob->DBuffer->BufPath = NULL;
    AddVSprite(bob->BobVSprite, rp);
}

/* A GEL that is no longer in the list is left alone. */
void RemVSprite(struct VSprite *gel)
{
    if (!gel->PrevVSprite || !gel->NextVSprite || gel->PrevVSprite->NextVSprite != gel)
        return;
    gel->PrevVSprite->NextVSprite = gel->NextVSprite;
    gel->NextVSprite->PrevVSprite = gel->PrevVSprite;
}

void SortGList(struct RastPort *rp)
{
    for (struct VSprite *gel = rp->GelsInfo->gelHead->NextVSprite, *next; (next = gel->NextVSprite); gel = next)
        if (comes_after(gel->PrevVSprite, gel)) {
            RemVSprite(gel);
            link_in_order(gel, gel->PrevVSprite);
        }
}

static inline WORD words_wide(const struct VSprite *gel) { return gel->Flags & VSPRITE ? 1 : gel->Width; }

/* A sprite's two planes take turns by the row, and a Bob's follow one another. */
void InitMasks(struct VSprite *gel)
{
    bool is_sprite = gel->Flags & VSPRITE;
    WORD width = words_wide(gel), words = mul16(width, gel->Height);
    if (gel->BorderLine)
        memset(gel->BorderLine, 0, 2 * width);
    for (WORD i = 0, column = 0; i < words; i++, column = column + 1 == width ? 0 : column + 1) {
        const UWORD *image = gel->ImageData + (is_sprite ? 2 * i : i);
        UWORD bits = 0;
        for (WORD plane = is_sprite ? 2 : gel->Depth; plane > 0; plane--, image += is_sprite ? 1 : words)
            bits |= *image;
        if (gel->CollMask)
            gel->CollMask[i] = bits;
        if (gel->BorderLine)
            gel->BorderLine[column] |= bits;
    }
}

void SetCollision(UWORD number, APTR routine, struct GelsInfo *gels) { gels->collHandler->collPtrs[number & 15] = routine; }

/* The routines take their arguments on the stack, and keep the registers that any Amiga compiler does. */
static void call_collision(const struct GelsInfo *gels, WORD number, struct VSprite *gel, ULONG other)
{
    void (*routine)(struct VSprite *, ULONG) = gels->collHandler ? gels->collHandler->collPtrs[number] : NULL;
    if (routine)
        __asm__ volatile("movem.l %%d2-%%d7/%%a2-%%a6, -(%%sp)\n\tmove.l %2, -(%%sp)\n\tmove.l %1, -(%%sp)\n\t"
                         "move.l %0, %%a0\n\tjsr (%%a0)\n\taddq.l #8, %%sp\n\tmovem.l (%%sp)+, %%d2-%%d7/%%a2-%%a6"
                         : : "r"(routine), "r"(gel), "r"(other) : "d0", "d1", "a0", "a1", "cc", "memory");
}

static UWORD borders_hit(const struct GelsInfo *gels, const struct VSprite *gel)
{
    WORD left = 0, right = 16 * words_wide(gel) - 1;
    if (gel->BorderLine) {
        while (left < right && !(gel->BorderLine[left >> 4] & 0x8000 >> (left & 15)))
            left++;
        while (right > left && !(gel->BorderLine[right >> 4] & 0x8000 >> (right & 15)))
            right--;
    }
    return (gel->Y < gels->topmost ? TOPHIT : 0) | (gel->Y + gel->Height - 1 > gels->bottommost ? BOTTOMHIT : 0) |
           (gel->X + left < gels->leftmost ? LEFTHIT : 0) | (gel->X + right > gels->rightmost ? RIGHTHIT : 0);
}

static bool masks_touch(const struct VSprite *left, const struct VSprite *right)
{
    if (left->X > right->X)
        return masks_touch(right, left);
    WORD skipped = (right->X - left->X) >> 4, shift = (right->X - left->X) & 15;
    WORD left_words = words_wide(left), right_words = words_wide(right);
    if (skipped >= left_words || !left->CollMask || !right->CollMask)
        return false;
    for (WORD y = max(left->Y, right->Y), end = min(left->Y + left->Height, right->Y + right->Height); y < end; y++) {
        const UWORD *a = left->CollMask + mul16(y - left->Y, left_words), *b = right->CollMask + mul16(y - right->Y, right_words);
        ULONG bits = 0;
        for (WORD i = 0; skipped + i < left_words && i <= right_words; i++) {
            bits = bits << 16 | (i < right_words ? b[i] : 0);
            if (a[skipped + i] & (UWORD)(bits >> shift))
                return true;
        }
    }
    return false;
}

void DoCollision(struct RastPort *rp)
{
    const struct GelsInfo *gels = rp->GelsInfo;
    for (struct VSprite *gel = gels->gelHead->NextVSprite; gel->NextVSprite; gel = gel->NextVSprite) {
        UWORD borders = gel->HitMask & 1 << BORDERHIT ? borders_hit(gels, gel) : 0;
        if (borders)
            call_collision(gels, BORDERHIT, gel, borders);
        for (struct VSprite *other = gel->NextVSprite; other->NextVSprite && other->Y < gel->Y + gel->Height;
             other = other->NextVSprite) {
            UWORD kinds = gel->HitMask & other->MeMask & ~(1 << BORDERHIT);
            if (!kinds || !masks_touch(gel, other))
                continue;
            WORD number = 1;
            while (!(kinds & 1 << number))
                number++;
            call_collision(gels, number, gel, (ULONG)other);
        }
    }
}
