/* The entry points of gadtools.library: offset, result, name, and each argument's register. */
#define BASE GadToolsBase

/* Version 36 and later */
CALL(-30, struct Gadget *, CreateGadgetA, (LONG, d0), (struct Gadget *, a0), (const struct NewGadget *, a1),
     (CPTR, a2))
CALL(-36, void, FreeGadgets, (struct Gadget *, a0))
CALL(-42, void, GT_SetGadgetAttrsA, (struct Gadget *, a0), (struct Window *, a1), (CPTR, a2), (CPTR, a3))
CALL(-48, struct Menu *, CreateMenusA, (const struct NewMenu *, a0), (CPTR, a1))
CALL(-54, void, FreeMenus, (CPTR, a0))
CALL(-60, BOOL, LayoutMenuItemsA, (struct MenuItem *, a0), (CPTR, a1), (CPTR, a2))
CALL(-66, BOOL, LayoutMenusA, (struct Menu *, a0), (CPTR, a1), (CPTR, a2))
CALL(-72, struct IntuiMessage *, GT_GetIMsg, (struct MsgPort *, a0))
CALL(-78, void, GT_ReplyIMsg, (struct IntuiMessage *, a1))
CALL(-84, void, GT_RefreshWindow, (struct Window *, a0), (CPTR, a1))
CALL(-90, void, GT_BeginRefresh, (struct Window *, a0))
CALL(-96, void, GT_EndRefresh, (struct Window *, a0), (LONG, d0))
CALL(-102, struct IntuiMessage *, GT_FilterIMsg, (struct IntuiMessage *, a1))
CALL(-108, struct IntuiMessage *, GT_PostFilterIMsg, (struct IntuiMessage *, a1))
CALL(-114, struct Gadget *, CreateContext, (struct Gadget **, a0))
CALL(-120, void, DrawBevelBoxA, (struct RastPort *, a0), (LONG, d0), (LONG, d1), (LONG, d2), (LONG, d3),
     (CPTR, a1))
CALL(-126, APTR, GetVisualInfoA, (struct Screen *, a0), (CPTR, a1))
CALL(-132, void, FreeVisualInfo, (CPTR, a0))

/* Version 39 and later */
CALL(-174, LONG, GT_GetGadgetAttrsA, (struct Gadget *, a0), (struct Window *, a1), (CPTR, a2), (CPTR, a3))

#undef BASE
