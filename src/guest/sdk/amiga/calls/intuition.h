/* The entry points of intuition.library: offset, result, name, and each argument's register. */
struct Border;
struct Gadget;
struct GadgetInfo;
struct Hook;
struct IClass;
struct InputEvent;
struct IntuiText;
#define BASE IntuitionBase

/* Kickstart 1.3 */
CALL(-30, void, OpenIntuition)
CALL(-36, struct InputEvent *, Intuition, (struct InputEvent *, a0))
CALL(-42, UWORD, AddGadget, (struct Window *, a0), (struct Gadget *, a1), (UWORD, d0))
CALL(-48, BOOL, ClearDMRequest, (struct Window *, a0))
CALL(-54, void, ClearMenuStrip, (struct Window *, a0))
CALL(-60, void, ClearPointer, (struct Window *, a0))
CALL(-66, BOOL, CloseScreen, (struct Screen *, a0))
CALL(-72, void, CloseWindow, (struct Window *, a0))
CALL(-78, LONG, CloseWorkBench)
CALL(-84, void, CurrentTime, (ULONG *, a0), (ULONG *, a1))
CALL(-90, BOOL, DisplayAlert, (ULONG, d0), (CPTR, a0), (UWORD, d1))
CALL(-96, void, DisplayBeep, (struct Screen *, a0))
CALL(-102, BOOL, DoubleClick, (ULONG, d0), (ULONG, d1), (ULONG, d2), (ULONG, d3))
CALL(-108, void, DrawBorder, (struct RastPort *, a0), (const struct Border *, a1), (WORD, d0), (WORD, d1))
CALL(-114, void, DrawImage, (struct RastPort *, a0), (const struct Image *, a1), (WORD, d0), (WORD, d1))
CALL(-120, void, EndRequest, (struct Requester *, a0), (struct Window *, a1))
CALL(-126, struct Preferences *, GetDefPrefs, (struct Preferences *, a0), (WORD, d0))
CALL(-132, struct Preferences *, GetPrefs, (struct Preferences *, a0), (WORD, d0))
CALL(-138, void, InitRequester, (struct Requester *, a0))
CALL(-144, struct MenuItem *, ItemAddress, (struct Menu *, a0), (UWORD, d0))
CALL(-150, BOOL, ModifyIDCMP, (struct Window *, a0), (ULONG, d0))
CALL(-156, void, ModifyProp, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2),
     (UWORD, d0), (UWORD, d1), (UWORD, d2), (UWORD, d3), (UWORD, d4))
CALL(-162, void, MoveScreen, (struct Screen *, a0), (WORD, d0), (WORD, d1))
CALL(-168, void, MoveWindow, (struct Window *, a0), (WORD, d0), (WORD, d1))
CALL(-174, void, OffGadget, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2))
CALL(-180, void, OffMenu, (struct Window *, a0), (UWORD, d0))
CALL(-186, void, OnGadget, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2))
CALL(-192, void, OnMenu, (struct Window *, a0), (UWORD, d0))
CALL(-198, struct Screen *, OpenScreen, (const struct NewScreen *, a0))
CALL(-204, struct Window *, OpenWindow, (const struct NewWindow *, a0))
CALL(-210, struct Screen *, OpenWorkBench)
CALL(-216, void, PrintIText, (struct RastPort *, a0), (const struct IntuiText *, a1), (WORD, d0), (WORD, d1))
CALL(-222, void, RefreshGadgets, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2))
CALL(-228, UWORD, RemoveGadget, (struct Window *, a0), (struct Gadget *, a1))
CALL(-234, void, ReportMouse, (LONG, d0), (struct Window *, a0))
CALL(-240, BOOL, Request, (struct Requester *, a0), (struct Window *, a1))
CALL(-246, void, ScreenToBack, (struct Screen *, a0))
CALL(-252, void, ScreenToFront, (struct Screen *, a0))
CALL(-258, BOOL, SetDMRequest, (struct Window *, a0), (struct Requester *, a1))
CALL(-264, BOOL, SetMenuStrip, (struct Window *, a0), (struct Menu *, a1))
CALL(-270, void, SetPointer, (struct Window *, a0), (UWORD *, a1), (WORD, d0), (WORD, d1), (WORD, d2),
     (WORD, d3))
