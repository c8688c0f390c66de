/* audio.device */
#pragma once
#include "exec.h"

struct IOAudio {
    struct IORequest ioa_Request;
    WORD ioa_AllocKey;
    APTR ioa_Data;
    ULONG ioa_Length;
    UWORD ioa_Period, ioa_Volume, ioa_Cycles;
    struct Message ioa_WriteMsg;
};
enum { ADHARD_CHANNELS = 4, ADALLOC_MINPREC = -128, ADALLOC_MAXPREC = 127 };
enum {
    ADCMD_FREE = CMD_NONSTD, ADCMD_SETPREC, ADCMD_FINISH, ADCMD_PERVOL, ADCMD_LOCK, ADCMD_WAITCYCLE,
    ADCMD_ALLOCATE = 32,
};
enum { ADIOF_PERVOL = 0x10, ADIOF_SYNCCYCLE = 0x20, ADIOF_NOWAIT = 0x40, ADIOF_WRITEMESSAGE = 0x80 };
enum { ADIOERR_NOALLOCATION = -10, ADIOERR_ALLOCFAILED = -11, ADIOERR_CHANNELSTOLEN = -12 };
