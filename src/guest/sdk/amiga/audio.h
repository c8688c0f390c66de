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
enum { ADIOF_PERVOL = 16 };
