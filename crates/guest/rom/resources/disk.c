/* disk.resource: one user at a time has the floppy controller and its three interrupts. */
#define IMPLEMENTS_DiskBase OWN
#include "amiga/trackdisk.h"
#include "resources.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/disk.h"
#include "vectors.h"

#define DISK ((struct DiscResource *)ROM->DiskBase)

BOOL AllocUnit(LONG unit)
{
    if ((ULONG)unit >= NUMUNITS)
        return false;
    Disable();
    bool was_free = !(DISK->dr_Flags & DRF_ALLOC0 << unit);
    DISK->dr_Flags |= DRF_ALLOC0 << unit;
    Enable();
    return was_free;
}

void FreeUnit(LONG unit) { DISK->dr_Flags &= ~(DRF_ALLOC0 << (unit & (NUMUNITS - 1))); }

/* It gives the last user, or NULL and a place in the queue. */
struct DiscResourceUnit *GetUnit(struct DiscResourceUnit *user)
{
    struct DiscResource *disk = DISK;
    struct DiscResourceUnit *last = NULL;
    Disable();
    if (disk->dr_Flags & DRF_ACTIVE) {
        user->dru_Message.mn_Node.ln_Type = NT_MESSAGE;
        AddTail(&disk->dr_Waiting, &user->dru_Message.mn_Node);
    } else {
        last = disk->dr_Current ?: user;
        disk->dr_Flags |= DRF_ACTIVE;
        disk->dr_Current = user;
        disk->dr_CurrTask = SysBase->ThisTask;
    }
    Enable();
    return last;
}

void GiveUnit(void)
{
    struct DiscResource *disk = DISK;
    Disable();
    disk->dr_Flags &= ~DRF_ACTIVE;
    for (struct Node *waiting; (waiting = RemHead(&disk->dr_Waiting));)
        ReplyMsg((struct Message *)waiting);
    Enable();
}

ULONG GetUnitID(LONG unit) { return (ULONG)unit < NUMUNITS ? DISK->dr_UnitID[unit] : DRT_EMPTY; }

/* Once its motor has been switched on and off, a drive gives a bit of its identity each time that it
 * is selected. The internal drive may give none. */
ULONG ReadUnitID(LONG unit)
{
    UBYTE select = CIAF_DSKSEL0 << (unit &= NUMUNITS - 1);
    ULONG id = 0;
    ciab.ciaprb = (UBYTE)~CIAF_DSKMOTOR;
    ciab.ciaprb = ~(CIAF_DSKMOTOR | select);
    ciab.ciaprb = 0xFF;
    ciab.ciaprb = ~select;
    for (int bit = 0; bit < 32; bit++) {
        ciab.ciaprb = 0xFF;
        ciab.ciaprb = ~select;
        id = id << 1 | !!(ciaa.ciapra & CIAF_DSKRDY);
    }
    ciab.ciaprb = 0xFF;
    return DISK->dr_UnitID[unit] = !unit && id == DRT_EMPTY ? DRT_AMIGA : id;
}

CALLBACK(a5, void, call_user, (APTR, a1), (APTR, a5), (APTR, d7), (volatile void *, a0))

/* `own` is one of the resource's three interrupts, which are in the same order as a user's. */
static void pass_on(struct Interrupt *own)
{
    struct DiscResource *disk = DISK;
    int index = own - &disk->dr_DiscBlock;
    custom.intreq = index == 0 ? INTF_DSKBLK : index == 1 ? INTF_DSKSYNC : 0;
    struct Interrupt *users = &disk->dr_Current->dru_DiscBlock + index;
    if (disk->dr_Flags & DRF_ACTIVE && users->is_Code)
        call_user(users->is_Data, users->is_Code, SysBase, &custom);
}
ENTRY(void, disk_interrupt, pass_on, a1)

static bool start(void)
{
    struct DiscResource *disk = DISK;
    disk->dr_SysLib = &SysBase->LibNode;
    disk->dr_CiaResource = ROM->CiaBBase;
    new_list(&disk->dr_Waiting);
    for (struct Interrupt *each = &disk->dr_DiscBlock; each <= &disk->dr_Index; each++)
        *each = (struct Interrupt){{.ln_Type = NT_INTERRUPT, .ln_Name = DISKNAME}, each, disk_interrupt};
    SetIntVector(INTB_DSKBLK, &disk->dr_DiscBlock);
    SetIntVector(INTB_DSKSYNC, &disk->dr_DiscSync);
    AddICRVector(ROM->CiaBBase, CIAICRB_FLG, &disk->dr_Index);
    AbleICR(ROM->CiaBBase, CIAICRF_FLG);
    custom.dsklen = DSKDMAOFF;
    custom.dmacon = DMAF_SETCLR | DMAF_DISK;
    for (int unit = 0; unit < NUMUNITS; unit++)
        ReadUnitID(unit);
    return true;
}
RESOURCE(DiskBase, DISKNAME, 1, RTF_COLDSTART, 70, struct DiscResource, own_vectors, start)
