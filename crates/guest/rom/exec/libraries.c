/* Making libraries, devices and resources, and opening them. */
#include "exec.h"

struct Jump { UWORD opcode; CPTR code; };
enum { JMP = 0x4EF9 };

/* dos.library loads the modules that are on disk. */
bool load_module(const char *name, UBYTE type);

CALLBACK(a1, APTR, call_init, (APTR, d0), (BPTR, a0), (CPTR, a1), (APTR, d7))
CALLBACK(a0, LONG, call_vector, (CPTR, a0), (APTR, d7), (LONG, d0), (LONG, d1), (APTR, a1))

static LONG call_standard(APTR base, WORD offset, LONG d0, LONG d1, APTR a1)
{
    return call_vector(base + offset, base, d0, d1, a1);
}

void fill_jump_table(APTR base, UWORD bytes)
{
    for (struct Jump *jump = base; (APTR)--jump >= base - bytes;)
        *jump = (struct Jump){JMP, return_zero};
}

void set_vectors(APTR base, const struct Vector *vectors)
{
    for (; vectors->offset; vectors++)
        ((struct Jump *)(base + vectors->offset))->code = vectors->code;
}

/* The table has addresses, or words that count from `relative_to`. */
static CPTR function_at(CPTR table, int index, CPTR relative_to)
{
    if (!relative_to)
        return ((CPTR const *)table)[index];
    WORD distance = ((const WORD *)table)[index];
    return distance == -1 ? (CPTR)-1 : relative_to + distance;
}

ULONG MakeFunctions(APTR base, CPTR table, CPTR relative_to)
{
    struct Jump *jump = base;
    int count = 0;
    for (CPTR code; (code = function_at(table, count, relative_to)) != (CPTR)-1; count++)
        *--jump = (struct Jump){JMP, code};
    CacheClearU();
    return count * sizeof *jump;
}

static struct Library *allocate_base(UWORD table_bytes, UWORD base_bytes)
{
    table_bytes = (table_bytes + 3) & ~3;
    APTR memory = vector_AllocMem(table_bytes + base_bytes, MEMF_PUBLIC | MEMF_CLEAR);
    if (!memory)
        return NULL;
    struct Library *base = memory + table_bytes;
    base->lib_NegSize = table_bytes;
    base->lib_PosSize = base_bytes;
    return base;
}

struct Library *MakeLibrary(CPTR table, CPTR structure, APTR init, LONG base_bytes, BPTR segments)
{
    CPTR relative_to = *(const WORD *)table == -1 ? table : NULL;
    table += relative_to ? sizeof(WORD) : 0;
    int count = 0;
    while (function_at(table, count, relative_to) != (CPTR)-1)
        count++;
    struct Library *base = allocate_base(count * LIB_VECTSIZE, base_bytes);
    if (!base)
        return NULL;
    MakeFunctions(base, table, relative_to);
    if (structure)
        InitStruct(structure, base, 0);
    return init ? call_init(base, segments, init, SysBase) : base;
}

/* A command's bits are: where to (2), the size of an item (2), and one less than the count (4). */
void InitStruct(CPTR table, APTR memory, UWORD bytes)
{
    enum { COPY, REPEAT, BYTE_OFFSET, LONG_OFFSET };
    memset(memory, 0, bytes);
    UBYTE *to = memory;
    for (const UBYTE *from = table; *from; from += (ULONG)from & 1) {
        UBYTE kind = *from >> 6, size = 4 >> (*from >> 4 & 3), count = (*from & 15) + 1;
        if (kind == LONG_OFFSET)
            to = memory + (*(const ULONG *)from & 0xFFFFFF);
        else if (kind == BYTE_OFFSET)
            to = memory + from[1];
        from += kind == LONG_OFFSET ? 4 : kind == BYTE_OFFSET || size > 1 ? 2 : 1;
        to += size > 1 && (ULONG)to & 1;
        for (; count--; to += size) {
            memcpy(to, from, size);
            if (kind != REPEAT || !count)
                from += size;
        }
    }
}

