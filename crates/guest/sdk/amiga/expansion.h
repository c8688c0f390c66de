/* Expansion boards, and the devices that boot from them. */
#pragma once
#include "dos.h"

struct ExpansionRom {
    UBYTE er_Type, er_Product, er_Flags, er_Reserved03;
    UWORD er_Manufacturer;
    ULONG er_SerialNumber;
    UWORD er_InitDiagVec;
    /* The four reserved bytes, once a DiagArea has been copied to RAM. */
    struct DiagArea *er_DiagCopy;
};
enum { ERT_TYPEMASK = 0xC0, ERT_ZORROII = 0xC0, ERTF_MEMLIST = 0x20, ERTF_DIAGVALID = 0x10, ERT_MEMMASK = 7 };
enum { ERFF_MEMSPACE = 0x80, ERFF_NOSHUTUP = 0x40 };
enum { E_SLOTSHIFT = 16, E_MEMORYBASE = 0x200000, E_MEMORYSIZE = 0x800000, E_EXPANSIONBASE = 0xE80000 };

struct DiagArea {
    UBYTE da_Config, da_Flags;
    UWORD da_Size, da_DiagPoint, da_BootPoint, da_Name, da_Reserved01, da_Reserved02;
};
enum { DAC_BUSWIDTH = 0xC0, DAC_NIBBLEWIDE = 0, DAC_BYTEWIDE = 0x40, DAC_WORDWIDE = 0x80 };
enum { DAC_BOOTTIME = 0x30, DAC_CONFIGTIME = 0x10 };

struct ConfigDev {
    struct Node cd_Node;
    UBYTE cd_Flags, cd_Pad;
    struct ExpansionRom cd_Rom;
    UBYTE *cd_BoardAddr;
    ULONG cd_BoardSize;
    UWORD cd_SlotAddr, cd_SlotSize;
    APTR cd_Driver;
    struct ConfigDev *cd_NextCD;
    ULONG cd_Unused[4];
};
enum { CDF_SHUTUP = 1, CDF_CONFIGME = 2 };
struct CurrentBinding { struct ConfigDev *cb_ConfigDev; char *cb_FileName, *cb_ProductString, **cb_ToolTypes; };

struct BootNode { struct Node bn_Node; UWORD bn_Flags; struct DosList *bn_DeviceNode; };
enum { ADNF_STARTPROC = 1 };

struct ExpansionBase {
    struct Library LibNode;
    UBYTE Flags, eb_pad;
    ULONG eb_Private[2];
    struct CurrentBinding eb_Binding;
    struct List eb_BoardList, MountList;
};
_Static_assert(offsetof(struct ExpansionBase, MountList) == 74, "ExpansionBase");
enum { EBF_CLOGGED = 1, EBF_SHORTMEM, EBF_DOSFLAG = 8, EBF_SILENTSTART = 64 };

extern struct ExpansionBase *ExpansionBase;
#include "calls/expansion.h"
