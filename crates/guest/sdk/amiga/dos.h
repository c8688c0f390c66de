/* AmigaDOS: files, locks, processes, packets and the device list. */
#pragma once
#include "dos/files.h"
#include "dos/handlers.h"
#include "dos/hunks.h"
#include "dos/parsing.h"
#include "dos/processes.h"

struct DosInfo {
    BPTR di_McName; /* The first resident Segment */
    BPTR di_DevInfo, di_Devices, di_Handlers;
    APTR di_NetHand;
    struct SignalSemaphore di_DevLock, di_EntryLock, di_DeleteLock;
};

struct RootNode {
    BPTR rn_TaskArray, rn_ConsoleSegment;
    struct DateStamp rn_Time;
    LONG rn_RestartSeg;
    BPTR rn_Info, rn_FileHandlerSegment;
    struct MinList rn_CliList;
    struct MsgPort *rn_BootProc;
    BPTR rn_ShellSegment;
    LONG rn_Flags;
};
enum { RNF_WILDSTAR = 1 << 24 };

struct ErrorString { const LONG *estr_Nums; const char *estr_Strings; };

struct DosLibrary {
    struct Library dl_lib;
    struct RootNode *dl_Root;
    APTR dl_GV;
    LONG dl_A2, dl_A5, dl_A6;
    const struct ErrorString *dl_Errors;
    struct timerequest *dl_TimeReq;
    struct Library *dl_UtilityBase, *dl_IntuitionBase;
};

/* What AllocDosObject makes, and its tags. */
enum { DOS_FILEHANDLE, DOS_EXALLCONTROL, DOS_FIB, DOS_STDPKT, DOS_CLI, DOS_RDARGS };
enum { ADO_FH_Mode = TAG_USER + 2001, ADO_DirLen, ADO_CommNameLen, ADO_CommFileLen, ADO_PromptLen };

extern struct DosLibrary *DOSBase;
#include "calls/dos.h"