void SumLibrary(struct Library *library)
{
    if (!(library->lib_Flags & LIBF_SUMUSED))
        return;
    UWORD sum = 0;
    for (const UWORD *word = (APTR)library - library->lib_NegSize; (CPTR)word < (CPTR)library; word++)
        sum += *word;
    library->lib_Sum = (ULONG)sum << 16;
    library->lib_Flags &= ~LIBF_CHANGED;
}

APTR SetFunction(struct Library *library, WORD offset, CPTR code)
{
    struct Jump *jump = (APTR)library + offset;
    disable();
    CPTR old = jump->code;
    *jump = (struct Jump){JMP, code};
    CacheClearU();
    enable();
    SumLibrary(library);
    return (APTR)old;
}

static struct List *list_for(UBYTE type)
{
    return type == NT_LIBRARY ? &SysBase->LibList : type == NT_DEVICE ? &SysBase->DeviceList : &SysBase->ResourceList;
}

static void add_base(APTR base, UBYTE type)
{
    ((struct Node *)base)->ln_Type = type;
    CacheClearU();
    add_named_node(list_for(type), base);
}

void AddLibrary(struct Library *library) { SumLibrary(library), add_base(library, NT_LIBRARY); }
void AddDevice(APTR device) { add_base(device, NT_DEVICE); }
void AddResource(APTR resource) { add_named_node(&SysBase->ResourceList, resource); }
void RemResource(APTR resource) { remove_shared_node(resource); }
APTR OpenResource(const char *name) { return find_shared_node(&SysBase->ResourceList, name); }

APTR InitResident(const struct Resident *tag, BPTR segments)
{
    if (!(tag->rt_Flags & RTF_AUTOINIT))
        return tag->rt_Init ? call_init(NULL, segments, tag->rt_Init, SysBase) : NULL;
    const struct { ULONG base_bytes; CPTR functions, structure, init; } *plan = tag->rt_Init;
    struct Library *base = MakeLibrary(plan->functions, NULL, NULL, plan->base_bytes, 0);
    if (!base)
        return NULL;
    base->lib_Node.ln_Type = tag->rt_Type;
    base->lib_Node.ln_Name = tag->rt_Name;
    base->lib_Flags = LIBF_SUMUSED | LIBF_CHANGED;
    base->lib_Version = tag->rt_Version;
    base->lib_IdString = tag->rt_IdString;
    if (plan->structure)
        InitStruct(plan->structure, base, 0);
    if (plan->init && !(base = call_init(base, segments, plan->init, SysBase)))
        return NULL;
    if (tag->rt_Type == NT_LIBRARY)
        vector_AddLibrary(base);
    else if (tag->rt_Type == NT_DEVICE)
        vector_AddDevice(base);
    else if (tag->rt_Type == NT_RESOURCE)
        vector_AddResource(base);
    return base;
}

static struct Library *find_started(const char *name, UBYTE type)
{
    struct Node *exact = FindName(list_for(type), name);
    if (exact)
        return (struct Library *)exact;
    FOR_EACH_NODE(struct Library, base, list_for(type))
        if (base->lib_Node.ln_Name && !compare_caseless(base->lib_Node.ln_Name, name))
            return base;
    return NULL;
}

/* Looks among those that have started, then in the ROM, and then on disk. */
static struct Library *find_or_start(const char *path, UBYTE type)
{
    const char *name = file_part(path);
    struct Library *base = find_started(name, type);
    if (base)
        return base;
    const struct Resident *tag = FindResident(name);
    if (tag && tag->rt_Type == type && tag->rt_Flags & RTF_ON_DEMAND)
        InitResident(tag, 0);
    else if (ROM->DOSBase)
        load_module(path, type);
    return find_started(name, type);
}

struct Library *OpenLibrary(const char *name, WORD version)
{
    if (!name)
        return NULL;
    forbid();
    struct Library *base = find_or_start(name, NT_LIBRARY);
    base = base && (WORD)base->lib_Version >= version ? (APTR)call_standard(base, LIB_OPEN, version, 0, NULL) : NULL;
    permit();
    return base;
}

