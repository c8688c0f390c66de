/* Booting. The devices of expansion's MountList are tried in order, over and over, until one boots.
 * That one is first in the list when dos.library starts. */
#include "amiga/expansion.h"
#include "amiga/graphics.h"
#include "amiga/trackdisk.h"
#include "exec/plain_screen.h"

enum { BOOT_BLOCK_BYTES = 1024, BOOT_CODE = 12, RETRY_MICROS = 100000 };
extern const UBYTE chosen_look;
struct PlainScreen *show_boot_screen(void);
void hide_boot_screen(struct PlainScreen *screen);

struct Strap {
    struct MsgPort port;
    struct IOExtTD request;
    struct PlainScreen *screen;
    /* The count of changes at which each drive's disk was last tried. */
    ULONG tried[NUMUNITS];
};

static void add_floppies(struct Strap *strap)
{
    static const char names[][4] = {"DF0", "DF1", "DF2", "DF3"};
    for (int unit = 0; unit < NUMUNITS; unit++) {
        if (OpenDevice(TD_NAME, unit, &strap->request.iotd_Req.io, 0))
            continue;
        CloseDevice(&strap->request.iotd_Req.io);
        LONG priority = unit ? -10 * unit : 5;
        struct { const char *name, *device; ULONG unit, flags; struct DosEnvec geometry; } parameters = {
            names[unit], TD_NAME, unit, 0,
            {DE_BOOTBLOCKS, TD_SECTOR / 4, 0, 2, 1, NUMSECS, 2, 0, 0, 0, 79, 5, MEMF_PUBLIC, 0x200000, 0x7FFFFFFE,
             priority, ID_DOS_DISK, .de_BootBlocks = 2}};
        struct DosList *device = MakeDosNode(&parameters);
        if (device)
            AddBootNode(priority, ADNF_STARTPROC, device, NULL);
    }
}

static bool is_bootable(const ULONG *block)
{
    ULONG sum = 0;
    for (int i = 0; i < BOOT_BLOCK_BYTES / 4; i++)
        sum += block[i], sum += sum < block[i];
    return (block[0] & ~0xFF) == ID_DOS_DISK && sum == ~0ul;
}

/* A disk that was formatted after Kickstart 1.3 has a later file system, or a boot block that opens
 * expansion.library. */
static bool is_from_the_first_years(const ULONG *block)
{
    for (const char *text = (const char *)block; text < (const char *)block + 128; text++)
        if (starts_caseless(text, "expansion.library"))
            return false;
    return block[0] == ID_DOS_DISK && !(SysBase->AttnFlags & AFF_68020);
}

static void prepare_to_boot(struct Strap *strap, struct BootNode *node, enum Look look)
{
    hide_boot_screen(strap->screen);
    strap->screen = NULL;
    ROM->look = *(const volatile UBYTE *)&chosen_look ?: look;
    Remove(&node->bn_Node);
    AddHead(&ROM->ExpansionBase->MountList, &node->bn_Node);
}

/* A boot block gets the open request in A1, and gives an error in D0 and the code that is to go on in A0. */
static APTR run_boot_block(APTR block, struct IOStdReq *request)
{
    register APTR a0 __asm__("a0") = block, a1 __asm__("a1") = request;
    __asm__ volatile("movem.l %%d2-%%d7/%%a2-%%a6, -(%%sp)\n\tmove.l 4.w, %%a6\n\tmove.l %%a0, %%a4\n\tmoveq #0, %%d0\n\t"
                     "jsr %c2(%%a4)\n\tmovem.l (%%sp)+, %%d2-%%d7/%%a2-%%a6\n\t"
                     "tst.l %%d0\n\tbeq.s 1f\n\tsub.l %%a0, %%a0\n1:"
                     : "+a"(a0), "+a"(a1) : "n"(BOOT_CODE) : "d0", "d1", "cc", "memory");
    return a0;
}

static LONG command(struct IOStdReq *request, UWORD command, APTR data, ULONG length)
{
    request->io.io_Command = command;
    request->io_Data = data;
    request->io_Length = length;
    request->io_Offset = 0;
    return DoIO(&request->io);
}

static APTR try_boot_block(struct Strap *strap, struct BootNode *node, const struct FileSysStartupMsg *startup)
{
    struct IOStdReq *request = &strap->request.iotd_Req;
    APTR code = NULL;
    if (OpenDevice((char *)BADDR(startup->fssm_Device) + 1, startup->fssm_Unit, &request->io, startup->fssm_Flags))
        return NULL;
    ULONG *tried = &strap->tried[startup->fssm_Unit % NUMUNITS], *block;
    command(request, TD_CHANGENUM, NULL, 0);
    if (request->io_Actual != *tried && (block = AllocMem(BOOT_BLOCK_BYTES, MEMF_CHIP))) {
        *tried = request->io_Actual;
        if (!command(request, CMD_READ, block, BOOT_BLOCK_BYTES) && is_bootable(block)) {
            prepare_to_boot(strap, node, is_from_the_first_years(block) ? LOOK_1_3 : LOOK_3_1);
            CacheClearU();
            if (!(code = run_boot_block(block, request)))
                Alert(AN_BootError);
        }
        if (!code)
            command(request, TD_MOTOR, NULL, 0);
        FreeMem(block, BOOT_BLOCK_BYTES);
    }
    CloseDevice(&request->io);
    return code;
}

CALLBACK(a0, void, call_boot_code, (APTR, a0), (APTR, a2), (APTR, a3), (APTR, d7))

/* It comes back only if the device does not boot. */
static void try_device(struct Strap *strap, struct BootNode *node)
{
    struct ConfigDev *config = node->bn_Node.ln_Type == NT_BOOTNODE ? (APTR)node->bn_Node.ln_Name : NULL;
    struct DiagArea *rom = config ? config->cd_Rom.er_DiagCopy : NULL;
    if (rom && rom->da_BootPoint) {
        prepare_to_boot(strap, node, LOOK_3_1);
        ROM->boots_from_board = true;
        return call_boot_code((APTR)rom + rom->da_BootPoint, rom, config, SysBase);
    }
    const struct FileSysStartupMsg *startup = BADDR(node->bn_DeviceNode->dol_Startup);
    const struct DosEnvec *geometry = startup ? BADDR(startup->fssm_Environ) : NULL;
    APTR code = geometry && geometry->de_BootBlocks ? try_boot_block(strap, node, startup) : NULL;
    if (code)
        call_boot_code(code, NULL, NULL, SysBase);
}

static APTR boot(void)
{
    struct Strap strap = {.request.iotd_Req.io.io_Message.mn_ReplyPort = &strap.port};
    init_port(&strap.port, SysBase->ThisTask, AllocSignal(-1));
    add_floppies(&strap);
    for (;;) {
        FOR_EACH_NODE(struct BootNode, node, &ROM->ExpansionBase->MountList)
            if (node->bn_Node.ln_Pri > -128)
                try_device(&strap, node);
        strap.screen = strap.screen ?: show_boot_screen();
        sleep_micros(RETRY_MICROS);
    }
    return NULL;
}
RESIDENT(strap, "strap", NT_UNKNOWN, 1, RTF_COLDSTART, -60, boot)
