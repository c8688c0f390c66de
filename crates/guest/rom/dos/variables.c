/* Variables and aliases: a process's own, and the global ones, which are files in ENV:. */
#include "dos.h"

static void free_variable(struct LocalVar *variable)
{
    Remove(&variable->lv_Node);
    release(variable);
}

/* The list is in the order of the names. */
static bool add_variable(struct Process *process, const char *name, const char *value, LONG length, LONG flags)
{
    struct LocalVar *variable = allocate(sizeof *variable + length + strlen(name) + 2);
    if (!variable)
        return fail(ERROR_NO_FREE_STORE);
    variable->lv_Value = memcpy(variable + 1, value, variable->lv_Len = length);
    variable->lv_Node.ln_Name = memcpy(variable->lv_Value + length + 1, name, strlen(name));
    variable->lv_Node.ln_Type = flags;
    variable->lv_Flags = flags & (GVF_BINARY_VAR | GVF_DONT_NULL_TERM);
    struct Node *before = NULL;
    FOR_EACH_NODE(struct Node, other, &process->pr_LocalVars)
        if (compare_caseless(other->ln_Name, name) < 0)
            before = other;
    Insert((APTR)&process->pr_LocalVars, &variable->lv_Node, before);
    return true;
}

bool copy_variables(struct Process *to, struct Process *from)
{
    FOR_EACH_NODE(struct LocalVar, variable, &from->pr_LocalVars)
        if (!add_variable(to, variable->lv_Node.ln_Name, variable->lv_Value, variable->lv_Len, variable->lv_Node.ln_Type | variable->lv_Flags))
            return false;
    return true;
}

void free_variables(struct Process *process)
{
    while (!is_list_empty(&process->pr_LocalVars))
        free_variable((APTR)process->pr_LocalVars.mlh_Head);
}

struct LocalVar *FindVar(const char *name, LONG type)
{
    if (is_process())
        FOR_EACH_NODE(struct LocalVar, variable, &this_process()->pr_LocalVars)
            if (variable->lv_Node.ln_Type == (UBYTE)type && !compare_caseless(variable->lv_Node.ln_Name, name))
                return variable;
    return (APTR)fail(ERROR_OBJECT_NOT_FOUND);
}

static LONG set_global(const char *drawer, const char *name, const char *value, LONG length)
{
    char path[MAX_PATH];
    format(path, sizeof path, "%s%s", drawer, name);
    if (!value)
        return DeleteFile(path);
    for (char *slash = path; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = 0;
        UnLock(CreateDir(path));
    }
    BPTR file = Open(path, MODE_NEWFILE);
    bool is_written = file && Write(file, value, length) == length;
    return Close(file) && is_written ? DOSTRUE : DOSFALSE;
}

LONG SetVar(const char *name, const char *value, LONG length, LONG flags)
{
    if (value && length == -1)
        length = strlen(value);
    if (!(flags & GVF_GLOBAL_ONLY)) {
        struct LocalVar *old = FindVar(name, flags);
        if (value && !add_variable(this_process(), name, value, length, flags))
            return DOSFALSE;
        if (old)
            free_variable(old);
        if (old || value || flags & GVF_LOCAL_ONLY)
            return old || value ? DOSTRUE : DOSFALSE;
    }
    if ((UBYTE)flags != LV_VAR)
        return fail(ERROR_OBJECT_NOT_FOUND);
    if (flags & GVF_SAVE_VAR)
        set_global("ENVARC:", name, value, length);
    return set_global("ENV:", name, value, length);
}

LONG DeleteVar(const char *name, LONG flags) { return SetVar(name, NULL, 0, flags); }

/* Gives the whole length, or -1. */
static LONG read_global(const char *name, char *buffer, LONG size)
{
    char path[MAX_PATH];
    format(path, sizeof path, "ENV:%s", name);
    BPTR file = Open(path, MODE_OLDFILE);
    LONG length = file && Read(file, buffer, size) >= 0 && Seek(file, 0, OFFSET_END) >= 0 ? Seek(file, 0, OFFSET_CURRENT) : -1;
    Close(file);
    return length;
}

LONG GetVar(const char *name, char *buffer, LONG size, LONG flags)
{
    if (size <= 0)
        return fail(ERROR_BAD_NUMBER) - 1;
    struct LocalVar *local = flags & GVF_GLOBAL_ONLY ? NULL : FindVar(name, flags);
    bool is_terminated = (flags & (GVF_BINARY_VAR | GVF_DONT_NULL_TERM)) != (GVF_BINARY_VAR | GVF_DONT_NULL_TERM);
    LONG room = size - is_terminated;
    LONG whole = local ? local->lv_Len : flags & GVF_LOCAL_ONLY || (UBYTE)flags != LV_VAR ? -1 : read_global(name, buffer, room);
    if (whole < 0)
        return fail(ERROR_OBJECT_NOT_FOUND) - 1;
    LONG length = min(whole, room);
    if (local)
        memcpy(buffer, local->lv_Value, length);
    for (LONG i = 0; i < length && !(flags & GVF_BINARY_VAR); i++)
        if (buffer[i] == '\n' || !buffer[i])
            length = i;
    if (is_terminated)
        buffer[length] = 0;
    SetIoErr(whole);
    return length;
}
