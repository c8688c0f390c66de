/* The entry points of intuition.library: offset, result, name, and each argument's register. */
#define BASE IntuitionBase

/* Kickstart 1.3 */
CALL(-42, UWORD, AddGadget, (struct Window *, a0), (struct Gadget *, a1), (LONG, d0))
CALL(-54, void, ClearMenuStrip, (struct Window *, a0))
CALL(-66, BOOL, CloseScreen, (struct Screen *, a0))
CALL(-72, void, CloseWindow, (struct Window *, a0))
CALL(-84, void, CurrentTime, (CPTR, a0), (CPTR, a1))
CALL(-96, void, DisplayBeep, (struct Screen *, a0))
CALL(-102, BOOL, DoubleClick, (LONG, d0), (LONG, d1), (LONG, d2), (LONG, d3))
CALL(-108, void, DrawBorder, (struct RastPort *, a0), (struct Border *, a1), (LONG, d0), (LONG, d1))
CALL(-114, void, DrawImage, (struct RastPort *, a0), (struct Image *, a1), (LONG, d0), (LONG, d1))
CALL(-132, APTR, GetPrefs, (CPTR, a0), (LONG, d0))
CALL(-144, struct MenuItem *, ItemAddress, (struct Menu *, a0), (LONG, d0))
CALL(-150, BOOL, ModifyIDCMP, (struct Window *, a0), (LONG, d0))
CALL(-174, void, OffGadget, (struct Gadget *, a0), (struct Window *, a1), (CPTR, a2))
CALL(-180, void, OffMenu, (struct Window *, a0), (LONG, d0))
CALL(-186, void, OnGadget, (struct Gadget *, a0), (struct Window *, a1), (CPTR, a2))
CALL(-192, void, OnMenu, (struct Window *, a0), (LONG, d0))
CALL(-198, struct Screen *, OpenScreen, (struct NewScreen *, a0))
CALL(-204, struct Window *, OpenWindow, (struct NewWindow *, a0))
CALL(-210, LONG, OpenWorkBench)
CALL(-216, void, PrintIText, (struct RastPort *, a0), (struct IntuiText *, a1), (LONG, d0),
     (LONG, d1))
CALL(-222, void, RefreshGadgets, (struct Gadget *, a0), (struct Window *, a1), (CPTR, a2))
CALL(-228, UWORD, RemoveGadget, (struct Window *, a0), (struct Gadget *, a1))
CALL(-252, void, ScreenToFront, (struct Screen *, a0))
CALL(-264, BOOL, SetMenuStrip, (struct Window *, a0), (struct Menu *, a1))
CALL(-276, void, SetWindowTitles, (struct Window *, a0), (const char *, a1), (const char *, a2))
CALL(-282, void, ShowTitle, (struct Screen *, a0), (LONG, d0))
CALL(-300, struct ViewPort *, ViewPortAddress, (struct Window *, a0))
CALL(-312, void, WindowToFront, (struct Window *, a0))
CALL(-330, LONG, IntuiTextLength, (struct IntuiText *, a0))
CALL(-348, BOOL, AutoRequest, (struct Window *, a0), (struct IntuiText *, a1),
     (struct IntuiText *, a2), (struct IntuiText *, a3), (LONG, d0), (LONG, d1), (LONG, d2),
     (LONG, d3))
CALL(-354, void, BeginRefresh, (struct Window *, a0))
CALL(-366, void, EndRefresh, (struct Window *, a0), (LONG, d0))
CALL(-414, ULONG, LockIBase, (LONG, d0))
CALL(-420, void, UnlockIBase, (LONG, a0))
CALL(-426, LONG, GetScreenData, (CPTR, a0), (LONG, d0), (LONG, d1), (struct Screen *, a1))
CALL(-432, void, RefreshGList, (struct Gadget *, a0), (struct Window *, a1), (CPTR, a2), (LONG, d0))
CALL(-438, UWORD, AddGList, (struct Window *, a0), (struct Gadget *, a1), (LONG, d0), (LONG, d1),
     (CPTR, a2))
CALL(-444, UWORD, RemoveGList, (struct Window *, a0), (struct Gadget *, a1), (LONG, d0))
CALL(-450, void, ActivateWindow, (struct Window *, a0))
CALL(-462, BOOL, ActivateGadget, (struct Gadget *, a0), (struct Window *, a1), (CPTR, a2))
CALL(-468, void, NewModifyProp, (struct Gadget *, a0), (struct Window *, a1), (CPTR, a2),
     (LONG, d0), (LONG, d1), (LONG, d2), (LONG, d3), (LONG, d4), (LONG, d5))

/* Version 36 and later */
CALL(-510, struct Screen *, LockPubScreen, (const char *, a0))
CALL(-516, void, UnlockPubScreen, (CPTR, a0), (struct Screen *, a1))
CALL(-606, struct Window *, OpenWindowTagList, (struct NewWindow *, a0), (struct TagItem *, a1))
CALL(-612, struct Screen *, OpenScreenTagList, (struct NewScreen *, a0), (struct TagItem *, a1))
CALL(-690, struct DrawInfo *, GetScreenDrawInfo, (struct Screen *, a0))
CALL(-696, void, FreeScreenDrawInfo, (struct Screen *, a0), (struct DrawInfo *, a1))

#undef BASE
