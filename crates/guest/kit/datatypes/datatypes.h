/* datatypes.library. One class of gadget holds a picture, a sound or a text, and hands what differs
 * between them to its Kind. */
#pragma once
#include "../common/files.h"
#include "../common/iff_file.h"
#include "amiga/intuition.h"

#define DTA (TAG_USER + 0x1000)
enum {
    DTA_TopVert = DTA + 11, DTA_VisibleVert, DTA_TotalVert, DTA_VertUnit, DTA_TopHoriz, DTA_VisibleHoriz, DTA_TotalHoriz,
    DTA_HorizUnit, DTA_Title = DTA + 20, DTA_Busy = DTA + 28, DTA_Sync, DTA_GroupID = DTA + 31, DTA_Immediate = DTA + 37,
    DTA_Repeat, DTA_Name = DTA + 100, DTA_SourceType, DTA_DataType = DTA + 103, DTA_Domain, DTA_ObjName = DTA + 109,
    DTA_ObjectID = DTA + 114, DTA_UserData, DTA_NominalVert = DTA + 124, DTA_NominalHoriz,
};
enum { DTM_FRAMEBOX = 0x601, DTM_PROCLAYOUT, DTM_ASYNCLAYOUT, DTM_TRIGGER = 0x631, DTM_OBTAINDRAWINFO = 0x640, DTM_DRAW };
enum { DTST_RAM = 1, DTST_FILE };
enum { DTERROR_UNKNOWN_DATATYPE = 2000, DTERROR_UNKNOWN_COMPRESSION = 2006, DTERROR_NOT_ENOUGH_DATA, DTERROR_INVALID_DATA };

struct DataTypeHeader {
    const char *dth_Name, *dth_BaseName, *dth_Pattern;
    WORD *dth_Mask;
    LONG dth_GroupID, dth_ID;
    WORD dth_MaskLen, dth_Pad;
    UWORD dth_Flags, dth_Priority;
};
enum { DTF_BINARY, DTF_ASCII, DTF_IFF };

struct FrameInfo {
    ULONG fri_PropertyFlags;
    Point fri_Resolution;
    UBYTE fri_RedBits, fri_GreenBits, fri_BlueBits;
    ULONG Width, Height, Depth;
    struct Screen *fri_Screen;
    struct ColorMap *fri_ColorMap;
    ULONG fri_Flags;
};

struct Axis { LONG top, visible, total, unit; };
struct Data {
    const struct Kind *kind;
    /* The kind's own state. */
    APTR own;
    /* The file, for a kind that keeps it. */
    char *file;
    LONG size;
    /* Its size is the units' totals. */
    struct Axis down, across;
    struct Screen *screen;
    struct IBox domain;
    ULONG object_id, user_data;
    char name[PATH_BYTES];
};

/* A function that a kind does not need is NULL. */
struct Kind {
    struct DataTypeHeader header;
    ULONG own_bytes;
    /* Takes what it needs from the file, and returns 0 or an error. */
    LONG (*load)(struct Data *data);
    void (*dispose)(struct Data *data);
    void (*set)(struct Data *data, ULONG tag, ULONG value);
    bool (*get)(struct Data *data, ULONG tag, ULONG *value);
    /* Prepares it for `screen`. */
    bool (*lay_out)(struct Data *data);
    void (*draw)(struct Data *data, struct RastPort *port, struct IBox box, LONG left, LONG top);
    void (*frame)(struct Data *data, struct FrameInfo *frame);
    void (*trigger)(struct Data *data, ULONG function);
};
extern const struct Kind picture_kind, sound_kind, text_kind;

/* class.c */
extern Class *data_class;
bool make_class(void);
/* What a program knows a kind by. */
struct DataType *data_type(const struct Kind *kind);
