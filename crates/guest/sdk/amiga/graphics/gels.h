/* GELs: virtual sprites, Bobs, and the animations that are made of Bobs. */
#pragma once
#include "../exec.h"

struct VSprite {
    struct VSprite *NextVSprite, *PrevVSprite, *DrawPath, *ClearPath;
    WORD OldY, OldX;
    UWORD Flags;
    WORD Y, X, Height, Width, Depth;
    UWORD MeMask, HitMask;
    UWORD *ImageData, *BorderLine, *CollMask, *SprColors;
    struct Bob *VSBob;
    UBYTE PlanePick, PlaneOnOff;
    WORD VUserExt;
};
enum {
    VSPRITE = 1, SAVEBACK = 2, OVERLAY = 4, MUSTDRAW = 8, SUSERFLAGS = 0xFF,
    BACKSAVED = 0x100, BOBUPDATE = 0x200, GELGONE = 0x400, VSOVERFLOW = 0x800,
};

struct DBufPacket { WORD BufY, BufX; struct VSprite *BufPath; UWORD *BufBuffer; };
struct Bob {
    UWORD Flags;
    UWORD *SaveBuffer, *ImageShadow;
    struct Bob *Before, *After;
    struct VSprite *BobVSprite;
    struct AnimComp *BobComp;
    struct DBufPacket *DBuffer;
    WORD BUserExt;
};
enum {
    SAVEBOB = 1, BOBISCOMP = 2, BUSERFLAGS = 0xFF,
    BWAITING = 0x100, BDRAWN = 0x200, BOBSAWAY = 0x400, BOBNIX = 0x800, SAVEPRESERVE = 0x1000, OUTSTEP = 0x2000,
};
#define RemBob(bob) ((bob)->Flags |= BOBSAWAY)

struct AnimComp {
    UWORD Flags;
    WORD Timer, TimeSet;
    struct AnimComp *NextComp, *PrevComp, *NextSeq, *PrevSeq;
    APTR AnimCRoutine;
    WORD YTrans, XTrans;
    struct AnimOb *HeadOb;
    struct Bob *AnimBob;
};
struct AnimOb {
    struct AnimOb *NextOb, *PrevOb;
    LONG Clock;
    WORD AnOldY, AnOldX, AnY, AnX, YVel, XVel, YAccel, XAccel, RingYTrans, RingXTrans;
    APTR AnimORoutine;
    struct AnimComp *HeadComp;
    WORD AUserExt;
};
/* An animation's coordinates have ANFRACSIZE bits of fraction. */
enum { RINGTRIGGER = 1, ANFRACSIZE = 6, ANIMHALF = 0x20 };

struct collTable { APTR collPtrs[16]; };
enum { BORDERHIT };
enum { TOPHIT = 1, BOTTOMHIT = 2, LEFTHIT = 4, RIGHTHIT = 8 };

struct GelsInfo {
    UBYTE sprRsrvd, Flags;
    struct VSprite *gelHead, *gelTail;
    WORD *nextLine;
    UWORD **lastColor;
    struct collTable *collHandler;
    WORD leftmost, rightmost, topmost, bottommost;
    APTR firstBlissObj, lastBlissObj;
};
