/* Assign: lists, makes, extends and removes logical names. */
#include "command.h"

const char name[] = "Assign", template[] = "NAME,TARGET/M,LIST/S,EXISTS/S,REMOVE/S,DEFER/S,PATH/S,ADD/S";
enum { NAME, TARGETS, LIST, EXISTS, REMOVE, DEFER, PATH, ADD };

static void collect(struct DosList *entry, const char *text, void *names)
{
    add_name(names, entry->dol_Type, (LONG)entry, text);
}

/* Prints the entries of this name, or all, and returns how many there were. */
static int list(const char *wanted)
{
    struct Names names = {0};
    int found = 0;
    visit_dos_list(collect, &names);
    for (int i = 0; i < names.count; i++) {
        const struct Name *entry = names.at[i];
        char path[PATH_BYTES];
        if (wanted && compare_caseless(wanted, entry->text))
            continue;
        bool located = entry->rank == DLT_DIRECTORY && name_of_lock(((struct DosList *)entry->value)->dol_Lock, path, sizeof path);
        print("%-16s %s\n", entry->text, located ? path : entry->rank == DLT_DEVICE ? "[Device]" : entry->rank == DLT_VOLUME ? "[Volume]" : "[Deferred]");
        found++;
    }
    clear_names(&names);
    return found;
}

/* Kickstart 1.3 has no call for this, so the device list is changed directly. A lock of 0 removes. */
static bool assign_directly(const char *label, BPTR lock)
{
    struct DosInfo *info = BADDR(DOSBase->dl_Root->rn_Info);
    struct DosList *fresh = lock ? allocate(sizeof *fresh) : NULL, *old = NULL;
    UBYTE *counted = lock ? allocate(strlen(label) + 2) : NULL;
    if (lock && (!fresh || !counted))
        return false;
    Forbid();
    for (BPTR *link = &info->di_DevInfo; *link && !old; link = &((struct DosList *)BADDR(*link))->dol_Next) {
        struct DosList *entry = BADDR(*link);
        const char *other = BADDR(entry->dol_Name);
        if (entry->dol_Type == DLT_DIRECTORY && *other == strlen(label) && starts_caseless(other + 1, label)) {
            *link = (old = entry)->dol_Next;
            break;
        }
    }
    if (lock) {
        memcpy(counted + 1, label, counted[0] = strlen(label));
        *fresh = (struct DosList){info->di_DevInfo, DLT_DIRECTORY, ((struct FileLock *)BADDR(lock))->fl_Task, lock, .dol_Name = MKBADDR(counted)};
        info->di_DevInfo = MKBADDR(fresh);
    }
    Permit();
    if (old)
        UnLock(old->dol_Lock);
    return true;
}

static bool assign(const char *label, BPTR lock, bool add)
{
    if (!has_version(DOSBase, KICKSTART_2))
        return add ? (set_error(ERROR_NOT_IMPLEMENTED), false) : assign_directly(label, lock);
    return (add && AssignAdd(label, lock)) || AssignLock(label, lock);
}

int run(const char *values[])
{
    const char **targets = (const char **)values[TARGETS];
    char label[32];
    if (!values[NAME] || values[EXISTS])
        return list(values[NAME]) ? RETURN_OK : RETURN_WARN;
    if (!matches("?#?:", values[NAME]) || !copy_text(label, values[NAME], sizeof label))
        return fail_with(ERROR_INVALID_COMPONENT_NAME, values[NAME]);
    label[strlen(label) - 1] = 0;
    if (!targets || values[REMOVE])
        return assign(label, 0, false) ? RETURN_OK : complain(values[NAME]);
    if ((values[DEFER] || values[PATH]) && has_version(DOSBase, KICKSTART_2))
        return (values[DEFER] ? AssignLate(label, *targets) : AssignPath(label, *targets)) ? RETURN_OK : complain(values[NAME]);
    for (int i = 0; targets[i]; i++) {
        BPTR lock = Lock(targets[i], SHARED_LOCK);
        if (!lock)
            return complain(targets[i]);
        if (!assign(label, lock, i || values[ADD])) {
            complain(values[NAME]);
            UnLock(lock);
            return RETURN_ERROR;
        }
    }
    return RETURN_OK;
}
