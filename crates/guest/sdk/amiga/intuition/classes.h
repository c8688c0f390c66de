/* BOOPSI, Intuition's objects: classes, the root's methods, and the classes that connect objects. */
#pragma once
#include "../exec.h"
#include "../utility.h"

struct GadgetInfo;

typedef ULONG Object;
typedef const char *ClassID;
typedef struct { ULONG MethodID; } *Msg;

typedef struct IClass {
    struct Hook cl_Dispatcher;
    ULONG cl_Reserved;
    struct IClass *cl_Super;
    ClassID cl_ID;
    UWORD cl_InstOffset, cl_InstSize;
    ULONG cl_UserData, cl_SubclassCount, cl_ObjectCount, cl_Flags;
} Class;
enum { CLF_INLIST = 1 };

/* The root's part of an object lies before the address by which the object is known. */
struct _Object { struct MinNode o_Node; Class *o_Class; };
#define _OBJECT(object) ((struct _Object *)(object) - 1)
#define OCLASS(object) (_OBJECT(object)->o_Class)
#define INST_DATA(class, object) ((APTR)((UBYTE *)(object) + (class)->cl_InstOffset))

enum {
    OM_NEW = 0x101, OM_DISPOSE, OM_SET, OM_GET, OM_ADDTAIL, OM_REMOVE, OM_NOTIFY, OM_UPDATE, OM_ADDMEMBER,
    OM_REMMEMBER,
};
struct opSet { ULONG MethodID; const struct TagItem *ops_AttrList; struct GadgetInfo *ops_GInfo; };
struct opUpdate {
    ULONG MethodID;
    struct TagItem *opu_AttrList;
    struct GadgetInfo *opu_GInfo;
    ULONG opu_Flags;
};
enum { OPUF_INTERIM = 1 };
struct opGet { ULONG MethodID, opg_AttrID, *opg_Storage; };
struct opAddTail { ULONG MethodID; struct List *opat_List; };
struct opMember { ULONG MethodID; APTR opam_Object; };

/* icclass and modelclass */
enum { ICM_SETLOOP = 0x402, ICM_CLEARLOOP, ICM_CHECKLOOP };
enum { ICA_TARGET = TAG_USER + 0x40001, ICA_MAP, ICSPECIAL_CODE };
#define ICTARGET_IDCMP 0xFFFFFFFFUL

/* pointerclass */
enum {
    POINTERA_BitMap = TAG_USER + 0x39001, POINTERA_XOffset, POINTERA_YOffset, POINTERA_WordWidth,
    POINTERA_XResolution, POINTERA_YResolution,
};
enum {
    POINTERXRESN_DEFAULT, POINTERXRESN_140NS, POINTERXRESN_70NS, POINTERXRESN_35NS, POINTERXRESN_SCREENRES,
    POINTERXRESN_LORES, POINTERXRESN_HIRES,
};
enum {
    POINTERYRESN_DEFAULT, POINTERYRESN_HIGH = 2, POINTERYRESN_HIGHASPECT, POINTERYRESN_SCREENRES,
    POINTERYRESN_SCREENRESASPECT,
};
