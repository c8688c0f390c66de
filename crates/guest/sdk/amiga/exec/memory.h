/* Free memory, and lists of allocations. */
#pragma once
#include "lists.h"

enum {
    MEMF_ANY, MEMF_PUBLIC, MEMF_CHIP, MEMF_FAST = 4, MEMF_LOCAL = 1 << 8, MEMF_24BITDMA = 1 << 9,
    MEMF_KICK = 1 << 10, MEMF_CLEAR = 1 << 16, MEMF_LARGEST = 1 << 17, MEMF_REVERSE = 1 << 18,
    MEMF_TOTAL = 1 << 19,
};
#define MEMF_NO_EXPUNGE 0x80000000ul
enum { MEM_BLOCKSIZE = 8, MEM_BLOCKMASK = 7 };

struct MemChunk { struct MemChunk *mc_Next; ULONG mc_Bytes; };
struct MemHeader {
    struct Node mh_Node;
    UWORD mh_Attributes;
    struct MemChunk *mh_First;
    APTR mh_Lower, mh_Upper;
    ULONG mh_Free;
};
struct MemEntry { union { ULONG me_Reqs; APTR me_Addr; }; ULONG me_Length; };
struct MemList { struct Node ml_Node; UWORD ml_NumEntries; struct MemEntry ml_ME[1]; };

struct MemHandlerData { ULONG memh_RequestSize, memh_RequestFlags, memh_Flags; };
enum { MEMHF_RECYCLE = 1 };
enum { MEM_ALL_DONE = -1, MEM_DID_NOTHING, MEM_TRY_AGAIN };
