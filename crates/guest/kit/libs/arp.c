/* arp.library: its file requester, the small helpers that go with it, and its copy of dos.library's
 * entry points. */
#include "../common/host.h"
#include "../common/raw_format.h"
#include "library.h"
#include "../requesters/requesters.h"

enum { FCHARS = 32, DSIZE = 33, LONG_DSIZE = 254, FR2F_LONGPATH = 1, FRF_DOCOLOR = 32, LINE_BYTES = 512 };

struct ArpFileRequester { const char *fr_Hail; char *fr_File, *fr_Dir; struct Window *fr_Window; UBYTE fr_FuncFlags, fr_Flags2; };
/* Programs take the other libraries' bases from this one's. */
struct ArpBase { struct Library library; APTR DosRootNode; UBYTE Flags, ESCChar; LONG reserved; APTR EnvBase, DosBase, GfxBase, IntuiBase, rest[16]; };

bool set_up(struct Library *base)
{
    bool opened = open_intuition();
    *(struct ArpBase *)base = (struct ArpBase){*base, DOSBase->dl_Root, 0, '*', 0, NULL, DOSBase, GfxBase, IntuitionBase};
    return opened;
}

char *request_file(struct ArpFileRequester *request)
{
    struct FileChoice *choice = allocate(sizeof *choice);
    size_t longest_drawer = request->fr_Flags2 & FR2F_LONGPATH ? LONG_DSIZE : DSIZE;
    if (!choice)
        return NULL;
    choice->venue = (struct Venue){request->fr_Window, NULL, request->fr_Hail};
    choice->saving = request->fr_FuncFlags & FRF_DOCOLOR;
    copy_text(choice->drawer, request->fr_Dir, longest_drawer + 1);
    copy_text(choice->file, request->fr_File, FCHARS + 1);
    bool chosen = choose_file(choice) && strlen(choice->drawer) <= longest_drawer && strlen(choice->file) <= FCHARS;
    if (chosen) {
        copy_text(request->fr_Dir, choice->drawer, longest_drawer + 1);
        copy_text(request->fr_File, choice->file, FCHARS + 1);
    }
    release(choice);
    return chosen ? request->fr_File : NULL;
}

LONG print_to(BPTR file, const char *pattern, CPTR values)
{
    char line[LINE_BYTES];
    return file ? Write(file, line, raw_format(line, sizeof line, pattern, values)) : -1;
}

LONG print_values(const char *pattern, CPTR values) { return print_to(Output(), pattern, values); }
LONG put_line(const char *text) { return print_values("%s\n", &text); }
LONG format_into(char *to, const char *pattern, CPTR values) { return raw_format(to, LINE_BYTES, pattern, values); }
void tack_on(char *path, const char *name) { add_part(path, name, PATH_BYTES); }
LONG upper_case(LONG letter) { return to_upper(letter); }
LONG multiply(LONG a, LONG b) { return a * b; }
LONG divide(LONG a, LONG b) { return b ? a / b : 0; }
LONG remainder_of(LONG a, LONG b) { return b ? a % b : 0; }

/* `parts` is the room, in names of 32 bytes. */
LONG path_name(BPTR lock, char *path, LONG parts)
{
    return name_of_lock(lock, path, parts * FCHARS + 1) ? strlen(path) : 0;
}

struct MsgPort *create_named_port(const char *name, LONG priority)
{
    struct MsgPort *port = create_port();
    if (port && name) {
        port->mp_Node.ln_Name = name;
        port->mp_Node.ln_Pri = priority;
        AddPort(port);
    }
    return port;
}

void delete_named_port(struct MsgPort *port)
{
    if (port && port->mp_Node.ln_Name)
        RemPort(port);
    delete_port(port);
}

#define DOS_FUNCTIONS(count)                                                                   \
    ".set offset, -30\n.rept " #count "\n"                                                     \
    VECTOR("move.l %a6, -(%sp)\nmove.l DOSBase, %a6\njsr offset(%a6)\nmove.l (%sp)+, %a6\nrts\n") \
    ".set offset, offset - 6\n.endr\n"

LIBRARY_WITH_BASE("arp.library", 39, 1, struct ArpBase,
    DOS_FUNCTIONS(33)
    FUNCTION(print_values, a0, a1)
    FUNCTION(print_to, d0, a0, a1)
    FUNCTION(put_line, a1)
    MISSING(ReadLine, 0) MISSING(GADS, -1) MISSING(Atol, 0) MISSING(EscapeString, 0)
    MISSING(CheckAbort, 0) MISSING(CheckBreak, 0) MISSING(Getenv, 0) MISSING(Setenv, 0)
    FUNCTION(request_file, a0)
    MISSING(CloseWindowSafely, 0)
    FUNCTION(create_named_port, a0, d0)
    FUNCTION(delete_named_port, a1)
    MISSING(SendPacket, 0) MISSING(InitStdPacket, 0)
    FUNCTION(path_name, d0, a0, d1)
    MISSING(Assign, 2) MISSING(DosAllocMem, 0) MISSING(DosFreeMem, 0) MISSING(BtoCStr, 0)
    MISSING(CtoBStr, 0) MISSING(GetDevInfo, 0) MISSING(FreeTaskResList, 0) MISSING(ArpExit, 0)
    MISSING(ArpAlloc, 0) MISSING(ArpAllocMem, 0) MISSING(ArpOpen, 0) MISSING(ArpDupLock, 0)
    MISSING(ArpLock, 0) MISSING(RListAlloc, 0) MISSING(FindCLI, 0) MISSING(QSort, 0)
    MISSING(PatternMatch, 0) MISSING(FindFirst, 236) MISSING(FindNext, 236) MISSING(FreeAnchorChain, 0)
    MISSING(CompareLock, 3) MISSING(FindTaskResList, 0) MISSING(CreateTaskResList, 0)
    MISSING(FreeResList, 0) MISSING(FreeTrackedItem, 0) MISSING(GetTracker, 0) MISSING(GetAccess, 0)
    MISSING(FreeAccess, 0) MISSING(FreeDAList, 0) MISSING(AddDANode, 0) MISSING(AddDADevs, 0)
    FUNCTION(compare_caseless, a0, a1)
    MISSING(Strncmp, 1)
    FUNCTION(upper_case, d0)
    MISSING(SyncRun, -1) MISSING(ASyncRun, -1) MISSING(LoadPrg, 0) MISSING(PreParse, 0)
    MISSING(StamptoStr, 1) MISSING(StrtoStamp, 1) MISSING(ObtainResidentPrg, 0)
    MISSING(AddResidentPrg, 0) MISSING(RemResidentPrg, 1) MISSING(UnLoadPrg, 0)
    FUNCTION(multiply, d0, d1)
    FUNCTION(divide, d0, d1)
    FUNCTION(remainder_of, d0, d1)
    MISSING(CheckSumPrg, 0)
    FUNCTION(tack_on, a0, a1)
    FUNCTION(file_part, a0)
    MISSING(ReleaseResidentPrg, 0)
    FUNCTION(format_into, d0, a0, a1)
    MISSING(GetKeywordIndex, -1) MISSING(ArpOpenLibrary, 0) MISSING(ArpAllocFreq, 0))
