/* expansion.library: the list of boards, and the devices that AmigaDOS is to mount or boot from. */
#include "expansion.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/expansion.h"
#include "vectors.h"

struct ConfigDev *AllocConfigDev(void) { return AllocMem(sizeof(struct ConfigDev), MEMF_PUBLIC | MEMF_CLEAR); }
void FreeConfigDev(struct ConfigDev *config) { FreeMem(config, sizeof *config); }
void AddConfigDev(struct ConfigDev *config) { AddTail(&EXPANSION->base.eb_BoardList, &config->cd_Node); }
void RemConfigDev(struct ConfigDev *config) { Remove(&config->cd_Node); }

struct ConfigDev *FindConfigDev(CPTR after, LONG manufacturer, LONG product)
{
    FOR_EACH_NODE(struct ConfigDev, config, after ?: &EXPANSION->base.eb_BoardList)
        if ((manufacturer == -1 || manufacturer == config->cd_Rom.er_Manufacturer) &&
            (product == -1 || product == config->cd_Rom.er_Product))
            return config;
    return NULL;
}

void ObtainConfigBinding(void) { ObtainSemaphore(&EXPANSION->binding_lock); }
void ReleaseConfigBinding(void) { ReleaseSemaphore(&EXPANSION->binding_lock); }

void SetCurrentBinding(const struct CurrentBinding *binding, UWORD bytes)
{
    memcpy(&EXPANSION->base.eb_Binding, binding, min(bytes, sizeof *binding));
}

ULONG GetCurrentBinding(struct CurrentBinding *binding, UWORD bytes)
{
    memset(binding, 0, bytes);
    memcpy(binding, &EXPANSION->base.eb_Binding, min(bytes, sizeof *binding));
    return sizeof *binding;
}

static BSTR new_counted_text(const char *text)
{
    UBYTE length = strlen(text), *counted = AllocVec(length + 2, MEMF_PUBLIC | MEMF_CLEAR);
    if (counted)
        memcpy(counted + 1, text, *counted = length);
    return MKBADDR(counted);
}

struct DosList *MakeDosNode(CPTR parameters)
{
    const struct { const char *name, *device; ULONG unit, flags; struct DosEnvec geometry; } *given = parameters;
    struct { struct DosList node; struct FileSysStartupMsg startup; struct DosEnvec geometry; } *made;
    made = AllocVec(sizeof *made, MEMF_PUBLIC | MEMF_CLEAR);
    BSTR name = new_counted_text(given->name), device = new_counted_text(given->device ?: "");
    if (!made || !name || !device) {
        FreeVec(made), FreeVec(BADDR(name)), FreeVec(BADDR(device));
        return NULL;
    }
    memcpy(&made->geometry, &given->geometry, min(sizeof made->geometry, 4 * (given->geometry.de_TableSize + 1)));
    made->startup = (struct FileSysStartupMsg){given->unit, device, MKBADDR(&made->geometry), given->flags};
    made->node.dol_Name = name;
    made->node.dol_Startup = MKBADDR(&made->startup);
    made->node.dol_StackSize = 600;
    made->node.dol_Priority = 10;
    return &made->node;
}

/* dos.library mounts these when it starts, and later ones at once. */
bool mount_device(struct DosList *device, bool starts_now);

BOOL AddBootNode(BYTE priority, UWORD flags, struct DosList *device, struct ConfigDev *config)
{
    if (EXPANSION->base.Flags & EBF_DOSFLAG)
        return mount_device(device, flags & ADNF_STARTPROC);
    struct BootNode *node = AllocMem(sizeof *node, MEMF_PUBLIC | MEMF_CLEAR);
    if (!node)
        return false;
    *node = (struct BootNode){{.ln_Type = config ? NT_BOOTNODE : 0, .ln_Pri = priority, .ln_Name = (char *)config},
                              flags, device};
    Forbid();
    Enqueue(&EXPANSION->base.MountList, &node->bn_Node);
    Permit();
    return true;
}

BOOL AddDosNode(BYTE priority, UWORD flags, struct DosList *device) { return AddBootNode(priority, flags, device, NULL); }

static bool start(void)
{
    new_list(&EXPANSION->base.eb_BoardList);
    new_list(&EXPANSION->base.MountList);
    InitSemaphore(&EXPANSION->binding_lock);
    ConfigChain((APTR)E_EXPANSIONBASE);
    return true;
}
LIBRARY(ExpansionBase, "expansion.library", 2, RTF_SINGLETASK, 110, struct Expansion, own_vectors, start)
