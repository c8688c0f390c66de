/* Lists and queues. */
#include "exec.h"

void Insert(struct List *list, struct Node *node, struct Node *after)
{
    if (!after)
        after = (struct Node *)list;
    else if (!after->ln_Succ)
        after = after->ln_Pred;
    node->ln_Succ = after->ln_Succ;
    node->ln_Pred = after;
    after->ln_Succ->ln_Pred = node;
    after->ln_Succ = node;
}

void AddHead(struct List *list, struct Node *node) { Insert(list, node, NULL); }
void AddTail(struct List *list, struct Node *node) { Insert(list, node, list->lh_TailPred); }

void Remove(struct Node *node)
{
    node->ln_Pred->ln_Succ = node->ln_Succ;
    node->ln_Succ->ln_Pred = node->ln_Pred;
}

struct Node *RemHead(struct List *list)
{
    struct Node *node = list->lh_Head;
    if (!node->ln_Succ)
        return NULL;
    Remove(node);
    return node;
}

struct Node *RemTail(struct List *list)
{
    struct Node *node = list->lh_TailPred;
    if (!node->ln_Pred)
        return NULL;
    Remove(node);
    return node;
}

void Enqueue(struct List *list, struct Node *node)
{
    struct Node *next = list->lh_Head;
    while (next->ln_Succ && next->ln_Pri >= node->ln_Pri)
        next = next->ln_Succ;
    Insert(list, node, next->ln_Pred);
}

/* `list` may also be a node, after which the search goes on. */
struct Node *FindName(struct List *list, const char *name)
{
    for (struct Node *node = list->lh_Head; node && node->ln_Succ; node = node->ln_Succ) {
        const char *a = node->ln_Name, *b = name;
        while (a && *a == *b++)
            if (!*a++)
                return node;
    }
    return NULL;
}

/* These three are for the lists that all tasks share. */
void add_named_node(struct List *list, struct Node *node)
{
    forbid();
    Enqueue(list, node);
    permit();
}

void remove_shared_node(struct Node *node)
{
    forbid();
    Remove(node);
    permit();
}

struct Node *find_shared_node(struct List *list, const char *name)
{
    forbid();
    struct Node *node = FindName(list, name);
    permit();
    return node;
}
