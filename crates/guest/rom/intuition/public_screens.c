/* Screens that other programs may open their windows on. */
#include "intuition.h"

static struct PubScreenNode *find_public(const char *name)
{
    FOR_EACH_NODE(struct PubScreenNode, node, &INTUITION->public_screens)
        if (!compare_caseless(node->psn_Node.ln_Name, name))
            return node;
    return NULL;
}

LONG publish_screen(struct Screen *screen, const char *name, const struct TagItem *tags)
{
    if (find_public(name))
        return OSERR_PUBNOTUNIQUE;
    struct PubScreenNode *node = private_screen(screen)->public = allocate(sizeof *node + strlen(name) + 1);
    if (!node)
        return OSERR_NOMEM;
    *node = (struct PubScreenNode){{.ln_Name = memcpy(node + 1, name, strlen(name))}, screen, PSNF_PRIVATE, sizeof *node,
                                   .psn_SigBit = tag_data(tags, SA_PubSig, 0xFF)};
    node->psn_SigTask = node->psn_SigBit < 32 ? (APTR)tag_data(tags, SA_PubTask, 0) ?: SysBase->ThisTask : NULL;
    if ((screen->Flags & SCREENTYPE) != WBENCHSCREEN)
        screen->Flags = (screen->Flags & ~SCREENTYPE) | PUBLICSCREEN;
    AddTail(&INTUITION->public_screens, &node->psn_Node);
    return 0;
}

void withdraw_screen(struct Screen *screen)
{
    struct PubScreenNode *node = private_screen(screen)->public;
    if (INTUITION->default_public == screen)
        INTUITION->default_public = NULL;
    if (node)
        Remove(&node->psn_Node);
    release(node);
}

struct List *LockPubScreenList(void) { return lock_intuition(), &INTUITION->public_screens; }
void UnlockPubScreenList(void) { unlock_intuition(); }

static struct PubScreenNode *find_or_default(const char *name)
{
    return !name && INTUITION->default_public ? private_screen(INTUITION->default_public)->public : find_public(name ?: "Workbench");
}

struct Screen *LockPubScreen(const char *name)
{
    if (!INTUITION->workbench && (name ? !compare_caseless(name, "Workbench") : !INTUITION->default_public))
        OpenWorkBench();
    lock_intuition();
    struct PubScreenNode *node = find_or_default(name);
    bool is_open = node && !(node->psn_Flags & PSNF_PRIVATE);
    if (is_open)
        node->psn_VisitorCount++;
    unlock_intuition();
    return is_open ? node->psn_Screen : NULL;
}

void UnlockPubScreen(const char *name, struct Screen *screen)
{
    lock_intuition();
    struct PubScreenNode *node = screen_exists(screen) ? private_screen(screen)->public : name ? find_public(name) : NULL;
    if (node && node->psn_VisitorCount && !--node->psn_VisitorCount && node->psn_SigTask)
        Signal(node->psn_SigTask, 1ul << node->psn_SigBit);
    unlock_intuition();
}

char *NextPubScreen(struct Screen *screen, char *name)
{
    lock_intuition();
    struct PubScreenNode *node = screen_exists(screen) ? private_screen(screen)->public : NULL;
    struct Node *next = node && node->psn_Node.ln_Succ->ln_Succ ? node->psn_Node.ln_Succ : INTUITION->public_screens.lh_Head;
    bool is_found = next->ln_Succ;
    if (is_found)
        copy_text(name, next->ln_Name, MAXPUBSCREENNAME + 1);
    unlock_intuition();
    return is_found ? name : NULL;
}

void SetDefaultPubScreen(const char *name)
{
    lock_intuition();
    struct PubScreenNode *node = name ? find_public(name) : NULL;
    if (!name || (node && !(node->psn_Flags & PSNF_PRIVATE)))
        INTUITION->default_public = node ? node->psn_Screen : NULL;
    unlock_intuition();
}

struct Screen *GetDefaultPubScreen(char *name)
{
    lock_intuition();
    struct PubScreenNode *node = find_or_default(NULL);
    if (name)
        copy_text(name, node ? node->psn_Node.ln_Name : "Workbench", MAXPUBSCREENNAME + 1);
    unlock_intuition();
    return INTUITION->default_public;
}

UWORD SetPubScreenModes(UWORD modes)
{
    UWORD old = INTUITION->public_modes;
    INTUITION->public_modes = modes;
    return old;
}

UWORD PubScreenStatus(struct Screen *screen, UWORD flags)
{
    lock_intuition();
    struct PubScreenNode *node = private_screen(screen)->public;
    bool is_done = node && !(flags & PSNF_PRIVATE && node->psn_VisitorCount);
    if (is_done)
        node->psn_Flags = flags & PSNF_PRIVATE;
    if (is_done && flags & PSNF_PRIVATE && INTUITION->default_public == screen)
        INTUITION->default_public = NULL;
    unlock_intuition();
    return is_done;
}
