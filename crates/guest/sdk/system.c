/* What later Kickstarts have built in, made from the calls of Kickstart 1.3. */
#include "support.h"

#ifndef IN_ROM
struct ExecBase *SysBase;
struct DosLibrary *DOSBase;
struct GfxBase *GfxBase;
struct IntuitionBase *IntuitionBase;
struct Library *IconBase, *UtilityBase, *TimerBase, *LayersBase, *GadToolsBase, *WorkbenchBase;
#endif

void print(const char *pattern, ...)
{
    char line[320];
    va_list values;
    va_start(values, pattern);
    int length = format_list(line, sizeof line, pattern, values);
    va_end(values);
    BPTR output = Output();
    if (output)
        Write(output, line, length);
}

void *allocate(ULONG bytes)
{
    ULONG total = bytes + sizeof total;
    ULONG *memory = (LONG)total > 0 && total > bytes ? AllocMem(total, MEMF_PUBLIC | MEMF_CLEAR) : NULL;
    if (!memory)
        return NULL;
    *memory = total;
    return memory + 1;
}

void release(void *memory)
{
    if (memory)
        FreeMem((ULONG *)memory - 1, ((ULONG *)memory)[-1]);
}

void new_list(void *list)
{
    struct MinList *empty = list;
    empty->mlh_Head = (struct MinNode *)&empty->mlh_Tail;
    empty->mlh_Tail = NULL;
    empty->mlh_TailPred = list;
}

struct MsgPort *create_port(void)
{
    struct MsgPort *port = allocate(sizeof *port);
    BYTE signal = port ? AllocSignal(-1) : -1;
    if (signal < 0) {
        release(port);
        return NULL;
    }
    port->mp_Node.ln_Type = NT_MSGPORT;
    port->mp_SigBit = signal;
    port->mp_SigTask = SysBase->ThisTask;
    new_list(&port->mp_MsgList);
    return port;
}

void delete_port(struct MsgPort *port)
{
    if (port)
        FreeSignal(port->mp_SigBit);
    release(port);
}

void *open_device(const char *name, LONG unit, ULONG bytes)
{
    struct MsgPort *port = create_port();
    struct IORequest *request = allocate(bytes);
    if (port && request) {
        request->io_Message.mn_Node.ln_Type = NT_REPLYMSG;
        request->io_Message.mn_ReplyPort = port;
        request->io_Message.mn_Length = bytes;
        if (!(BYTE)OpenDevice(name, unit, request, 0))
            return request;
    }
    release(request);
    delete_port(port);
    return NULL;
}

void close_device(void *request)
{
    if (!request)
        return;
    CloseDevice(request);
    delete_port(((struct Message *)request)->mn_ReplyPort);
    release(request);
}

char *read_file(const char *path, LONG *size)
{
    BPTR file = Open(path, MODE_OLDFILE);
    if (!file)
        return NULL;
    Seek(file, 0, OFFSET_END);
    *size = Seek(file, 0, OFFSET_BEGINNING);
    char *data = *size < 0 ? NULL : allocate(*size + 1);
    LONG error = *size >= 0 && !data ? ERROR_NO_FREE_STORE : IoErr();
    if (data && Read(file, data, *size) != *size) {
        error = IoErr();
        release(data);
        data = NULL;
    }
    Close(file);
    set_error(error);
    return data;
}

const char *file_part(const char *path)
{
    const char *part = path + strlen(path);
    while (part > path && part[-1] != '/' && part[-1] != ':')
        part--;
    return part;
}

bool add_part(char *path, const char *name, size_t size)
{
    if (strchr(name, ':'))
        *path = 0;
    return (!*file_part(path) || append_text(path, "/", size)) && append_text(path, name, size);
}

const struct TagItem *next_tag(const struct TagItem **list)
{
    while (*list) {
        const struct TagItem *item = (*list)++;
        switch (item->ti_Tag) {
        case TAG_DONE: *list = NULL; break;
        case TAG_IGNORE: break;
        case TAG_MORE: *list = (struct TagItem *)item->ti_Data; break;
        case TAG_SKIP: *list += item->ti_Data; break;
        default: return item;
        }
    }
    return NULL;
}

ULONG tag_data(const struct TagItem *list, ULONG tag, ULONG otherwise)
{
    for (const struct TagItem *item; (item = next_tag(&list));)
        if (item->ti_Tag == tag)
            return item->ti_Data;
    return otherwise;
}

__asm__(".section .text.call_hook, \"ax\"\n"
        ".globl call_hook\n"
        "call_hook: movem.l %a2-%a3, -(%sp)\n"
        "movem.l 12(%sp), %a0/%a2\n"
        "move.l 20(%sp), %a1\n"
        "move.l 8(%a0), %a3\n" /* h_Entry */
        "jsr (%a3)\n"
        "movem.l (%sp)+, %a2-%a3\n"
        "rts\n"
        ".text");
