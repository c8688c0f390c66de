/* Exec, under the names of the ROM Kernel Manuals. */
#pragma once
#include "call.h"
#include "exec/alerts.h"
#include "exec/base.h"
#include "exec/devices.h"

/* The first version of the libraries of Kickstart 2. */
enum { KICKSTART_2 = 36, KICKSTART_3 = 39 };

struct TagItem { ULONG ti_Tag, ti_Data; };
enum { TAG_DONE, TAG_END = 0, TAG_IGNORE, TAG_MORE, TAG_SKIP };
#define TAG_USER 0x80000000ul
struct Hook { struct MinNode h_MinNode; APTR h_Entry, h_SubEntry, h_Data; };

#ifdef IN_ROM
extern struct ExecBase *const SysBase;
#else
extern struct ExecBase *SysBase;
#endif
#include "calls/exec.h"
