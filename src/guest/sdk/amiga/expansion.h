/* Expansion boards, and the devices that boot from them. */
#pragma once
#include "dos.h"

struct ConfigDev {
    struct Node cd_Node;
    UBYTE cd_Flags, cd_Pad, cd_Rom[16];
    UBYTE *cd_BoardAddr;
    ULONG cd_BoardSize;
};
enum { CDF_CONFIGME = 2 };

struct BootNode { struct Node bn_Node; UWORD bn_Flags; struct DosList *bn_DeviceNode; };
enum { NT_BOOTNODE = 16, ADNF_STARTPROC = 1 };

struct ExpansionBase { struct Library LibNode; UBYTE before_MountList[40]; struct List MountList; };

extern struct ExpansionBase *ExpansionBase;
#define BASE ExpansionBase

/* Kickstart 1.3 */
CALL(-72, struct ConfigDev *, FindConfigDev, (CPTR, a0), (LONG, d0), (LONG, d1))
CALL(-144, struct DosList *, MakeDosNode, (CPTR, a0))
CALL(-150, BOOL, AddDosNode, (LONG, d0), (LONG, d1), (struct DosList *, a0))

/* Version 36 and later */
CALL(-36, BOOL, AddBootNode, (LONG, d0), (LONG, d1), (struct DosList *, a0), (struct ConfigDev *, a1))

#undef BASE
