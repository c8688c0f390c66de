/* trackdisk.device, and disk.resource, which shares out the floppy controller. */
#pragma once
#include "exec.h"

#define TD_NAME "trackdisk.device"
enum { NUMSECS = 11, NUMUNITS = 4, TD_SECTOR = 512, TD_SECSHIFT = 9, TD_LABELSIZE = 16 };

enum {
    TD_MOTOR = CMD_NONSTD, TD_SEEK, TD_FORMAT, TD_REMOVE, TD_CHANGENUM, TD_CHANGESTATE, TD_PROTSTATUS,
    TD_RAWREAD, TD_RAWWRITE, TD_GETDRIVETYPE, TD_GETNUMTRACKS, TD_ADDCHANGEINT, TD_REMCHANGEINT,
    TD_GETGEOMETRY, TD_EJECT, TD_LASTCOMM,
};
/* An extended command takes an IOExtTD, and fails if the disk has been changed since iotd_Count. */
enum {
    TDF_EXTCOM = 1 << 15,
    ETD_READ = TDF_EXTCOM | CMD_READ, ETD_WRITE, ETD_UPDATE, ETD_CLEAR,
    ETD_MOTOR = TDF_EXTCOM | TD_MOTOR, ETD_SEEK, ETD_FORMAT,
    ETD_RAWREAD = TDF_EXTCOM | TD_RAWREAD, ETD_RAWWRITE,
};
struct IOExtTD { struct IOStdReq iotd_Req; ULONG iotd_Count, iotd_SecLabel; };
enum { IOTDF_INDEXSYNC = 1 << 4, IOTDF_WORDSYNC = 1 << 5 };
enum { TDF_ALLOW_NON_3_5 = 1 };
enum { DRIVE3_5 = 1, DRIVE5_25, DRIVE3_5_150RPM };
enum {
    TDERR_NotSpecified = 20, TDERR_NoSecHdr, TDERR_BadSecPreamble, TDERR_BadSecID, TDERR_BadHdrSum,
    TDERR_BadSecSum, TDERR_TooFewSecs, TDERR_BadSecHdr, TDERR_WriteProt, TDERR_DiskChanged, TDERR_SeekError,
    TDERR_NoMem, TDERR_BadUnitNum, TDERR_BadDriveType, TDERR_DriveInUse, TDERR_PostReset,
};

struct DriveGeometry {
    ULONG dg_SectorSize, dg_TotalSectors, dg_Cylinders, dg_CylSectors, dg_Heads, dg_TrackSectors;
    ULONG dg_BufMemType;
    UBYTE dg_DeviceType, dg_Flags;
    UWORD dg_Reserved;
};
enum { DG_DIRECT_ACCESS, DGF_REMOVABLE = 1 };

/* What io_Unit points to. It begins with the fields of a struct Unit. Delays are in microseconds. */
struct TDU_PublicUnit {
    struct { struct MsgPort unit_MsgPort; UBYTE unit_flags, unit_pad; UWORD unit_OpenCnt; } tdu_Unit;
    UWORD tdu_Comp01Track, tdu_Comp10Track, tdu_Comp11Track;
    ULONG tdu_StepDelay, tdu_SettleDelay;
    UBYTE tdu_RetryCnt, tdu_PubFlags;
    UWORD tdu_CurrTrk;
    ULONG tdu_CalibrateDelay, tdu_Counter;
};
enum { TDPF_NOCLICK = 1 };

#define DISKNAME "disk.resource"
struct DiscResourceUnit {
    struct Message dru_Message;
    struct Interrupt dru_DiscBlock, dru_DiscSync, dru_Index;
};
struct DiscResource {
    struct Library dr_Library;
    struct DiscResourceUnit *dr_Current;
    UBYTE dr_Flags, dr_pad;
    struct Library *dr_SysLib, *dr_CiaResource;
    ULONG dr_UnitID[NUMUNITS];
    struct List dr_Waiting;
    struct Interrupt dr_DiscBlock, dr_DiscSync, dr_Index;
    struct Task *dr_CurrTask;
};
enum { DRF_ALLOC0 = 1, DRF_ACTIVE = 1 << 7, DSKDMAOFF = 0x4000 };
#define DRT_AMIGA 0ul
#define DRT_37422D2S 0x55555555ul
#define DRT_150RPM 0xAAAAAAAAul
#define DRT_EMPTY 0xFFFFFFFFul

extern struct DiscResource *DiskBase;
#include "calls/disk.h"
