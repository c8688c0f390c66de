/* Intermediate Copper lists, and their merging into the one that the Copper runs. */
#include "display.h"

enum { USER_BLOCK = 32, OPCODE = 3, LINE_OF_FIRST_LOAD = 14, MAX_SOURCES = 8, NEVER = 0x7FFFFFFF };

struct CopList *renew_cop_list(struct CopList *list, UWORD bytes, WORD count)
{
    if (!list || list->MaxCount < count) {
        FreeCopList(list);
        if (!(list = allocate(bytes + umul16(count, sizeof(struct CopIns)))))
            return NULL;
        list->CopIns = (APTR)((UBYTE *)list + bytes);
        list->MaxCount = count;
    }
    list->CopPtr = list->CopIns;
    list->Count = 0;
    return list;
}

void FreeCopList(struct CopList *list)
{
    for (struct CopList *next; list; list = next) {
        next = list->Next;
        release(list);
    }
}

void FreeCprList(struct cprlist *list)
{
    for (struct cprlist *next; list; list = next) {
        next = list->Next;
        if (list->start)
            FreeMem(list->start, 4 * list->MaxCount);
        FreeMem(list, sizeof *list);
    }
}

void FreeVPortCopLists(struct ViewPort *vp)
{
    FreeCopList(vp->DspIns);
    FreeCopList(vp->SprIns);
    FreeCopList(vp->ClrIns);
    for (struct UCopList *user = vp->UCopIns, *next; user; user = next) {
        next = user->Next;
        FreeCopList(user->FirstCopList);
        FreeMem(user, sizeof *user);
    }
    vp->DspIns = vp->SprIns = vp->ClrIns = NULL;
    vp->UCopIns = NULL;
}

/* A list that is begun again keeps its blocks. */
struct CopList *UCopperListInit(struct UCopList *user, UWORD count)
{
    if (!user->FirstCopList)
        user->FirstCopList = renew_cop_list(NULL, sizeof(struct CopList), clamp(count + 1, USER_BLOCK, 0x7FFF));
    for (struct CopList *block = user->FirstCopList; block; block = block->Next)
        renew_cop_list(block, sizeof *block, 0);
    return user->CopList = user->FirstCopList;
}

static void set_instruction(struct UCopList *user, UWORD code, UWORD first, UWORD second)
{
    struct CopList *block = user->CopList ?: UCopperListInit(user, USER_BLOCK);
    if (block && block->Count < block->MaxCount)
        *block->CopPtr = (struct CopIns){code, .DESTADDR = first, .DESTDATA = second};
}

void CMove(struct UCopList *user, const volatile void *address, UWORD value)
{
    set_instruction(user, COPPER_MOVE, (ULONG)address & 0x1FE, value);
}

void CWait(struct UCopList *user, WORD line, WORD column) { set_instruction(user, COPPER_WAIT, line, column); }

void CBump(struct UCopList *user)
{
    struct CopList *block = user->CopList;
    if (!block || block->Count == block->MaxCount)
        return;
    block->CopPtr++;
    if (++block->Count == block->MaxCount && (block->Next || (block->Next = renew_cop_list(NULL, sizeof *block, USER_BLOCK))))
        user->CopList = block->Next;
}

/* An intermediate list as it is being read. `time` is the line and column that it waits for. */
struct Source { struct CopList *block; struct CopIns *next; LONG time; UBYTE scan; };
/* With no memory to write to, `at` only counts. */
struct Merge { UWORD *start, *at; UWORD other_frame, lace; WORD line, rows; };

static inline void emit(struct Merge *merge, UWORD first, UWORD second)
{
    if (merge->start)
        merge->at[0] = first, merge->at[1] = second;
    merge->at += 2;
}

/* The Copper knows 8 bits of the line, so it must wait out each 256th. */
static void emit_wait(struct Merge *merge, WORD line, UBYTE column)
{
    while (line >> 8 > merge->line >> 8) {
        emit(merge, 0xFF01 | (merge->rows > 320 ? 0x6E : 0xDE), 0xFFFE);
        merge->line = (merge->line | 0xFF) + 1;
    }
    merge->line = max(line, merge->line);
    emit(merge, merge->line << 8 | column | 1, 0xFFFE);
}

/* Copies moves up to the next wait, and notes when that is due. */
static void run_to_wait(struct Merge *merge, struct Source *source, WORD top)
{
    for (struct CopList *block; (block = source->block);) {
        for (struct CopIns *end = block->CopIns + block->Count; source->next < end;) {
            const struct CopIns *instruction = source->next++;
            UWORD code = instruction->OpCode, address = instruction->DESTADDR & 0x1FE;
            if (code & merge->other_frame)
                continue;
            if ((code & OPCODE) == COPPER_MOVE) {
                emit(merge, address, instruction->DESTDATA | (address == REGISTER(bplcon0) ? merge->lace : 0));
            } else if ((code & OPCODE) == COPPER_WAIT) {
                source->time = instruction->VWAITPOS == COPPER_END_LINE ? NEVER
                    : (top + beam_lines(source->scan, instruction->VWAITPOS)) * 256 + (UBYTE)instruction->HWAITPOS;
                return;
            }
        }
        if ((source->block = block->Next))
            source->next = source->block->CopIns;
    }
    source->time = NEVER;
}

static WORD load_line(const struct ViewPort *vp) { return vp->DspIns->DyOffset + vp->DspIns->CopIns[0].VWAITPOS; }