CALL(-276, void, SetWindowTitles, (struct Window *, a0), (const char *, a1), (const char *, a2))
CALL(-282, void, ShowTitle, (struct Screen *, a0), (WORD, d0))
CALL(-288, void, SizeWindow, (struct Window *, a0), (WORD, d0), (WORD, d1))
CALL(-294, struct View *, ViewAddress)
CALL(-300, struct ViewPort *, ViewPortAddress, (struct Window *, a0))
CALL(-306, void, WindowToBack, (struct Window *, a0))
CALL(-312, void, WindowToFront, (struct Window *, a0))
CALL(-318, BOOL, WindowLimits, (struct Window *, a0), (WORD, d0), (WORD, d1), (UWORD, d2), (UWORD, d3))
CALL(-324, struct Preferences *, SetPrefs, (struct Preferences *, a0), (WORD, d0), (WORD, d1))
CALL(-330, LONG, IntuiTextLength, (const struct IntuiText *, a0))
CALL(-336, BOOL, WBenchToBack)
CALL(-342, BOOL, WBenchToFront)
CALL(-348, BOOL, AutoRequest, (struct Window *, a0), (const struct IntuiText *, a1),
     (const struct IntuiText *, a2), (const struct IntuiText *, a3), (ULONG, d0), (ULONG, d1), (WORD, d2),
     (WORD, d3))
CALL(-354, void, BeginRefresh, (struct Window *, a0))
CALL(-360, struct Window *, BuildSysRequest, (struct Window *, a0), (const struct IntuiText *, a1),
     (const struct IntuiText *, a2), (const struct IntuiText *, a3), (ULONG, d0), (WORD, d1), (WORD, d2))
CALL(-366, void, EndRefresh, (struct Window *, a0), (WORD, d0))
CALL(-372, void, FreeSysRequest, (struct Window *, a0))
CALL(-378, LONG, MakeScreen, (struct Screen *, a0))
CALL(-384, LONG, RemakeDisplay)
CALL(-390, LONG, RethinkDisplay)
CALL(-396, APTR, AllocRemember, (struct Remember **, a0), (ULONG, d0), (ULONG, d1))
CALL(-408, void, FreeRemember, (struct Remember **, a0), (WORD, d0))
CALL(-414, ULONG, LockIBase, (ULONG, d0))
CALL(-420, void, UnlockIBase, (ULONG, a0))
CALL(-426, LONG, GetScreenData, (APTR, a0), (UWORD, d0), (UWORD, d1), (struct Screen *, a1))
CALL(-432, void, RefreshGList, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2),
     (WORD, d0))
CALL(-438, UWORD, AddGList, (struct Window *, a0), (struct Gadget *, a1), (UWORD, d0), (WORD, d1),
     (struct Requester *, a2))
CALL(-444, UWORD, RemoveGList, (struct Window *, a0), (struct Gadget *, a1), (WORD, d0))
CALL(-450, void, ActivateWindow, (struct Window *, a0))
CALL(-456, void, RefreshWindowFrame, (struct Window *, a0))
CALL(-462, BOOL, ActivateGadget, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2))
CALL(-468, void, NewModifyProp, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2),
     (UWORD, d0), (UWORD, d1), (UWORD, d2), (UWORD, d3), (UWORD, d4), (WORD, d5))

/* Version 36 and later */
CALL(-474, LONG, QueryOverscan, (ULONG, a0), (struct Rectangle *, a1), (WORD, d0))
CALL(-480, void, MoveWindowInFrontOf, (struct Window *, a0), (struct Window *, a1))
CALL(-486, void, ChangeWindowBox, (struct Window *, a0), (WORD, d0), (WORD, d1), (WORD, d2), (WORD, d3))
CALL(-492, struct Hook *, SetEditHook, (struct Hook *, a0))
CALL(-498, LONG, SetMouseQueue, (struct Window *, a0), (UWORD, d0))
CALL(-504, void, ZipWindow, (struct Window *, a0))
CALL(-510, struct Screen *, LockPubScreen, (const char *, a0))
CALL(-516, void, UnlockPubScreen, (const char *, a0), (struct Screen *, a1))
CALL(-522, struct List *, LockPubScreenList)
CALL(-528, void, UnlockPubScreenList)
CALL(-534, char *, NextPubScreen, (struct Screen *, a0), (char *, a1))
CALL(-540, void, SetDefaultPubScreen, (const char *, a0))
CALL(-546, UWORD, SetPubScreenModes, (UWORD, d0))
CALL(-552, UWORD, PubScreenStatus, (struct Screen *, a0), (UWORD, d0))
CALL(-558, struct RastPort *, ObtainGIRPort, (struct GadgetInfo *, a0))
CALL(-564, void, ReleaseGIRPort, (struct RastPort *, a0))
CALL(-570, void, GadgetMouse, (struct Gadget *, a0), (struct GadgetInfo *, a1), (WORD *, a2))
CALL(-582, struct Screen *, GetDefaultPubScreen, (char *, a0))
CALL(-588, LONG, EasyRequestArgs, (struct Window *, a0), (const struct EasyStruct *, a1), (ULONG *, a2),
     (CPTR, a3))