struct Library *OldOpenLibrary(const char *name) { return vector_OpenLibrary(name, 0); }

/* A module that has gone gives its segments back. */
static void call_and_unload(APTR base, WORD offset, APTR request)
{
    forbid();
    BPTR segments = call_standard(base, offset, 0, 0, request);
    if (segments && ROM->DOSBase && TypeOfMem(BADDR(segments)))
        UnLoadSeg(segments);
    permit();
}

void CloseLibrary(struct Library *library)
{
    if (library)
        call_and_unload(library, LIB_CLOSE, library);
}

void RemLibrary(struct Library *library) { call_and_unload(library, LIB_EXPUNGE, library); }
void RemDevice(APTR device) { RemLibrary(device); }

void expunge_unused(void)
{
    for (int type = NT_DEVICE; type <= NT_LIBRARY; type += NT_LIBRARY - NT_DEVICE)
        FOR_EACH_NODE(struct Library, base, list_for(type))
            if (!base->lib_OpenCnt)
                RemLibrary(base);
}

LONG OpenDevice(const char *name, LONG unit, struct IORequest *request, LONG flags)
{
    forbid();
    struct Library *device = request->io_Device = find_or_start(name, NT_DEVICE);
    request->io_Error = device ? 0 : IOERR_OPENFAIL;
    if (device)
        call_standard(device, LIB_OPEN, unit, flags, request);
    if (request->io_Error)
        request->io_Device = NULL;
    permit();
    return request->io_Error;
}

void CloseDevice(struct IORequest *request)
{
    if (request->io_Device && request->io_Device != (APTR)-1)
        call_and_unload(request->io_Device, LIB_CLOSE, request);
}

/* The ROM's own modules, which never go away. */

static struct Library *open_module(struct Library *base)
{
    base->lib_OpenCnt++;
    return base;
}

static BPTR close_module(struct Library *base)
{
    base->lib_OpenCnt -= base->lib_OpenCnt > 0;
    return 0;
}
ENTRY(APTR, open_module_entry, open_module, a6)
ENTRY(BPTR, close_module_entry, close_module, a6)
const struct Vector library_vectors[] = {{LIB_OPEN, open_module_entry}, {LIB_CLOSE, close_module_entry}, {0}};
const struct Vector no_vectors[] = {{0}};

LONG open_module_unit(struct Library *base, struct IORequest *request, ULONG unit, ULONG flags,
                      LONG (*open_unit)(struct IORequest *, ULONG, ULONG))
{
    request->io_Device = base;
    request->io_Message.mn_Node.ln_Type = NT_REPLYMSG;
    request->io_Error = open_unit(request, unit, flags);
    base->lib_OpenCnt += !request->io_Error;
    return request->io_Error;
}

struct Library *start_module(const struct Module *module)
{
    const struct Resident *tag = module->tag;
    WORD lowest = tag->rt_Type == NT_DEVICE ? DEV_ABORTIO : LIB_EXTFUNC;
    for (const struct Vector *vector = module->own; vector->offset; vector++)
        lowest = min(lowest, vector->offset);
    struct Library *base = allocate_base(-lowest, module->base_bytes), **slot = (APTR)SysBase + module->slot;
    if (!base)
        return NULL;
    fill_jump_table(base, -lowest);
    set_vectors(base, module->standard);
    set_vectors(base, module->own);
    base->lib_Node.ln_Name = tag->rt_Name;
    base->lib_Version = tag->rt_Version;
    base->lib_Revision = module->revision;
    base->lib_IdString = tag->rt_IdString;
    /* Programs find graphics.library two links from ExecBase, so utility.library must not come between. */
    base->lib_Node.ln_Pri = module->slot == BASE_SLOT(UtilityBase) ? -1 : 0;
    *slot = base;
    add_base(base, tag->rt_Type);
    if (!module->start || module->start())
        return base;
    remove_shared_node(&base->lib_Node);
    FreeMem((APTR)base - base->lib_NegSize, base->lib_NegSize + base->lib_PosSize);
    return *slot = NULL;
}
