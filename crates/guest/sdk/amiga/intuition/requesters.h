/* Intuition's requesters and alerts. */
#pragma once
#include "../exec.h"

struct Requester {
    struct Requester *OlderRequest;
    WORD LeftEdge, TopEdge, Width, Height, RelLeft, RelTop;
    struct Gadget *ReqGadget;
    struct Border *ReqBorder;
    struct IntuiText *ReqText;
    UWORD Flags;
    UBYTE BackFill;
    struct Layer *ReqLayer;
    UBYTE ReqPad1[32];
    struct BitMap *ImageBMap;
    struct Window *RWindow;
    struct Image *ReqImage;
    UBYTE ReqPad2[32];
};
_Static_assert(sizeof(struct Requester) == 112, "Requester");
enum {
    POINTREL = 1, PREDRAWN = 2, NOISYREQ = 4, SIMPLEREQ = 0x10, USEREQIMAGE = 0x20, NOREQBACKFILL = 0x40,
    REQOFFWINDOW = 0x1000, REQACTIVE = 0x2000, SYSREQUEST = 0x4000, DEFERREFRESH = 0x8000,
};

struct EasyStruct {
    ULONG es_StructSize, es_Flags;
    const char *es_Title, *es_TextFormat, *es_GadgetFormat;
};

#define ALERT_TYPE 0x80000000
#define DEADEND_ALERT 0x80000000
#define RECOVERY_ALERT 0