CALL(-594, struct Window *, BuildEasyRequestArgs, (struct Window *, a0), (const struct EasyStruct *, a1),
     (ULONG, d0), (CPTR, a3))
CALL(-600, LONG, SysReqHandler, (struct Window *, a0), (ULONG *, a1), (WORD, d0))
CALL(-606, struct Window *, OpenWindowTagList, (const struct NewWindow *, a0), (const struct TagItem *, a1))
CALL(-612, struct Screen *, OpenScreenTagList, (const struct NewScreen *, a0), (const struct TagItem *, a1))
CALL(-618, void, DrawImageState, (struct RastPort *, a0), (const struct Image *, a1), (WORD, d0), (WORD, d1),
     (ULONG, d2), (struct DrawInfo *, a2))
CALL(-624, BOOL, PointInImage, (ULONG, d0), (const struct Image *, a0))
CALL(-630, void, EraseImage, (struct RastPort *, a0), (const struct Image *, a1), (WORD, d0), (WORD, d1))
CALL(-636, APTR, NewObjectA, (struct IClass *, a0), (const char *, a1), (const struct TagItem *, a2))
CALL(-642, void, DisposeObject, (APTR, a0))
CALL(-648, ULONG, SetAttrsA, (APTR, a0), (const struct TagItem *, a1))
CALL(-654, ULONG, GetAttr, (ULONG, d0), (APTR, a0), (ULONG *, a1))
CALL(-660, ULONG, SetGadgetAttrsA, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2),
     (const struct TagItem *, a3))
CALL(-666, APTR, NextObject, (APTR, a0))
CALL(-678, struct IClass *, MakeClass, (const char *, a0), (const char *, a1), (struct IClass *, a2),
     (UWORD, d0), (ULONG, d1))
CALL(-684, void, AddClass, (struct IClass *, a0))
CALL(-690, struct DrawInfo *, GetScreenDrawInfo, (struct Screen *, a0))
CALL(-696, void, FreeScreenDrawInfo, (struct Screen *, a0), (struct DrawInfo *, a1))
CALL(-702, BOOL, ResetMenuStrip, (struct Window *, a0), (struct Menu *, a1))
CALL(-708, void, RemoveClass, (struct IClass *, a0))
CALL(-714, BOOL, FreeClass, (struct IClass *, a0))

/* Version 39 and later */
CALL(-768, struct ScreenBuffer *, AllocScreenBuffer, (struct Screen *, a0), (struct BitMap *, a1),
     (ULONG, d0))
CALL(-774, void, FreeScreenBuffer, (struct Screen *, a0), (struct ScreenBuffer *, a1))
CALL(-780, ULONG, ChangeScreenBuffer, (struct Screen *, a0), (struct ScreenBuffer *, a1))
CALL(-786, void, ScreenDepth, (struct Screen *, a0), (ULONG, d0), (APTR, a1))
CALL(-792, void, ScreenPosition, (struct Screen *, a0), (ULONG, d0), (WORD, d1), (WORD, d2), (WORD, d3),
     (WORD, d4))
CALL(-798, void, ScrollWindowRaster, (struct Window *, a1), (WORD, d0), (WORD, d1), (WORD, d2), (WORD, d3),
     (WORD, d4), (WORD, d5))
CALL(-804, void, LendMenus, (struct Window *, a0), (struct Window *, a1))
CALL(-810, ULONG, DoGadgetMethodA, (struct Gadget *, a0), (struct Window *, a1), (struct Requester *, a2),
     (APTR, a3))
CALL(-816, void, SetWindowPointerA, (struct Window *, a0), (const struct TagItem *, a1))
CALL(-822, BOOL, TimedDisplayAlert, (ULONG, d0), (CPTR, a0), (UWORD, d1), (ULONG, a1))
CALL(-828, void, HelpControl, (struct Window *, a0), (ULONG, d0))

#undef BASE
