/* Finding the files whose paths match a pattern. The first AChain stands for the part before any
 * wildcard, and each later one scans a drawer for one part of the pattern. */
#include "dos.h"

/* The first link also has a lock on what it names. */
struct FirstLink { BPTR object; struct AChain link; };
static inline struct FirstLink *first_link(const struct AnchorPath *anchor) { return CONTAINER_OF(anchor->ap_Base, struct FirstLink, link); }

static struct AChain *add_link(struct AChain *parent, const char *pattern, LONG length)
{
    LONG room = 2 * length + 4;
    struct AChain *link = allocate(sizeof *link + room + length + 1);
    if (!link)
        return (APTR)fail(ERROR_NO_FREE_STORE);
    link->an_Parent = parent;
    link->an_Flags = DDF_PatternBit;
    if ((link->an_Child = parent->an_Child))
        link->an_Child->an_Parent = link;
    parent->an_Child = link;
    return ParsePatternNoCase(memcpy(link->an_String + room, pattern, length), link->an_String, room) < 0 ? NULL : link;
}

static LONG report(struct AnchorPath *anchor)
{
    anchor->ap_Info = anchor->ap_Last->an_Info;
    if (anchor->ap_Strlen <= 0)
        return fail(0);
    bool fits = copy_text(anchor->ap_Buf, anchor->ap_Base->an_String, anchor->ap_Strlen);
    for (const struct AChain *link = anchor->ap_Base; link != anchor->ap_Last;)
        link = link->an_Child, fits &= add_part(anchor->ap_Buf, link->an_Info.fib_FileName, anchor->ap_Strlen);
    SetIoErr(fits ? 0 : ERROR_BUFFER_OVERFLOW);
    return IoErr();
}

/* Goes into the drawer that the last link has found. */
static bool descend(struct AnchorPath *anchor)
{
    struct AChain *parent = anchor->ap_Last, *link = parent->an_Child;
    BPTR before = CurrentDir(parent->an_Lock);
    link->an_Lock = parent == anchor->ap_Base ? DupLock(first_link(anchor)->object) : Lock(parent->an_Info.fib_FileName, SHARED_LOCK);
    CurrentDir(before);
    anchor->ap_Last = link;
    anchor->ap_Flags |= APF_DirChanged;
    return link->an_Lock && Examine(link->an_Lock, &link->an_Info);
}

/* Gives whether the drawer was one that the caller had asked to enter. */
static bool ascend(struct AnchorPath *anchor)
{
    struct AChain *link = anchor->ap_Last;
    bool was_asked_for = link->an_Flags & DDF_AllBit;
    UnLock(link->an_Lock);
    link->an_Lock = 0;
    anchor->ap_Last = link->an_Parent;
    anchor->ap_Flags |= APF_DirChanged;
    if (was_asked_for) {
        link->an_Parent->an_Child = NULL;
        release(link);
    }
    return was_asked_for;
}

static LONG scan(struct AnchorPath *anchor)
{
    for (struct AChain *link; (link = anchor->ap_Last) != anchor->ap_Base;) {
        if (anchor->ap_BreakBits && (anchor->ap_FoundBreak = CheckSignal(anchor->ap_BreakBits)))
            return SetIoErr(ERROR_BREAK), ERROR_BREAK;
        if (!ExNext(link->an_Lock, &link->an_Info)) {
            if (IoErr() != ERROR_NO_MORE_ENTRIES)
                return IoErr();
            if (ascend(anchor))
                return anchor->ap_Flags |= APF_DIDDIR, report(anchor);
        } else if (MatchPatternNoCase(link->an_String, link->an_Info.fib_FileName)) {
            if (!link->an_Child)
                return report(anchor);
            if (link->an_Info.fib_DirEntryType > 0 && !descend(anchor))
                return IoErr();
        }
    }
    return SetIoErr(ERROR_NO_MORE_ENTRIES), ERROR_NO_MORE_ENTRIES;
}

/* Where the first part with a wildcard begins, or NULL. */
static const char *find_wild_part(const char *pattern)
{
    const char *part = strchr(pattern, ':') ? strchr(pattern, ':') + 1 : pattern;
    for (const char *at = part; *at; at++) {
        if (*at == '/')
            part = at + 1;
        else if (strchr("#~?([%|'", *at) || (*at == '*' && DOS->root.rn_Flags & RNF_WILDSTAR))
            return part;
    }
    return NULL;
}

LONG MatchFirst(const char *pattern, struct AnchorPath *anchor)
{
    const char *wild = find_wild_part(pattern);
    LONG length = wild ? wild - pattern : strlen(pattern);
    struct FirstLink *first = allocate(sizeof *first + length + 1);
    anchor->ap_Flags = (anchor->ap_Flags & ~(APF_ITSWILD | APF_DODIR | APF_DIDDIR)) | APF_DirChanged | (wild ? APF_ITSWILD : 0);
    anchor->ap_Base = anchor->ap_Last = first ? &first->link : NULL;
    if (!first)
        return SetIoErr(ERROR_NO_FREE_STORE), ERROR_NO_FREE_STORE;
    struct AChain *link = &first->link;
    link->an_Flags = DDF_Single;
    if (!(first->object = Lock(memcpy(link->an_String, pattern, length), SHARED_LOCK)) || !Examine(first->object, &link->an_Info))
        return IoErr();
    link->an_Lock = ParentDir(first->object) ?: DupLock(first->object);
    if (!wild) {
        /* A file is not kept locked, so that it can be deleted or written. */
        if (link->an_Info.fib_DirEntryType < 0)
            UnLock(first->object), first->object = 0;
        return report(anchor);
    }
    for (const char *end; *wild; wild = end + (*end != 0)) {
        end = strchr(wild, '/') ?: wild + strlen(wild);
        if (!(link = add_link(link, wild, end - wild)))
            return IoErr();
    }
    return descend(anchor) ? scan(anchor) : IoErr();
}

LONG MatchNext(struct AnchorPath *anchor)
{
    struct AChain *link = anchor->ap_Last;
    LONG type = link ? link->an_Info.fib_DirEntryType : 0;
    bool enters = anchor->ap_Flags & APF_DODIR && type > 0 && type != ST_SOFTLINK && (type != ST_LINKDIR || anchor->ap_Flags & APF_FollowHLinks);
    anchor->ap_Flags &= ~(APF_DODIR | APF_DIDDIR | APF_DirChanged);
    if (enters) {
        if (!(link = add_link(link, "#?", 2)))
            return IoErr();
        link->an_Flags |= DDF_AllBit;
        if (!descend(anchor))
            return IoErr();
    }
    return scan(anchor);
}

void MatchEnd(struct AnchorPath *anchor)
{
    if (!anchor->ap_Base)
        return;
    for (struct AChain *link = anchor->ap_Base->an_Child, *child; link; link = child) {
        child = link->an_Child;
        UnLock(link->an_Lock);
        release(link);
    }
    UnLock(anchor->ap_Base->an_Lock);
    UnLock(first_link(anchor)->object);
    release(first_link(anchor));
    anchor->ap_Base = anchor->ap_Last = NULL;
}
