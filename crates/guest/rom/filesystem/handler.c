/* The file system's process. When it has been idle for a second, it finishes writing and stops the motor. */
#include "amiga/input.h"
#include "filesystem.h"

enum { SIGF_DISK_CHANGE = SIGBREAKF_CTRL_F, IDLE_MICROS = 500000 };

struct Handler { Fs fs; struct IOExtTD drive; struct IOStdReq watch; struct Interrupt on_change; struct timerequest timer; };

static void note_change(struct Task *task) { Signal(task, SIGF_DISK_CHANGE); }
ENTRY(void, change_interrupt, note_change, a1)

static void announce(bool is_inserted)
{
    struct IOStdReq *input = open_device("input.device", 0, sizeof *input);
    struct InputEvent event = {.ie_Class = is_inserted ? IECLASS_DISKINSERTED : IECLASS_DISKREMOVED};
    if (!input)
        return;
    input->io.io_Command = IND_WRITEEVENT;
    input->io_Data = &event;
    input->io_Length = sizeof event;
    DoIO(&input->io);
    close_device(input);
}

static bool open_drive(struct Handler *handler, const struct FileSysStartupMsg *startup)
{
    Fs *fs = &handler->fs;
    char name[64];
    from_bstr(name, startup->fssm_Device, sizeof name);
    fs->geometry = BADDR(startup->fssm_Environ);
    handler->drive.iotd_Req.io.io_Message.mn_ReplyPort = &fs->replies;
    if (fs->geometry->de_SizeBlock != BLOCK_LONGS || OpenDevice(name, startup->fssm_Unit, &handler->drive.iotd_Req.io, startup->fssm_Flags))
        return false;
    fs->drive = &handler->drive;
    add_buffers(fs, 0);
    handler->on_change = (struct Interrupt){{.ln_Type = NT_INTERRUPT}, SysBase->ThisTask, change_interrupt};
    handler->watch = handler->drive.iotd_Req;
    handler->watch.io.io_Command = TD_ADDCHANGEINT;
    handler->watch.io_Data = &handler->on_change;
    handler->watch.io_Length = sizeof handler->on_change;
    SendIO(&handler->watch.io);
    return true;
}

static void serve_forever(struct Handler *handler)
{
    Fs *fs = &handler->fs;
    struct MsgPort *port = &this_process()->pr_MsgPort;
    bool is_timing = false, was_busy = false;
    for (ULONG signals = 0;; signals = Wait(SIGF_DOS | SIGF_DISK_CHANGE | 1ul << fs->replies.mp_SigBit)) {
        if (signals & SIGF_DISK_CHANGE && !fs->inhibitions) {
            look_at_disk(fs);
            announce(fs->disk_type != ID_NO_DISK_PRESENT);
        }
        collect_notices(fs);
        for (struct Message *message; (message = GetMsg(port)); was_busy = true)
            answer_packet(fs, (APTR)message->mn_Node.ln_Name);
        if (is_timing && CheckIO(&handler->timer.tr_node)) {
            WaitIO(&handler->timer.tr_node);
            if (!was_busy) {
                commit(fs);
                fs->error = 0;
                if (!fs->inhibitions)
                    command_drive(fs, TD_MOTOR, NULL, 0, 0);
                fs->is_motor_on = false;
            }
            is_timing = was_busy = false;
        }
        if (!is_timing && (fs->is_motor_on || fs->is_changed)) {
            handler->timer.tr_time = (struct timeval){0, IDLE_MICROS};
            SendIO(&handler->timer.tr_node);
            is_timing = true;
        }
    }
}

static void run_handler(bool has_drive)
{
    struct DosPacket *startup = WaitPkt();
    struct Handler *handler = allocate(sizeof *handler);
    if (!handler)
        return ReplyPkt(startup, DOSFALSE, ERROR_NO_FREE_STORE);
    Fs *fs = &handler->fs;
    fs->device = BADDR(startup->dp_Arg3);
    new_list(&fs->buffers);
    new_list(&fs->watchers);
    init_port(&fs->replies, SysBase->ThisTask, AllocSignal(-1));
    init_port(&fs->notices, SysBase->ThisTask, SIGB_DOS);
    handler->timer = *DOS->base.dl_TimeReq;
    handler->timer.tr_node.io_Message.mn_ReplyPort = &fs->replies;
    handler->timer.tr_node.io_Command = TR_ADDREQUEST;
    if (has_drive && !(startup->dp_Arg2 && open_drive(handler, BADDR(startup->dp_Arg2))))
        return release(handler), ReplyPkt(startup, DOSFALSE, ERROR_DEVICE_NOT_MOUNTED);
    fs->device->dol_Task = &this_process()->pr_MsgPort;
    look_at_disk(fs);
    ReplyPkt(startup, DOSTRUE, 0);
    serve_forever(handler);
}

static void run_file_system(void) { run_handler(true); }
static void run_ram_disk(void) { run_handler(false); }
SEGMENT(file_system_segment, run_file_system)
SEGMENT(ram_disk_segment, run_ram_disk)