/* The first ViewPort loads its registers during the blank, so that the top border has its colour. */
static void merge_viewport(struct Merge *merge, struct ViewPort *vp, WORD end_line, bool is_first)
{
    struct CopList *display = vp->DspIns;
    struct Source sources[MAX_SOURCES] = {{display, display->CopIns + 1}}, *end = sources + 1;
    WORD top = display->DyOffset;
    if (vp->SprIns)
        *end++ = (struct Source){vp->SprIns, vp->SprIns->CopIns};
    if (vp->ClrIns)
        *end++ = (struct Source){vp->ClrIns, vp->ClrIns->CopIns};
    for (struct UCopList *user = vp->UCopIns; user && end < sources + MAX_SOURCES; user = user->Next)
        if (user->FirstCopList)
            *end++ = (struct Source){user->FirstCopList, user->FirstCopList->CopIns, .scan = display_list(vp)->mode.scan};
    emit_wait(merge, is_first ? clamp(load_line(vp), 0, LINE_OF_FIRST_LOAD) : load_line(vp), 0);
    if (merge->start) {
        *(merge->other_frame == CPR_NT_LOF ? &display->CopLStart : &display->CopSStart) = merge->at - 2;
        display->SLRepeat = merge->line;
    }
    for (struct Source *source = sources; source < end; source++)
        run_to_wait(merge, source, top);
    for (;;) {
        struct Source *first = sources;
        for (struct Source *source = sources + 1; source < end; source++)
            if (source->time < first->time)
                first = source;
        if (first->time >> 8 >= end_line)
            break;
        emit_wait(merge, max(0, first->time >> 8), first->time);
        run_to_wait(merge, first, top);
    }
    if (sources[0].time != NEVER && end_line < merge->rows) {
        emit_wait(merge, end_line, 0);
        emit(merge, REGISTER(bplcon0), display->CopIns[display->Count - 1].DESTDATA | merge->lace);
    }
}

static bool is_shown(const struct ViewPort *vp) { return vp->DspIns && !(vp->Modes & VP_HIDE); }

/* The highest ViewPort that begins below a line. */
static struct ViewPort *viewport_below(const struct View *view, WORD line)
{
    struct ViewPort *best = NULL;
    for (struct ViewPort *vp = view->ViewPort; vp; vp = vp->Next)
        if (is_shown(vp) && vp->DspIns->DyOffset > line && (!best || vp->DspIns->DyOffset < best->DspIns->DyOffset))
            best = vp;
    return best;
}

static void merge_view(struct Merge *merge, const struct View *view)
{
    merge->at = merge->start;
    merge->line = 0;
    bool is_first = true;
    for (struct ViewPort *vp = viewport_below(view, -1), *next; vp && load_line(vp) < merge->rows; vp = next) {
        next = viewport_below(view, vp->DspIns->DyOffset);
        merge_viewport(merge, vp, next ? min(load_line(next), merge->rows) : merge->rows, is_first);
        is_first = false;
    }
    emit(merge, 0xFFFF, 0xFFFE);
}

static bool make_cpr_list(struct Merge *merge, const struct View *view, struct cprlist **place)
{
    merge->start = NULL;
    merge_view(merge, view);
    WORD count = (ULONG)merge->at / 4;
    struct cprlist *list = *place ?: AllocMem(sizeof *list, MEMF_PUBLIC | MEMF_CLEAR);
    if (!(*place = list))
        return false;
    UWORD *old = list->start;
    if (!(merge->start = old && list->MaxCount >= count ? old : AllocMem(4 * count, MEMF_CHIP)))
        return false;
    merge_view(merge, view);
    if (merge->start == old)
        return true;
    if (old) {
        Disable();
        if (GFX->LOFlist == old)
            GFX->LOFlist = merge->start;
        if (GFX->SHFlist == old)
            GFX->SHFlist = merge->start;
        Enable();
        FreeMem(old, 4 * list->MaxCount);
    }
    list->start = merge->start;
    list->MaxCount = count;
    return true;
}

ULONG MrgCop(struct View *view)
{
    struct Merge merge = {.lace = view->Modes & LACE};
    for (struct ViewPort *vp = view->ViewPort; vp; vp = vp->Next) {
        if (!vp->DspIns)
            continue;
        vp->DspIns->CopLStart = vp->DspIns->CopSStart = NULL;
        if (!is_shown(vp))
            continue;
        merge.rows = merge.rows ?: display_list(vp)->mode.monitor->rows + 1;
        if (display_list(vp)->mode.scan == SCAN_LACED)
            merge.lace = LACE;
    }
    view->Modes |= merge.lace;
    merge.other_frame = CPR_NT_LOF;
    if (!make_cpr_list(&merge, view, &view->LOFCprList))
        return MCOP_NO_MEM;
    merge.other_frame = CPR_NT_SHT;
    if (merge.lace && !make_cpr_list(&merge, view, &view->SHFCprList))
        return MCOP_NO_MEM;
    return merge.rows ? MCOP_OK : MCOP_NOP;
}

/* The merged list may have been freed or changed since, so each register must still be in its place. */
static void update_one(UWORD *merged, const struct CopIns *instruction, WORD count, UWORD other_frame)
{
    for (; count > 0; count--, instruction++) {
        if (instruction->OpCode & other_frame)
            continue;
        if (merged[0] != instruction->DESTADDR)
            return;
        if (merged[0] != REGISTER(bplcon0))
            merged[1] = instruction->DESTDATA;
        merged += 2;
    }
}

void update_merged(const struct CopList *list, WORD first, WORD count)
{
    if (list->CopLStart)
        update_one(list->CopLStart + 2 * first, list->CopIns + first, count, CPR_NT_LOF);
    if (list->CopSStart)
        update_one(list->CopSStart + 2 * first, list->CopIns + first, count, CPR_NT_SHT);
}
