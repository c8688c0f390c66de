/* The system's types, and its lists. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef signed char BYTE;
typedef unsigned char UBYTE;
typedef short WORD, BOOL;
typedef unsigned short UWORD;
typedef long LONG;
typedef unsigned long ULONG;
typedef void *APTR;
typedef const void *CPTR;
/* An address divided by four, as AmigaDOS keeps them. */
typedef long BPTR;

struct Node { struct Node *ln_Succ, *ln_Pred; UBYTE ln_Type; BYTE ln_Pri; const char *ln_Name; };
struct MinNode { struct MinNode *mln_Succ, *mln_Pred; };
struct List { struct Node *lh_Head, *lh_Tail, *lh_TailPred; UBYTE lh_Type, l_pad; };
struct MinList { struct MinNode *mlh_Head, *mlh_Tail, *mlh_TailPred; };
enum {
    NT_UNKNOWN, NT_TASK, NT_INTERRUPT, NT_DEVICE, NT_MSGPORT, NT_MESSAGE, NT_FREEMSG, NT_REPLYMSG,
    NT_RESOURCE, NT_LIBRARY, NT_MEMORY, NT_SOFTINT, NT_FONT, NT_PROCESS, NT_SEMAPHORE, NT_SIGNALSEM,
    NT_BOOTNODE, NT_KICKMEM, NT_GRAPHICS, NT_DEATHMESSAGE, NT_USER = 254, NT_EXTENDED,
};

/* These take either kind of list, and any structure that begins with either kind of node. */
static inline APTR successor(CPTR node) { return ((const struct MinNode *)node)->mln_Succ; }
static inline bool is_list_empty(CPTR list) { return ((const struct MinList *)list)->mlh_TailPred == list; }
static inline APTR first_node(CPTR list) { return is_list_empty(list) ? NULL : successor(list); }
/* The body may remove `node` and free it. */
#define FOR_EACH_NODE(type, node, list) \
    for (type *node = successor(list), *node##_next; (node##_next = successor(node)); node = node##_next)
/* The structure that has `pointer` as one of its members. */
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))
