/* What CALL means inside the ROM, and the state that all its modules share.
 *
 * A module that defines IMPLEMENTS_<its base> as OWN, before any header, gets prototypes for its own
 * functions and calls them directly; vector_Name() then goes through the jump table, where a
 * program's patch sees it.
 */
#pragma once
#include "host_interface.h"
#include "amiga/exec/base.h"

enum Look { LOOK_UNDECIDED, LOOK_1_3, LOOK_3_1 };

/* It follows ExecBase. The host reads some of its fields, also in the ROMs that old
 * states carry, so those never move. */
struct RomState {
    /* The dead-end alert that is on the screen or 0, and the last one that a program survived. */
    ULONG dead_end_alert, recovered_alert;
    /* The name of the last function that was called although it is not written. */
    const char *unwritten;
    /* An enum Look, which is decided before dos.library starts. */
    UBYTE look;
    bool boots_from_board;
    UBYTE pad[2];
    /* Each is NULL until its module has started. By the first, the host knows this structure. */
    struct ExecBase *SysBase;
    struct ExpansionBase *ExpansionBase;
    struct GfxBase *GfxBase;
    struct IntuitionBase *IntuitionBase;
    struct DosLibrary *DOSBase;
    struct Library *UtilityBase, *LayersBase, *KeymapBase, *GadToolsBase, *IconBase, *WorkbenchBase;
    struct Library *MathBase, *MathIeeeSingBasBase;
    struct Library *TimerBase, *InputBase, *ConsoleDevice, *KeyboardBase, *GameportBase;
    struct Library *TrackdiskBase, *AudioBase;
    struct Library *CiaABase, *CiaBBase, *DiskBase, *PotgoBase, *MiscBase, *BattClockBase;
};
_Static_assert(offsetof(struct RomState, dead_end_alert) == ROM_STATE_DEAD_END_ALERT &&
                   offsetof(struct RomState, unwritten) == ROM_STATE_UNWRITTEN &&
                   offsetof(struct RomState, SysBase) == ROM_STATE_SYS_BASE,
               "the host reads there");
#define ROM ((struct RomState *)(SysBase + 1))
#define BASE_SLOT(base) (sizeof(struct ExecBase) + offsetof(struct RomState, base))

#define OTHERS_CALL(offset, ...)                                                                \
    INLINE_CALL("move.l %%a6, -(%%sp)\n\tmove.l 4.w, %%a6\n\t"                                  \
                ".if %c4\n\tmove.l %c4(%%a6), %%a6\n\t.endif\n\t"                               \
                "jsr " #offset "(%%a6)\n\tmove.l (%%sp)+, %%a6",                                \
                "n"(BASE_SLOT(BASE) == BASE_SLOT(SysBase) ? 0 : BASE_SLOT(BASE)), __VA_ARGS__)
#define OWN_CALL(offset, result, name, ...)   \
    result name CALL_PARAMETERS(__VA_ARGS__); \
    OTHERS_CALL(offset, result, vector_##name, ##__VA_ARGS__)

#define OWN ~, OWN_CALL
#define SECOND(...) SECOND_(__VA_ARGS__)
#define SECOND_(first, second, ...) second
#define KIND_OF_CALL(base) KIND_OF_CALL_(base)
#define KIND_OF_CALL_(base) SECOND(IMPLEMENTS_##base, OTHERS_CALL, ~)
#define CALL(...) KIND_OF_CALL(BASE)(__VA_ARGS__)
