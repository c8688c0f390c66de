/* The commands for devices, memory and time, for a disk that does not bring its own. */
#include "shell.h"

static LONG list_assigns(void)
{
    for (struct DosList *entry = LockDosList(LDF_ALL | LDF_READ); (entry = NextDosEntry(entry, LDF_ALL));) {
        char path[MAX_PATH] = "";
        if (entry->dol_Type == DLT_DIRECTORY)
            NameFromLock(entry->dol_Lock, path, sizeof path);
        say("%-14b %s\n", entry->dol_Name, entry->dol_Type >= DLT_LATE ? entry->dol_AssignName : path);
    }
    UnLockDosList(LDF_ALL | LDF_READ);
    return RETURN_OK;
}

static LONG run_assign(const LONG *arguments)
{
    enum { NAME, TARGETS, LIST, EXISTS, DEFER, PATH, ADD, REMOVE };
    char name[32];
    if (!arguments[NAME])
        return list_assigns();
    if (SplitName(TEXT(NAME), ':', name, 0, sizeof name) < 0)
        return SetIoErr(ERROR_INVALID_COMPONENT_NAME), complain(TEXT(NAME));
    if (arguments[EXISTS])
        return find_entry(name, strlen(name), LDF_ALL) ? RETURN_OK : RETURN_WARN;
    bool is_done = arguments[TARGETS] || AssignLock(name, 0), adds = arguments[ADD] && find_entry(name, strlen(name), LDF_ASSIGNS);
    FOR_EACH_WORD(path, TARGETS) {
        BPTR lock = arguments[DEFER] || arguments[PATH] ? 0 : Lock(path, SHARED_LOCK);
        is_done = arguments[DEFER] ? AssignLate(name, path) : arguments[PATH] ? AssignPath(name, path)
                  : lock && (arguments[REMOVE] ? RemAssignList : adds ? AssignAdd : AssignLock)(name, lock);
        if (!is_done || arguments[REMOVE])
            UnLock(lock);
        if (!is_done)
            break;
        adds = true;
    }
    return is_done ? RETURN_OK : complain(TEXT(NAME));
}

static LONG run_wait(const LONG *arguments)
{
    enum { STEP = 5 };
    for (LONG ticks = NUMBER(0, 1) * (arguments[2] ? 60 : 1) * TICKS_PER_SECOND; ticks > 0; ticks -= STEP) {
        Delay(STEP);
        if (is_broken_off())
            return RETURN_WARN;
    }
    return RETURN_OK;
}

static LONG run_avail(const LONG *arguments)
{
    say("Type  Available   Maximum   Largest\n");
    for (ULONG kind = MEMF_CHIP; kind <= MEMF_FAST; kind *= 2)
        say("%s %10ld%10ld%10ld\n", kind == MEMF_CHIP ? "chip" : "fast", AvailMem(kind), AvailMem(kind | MEMF_TOTAL), AvailMem(kind | MEMF_LARGEST));
    return RETURN_OK;
}

static LONG run_date(const LONG *arguments)
{
    char day[LEN_DATSTRING], date[LEN_DATSTRING], time[LEN_DATSTRING];
    struct DateTime now = {.dat_StrDay = day, .dat_StrDate = date, .dat_StrTime = time};
    DateStamp(&now.dat_Stamp);
    DateToStr(&now);
    say("%s %s %s\n", day, date, time);
    return RETURN_OK;
}

static LONG run_version(const LONG *arguments) { return say("Lorraine ROM %ld\n", ROM_VERSION), RETURN_OK; }
static LONG run_add_buffers(const LONG *arguments) { return AddBuffers(TEXT(0), NUMBER(1, 0)) ? RETURN_OK : (complain(TEXT(0)), RETURN_WARN); }

static LONG run_cpu(const LONG *arguments)
{
    UWORD flags = SysBase->AttnFlags;
    say("System: 680%ld0\n", flags & AFF_68040 ? 4 : flags & AFF_68030 ? 3 : flags & AFF_68020 ? 2 : flags & AFF_68010);
    return RETURN_OK;
}

const struct Command system_commands[] = {
    {"Assign", "NAME,TARGET/M,LIST/S,EXISTS/S,DEFER/S,PATH/S,ADD/S,REMOVE/S", run_assign},
    {"Wait", "/N,SEC=SECS/S,MIN=MINS/S", run_wait}, {"Avail", "FLUSH/S", run_avail}, {"Date", "", run_date},
    {"Version", "", run_version}, {"AddBuffers", "DRIVE/A,BUFFERS/N", run_add_buffers}, {"CPU", "", run_cpu}, {NULL}};
