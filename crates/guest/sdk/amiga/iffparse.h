/* iffparse.library's structures. */
#pragma once
#include "exec.h"

#define MAKE_ID(a, b, c, d) ((LONG)(a) << 24 | (b) << 16 | (c) << 8 | (d))
enum {
    ID_FORM = MAKE_ID('F', 'O', 'R', 'M'), ID_LIST = MAKE_ID('L', 'I', 'S', 'T'),
    ID_CAT = MAKE_ID('C', 'A', 'T', ' '), ID_PROP = MAKE_ID('P', 'R', 'O', 'P'),
    ID_NULL = MAKE_ID(' ', ' ', ' ', ' '),
    IFFLCI_PROP = MAKE_ID('p', 'r', 'o', 'p'), IFFLCI_COLLECTION = MAKE_ID('c', 'o', 'l', 'l'),
    IFFLCI_ENTRYHANDLER = MAKE_ID('e', 'n', 'h', 'd'), IFFLCI_EXITHANDLER = MAKE_ID('e', 'x', 'h', 'd'),
};

struct IFFHandle { ULONG iff_Stream, iff_Flags; LONG iff_Depth; };
struct IFFStreamCmd { LONG sc_Command; APTR sc_Buf; LONG sc_NBytes; };
struct ContextNode { struct MinNode cn_Node; LONG cn_ID, cn_Type, cn_Size, cn_Scan; };
struct LocalContextItem { struct MinNode lci_Node; LONG lci_ID, lci_Type, lci_Ident; };
struct StoredProperty { LONG sp_Size; APTR sp_Data; };
struct CollectionItem { struct CollectionItem *ci_Next; LONG ci_Size; APTR ci_Data; };

enum { IFFF_READ, IFFF_WRITE, IFFF_FSEEK, IFFF_RSEEK = 4, IFFSIZE_UNKNOWN = -1 };
enum { IFFPARSE_SCAN, IFFPARSE_STEP, IFFPARSE_RAWSTEP };
enum { IFFSLI_ROOT = 1, IFFSLI_TOP, IFFSLI_PROP };
enum { IFFCMD_INIT, IFFCMD_CLEANUP, IFFCMD_READ, IFFCMD_WRITE, IFFCMD_SEEK, IFFCMD_ENTRY, IFFCMD_EXIT, IFFCMD_PURGELCI };
enum {
    IFF_RETURN2CLIENT = -12, IFFERR_NOHOOK, IFFERR_NOTIFF, IFFERR_SYNTAX, IFFERR_MANGLED, IFFERR_SEEK,
    IFFERR_WRITE, IFFERR_READ, IFFERR_NOMEM, IFFERR_NOSCOPE, IFFERR_EOC, IFFERR_EOF,
};
