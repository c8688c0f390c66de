/* The entry points of layers.library: offset, result, name, and each argument's register. */
#define BASE LayersBase

/* Kickstart 1.3. Where the first argument is a plain pointer, it is ignored. */
CALL(-30, void, InitLayers, (struct Layer_Info *, a0))
CALL(-36, struct Layer *, CreateUpfrontLayer, (struct Layer_Info *, a0), (struct BitMap *, a1), (LONG, d0),
     (LONG, d1), (LONG, d2), (LONG, d3), (LONG, d4), (struct BitMap *, a2))
CALL(-42, struct Layer *, CreateBehindLayer, (struct Layer_Info *, a0), (struct BitMap *, a1), (LONG, d0),
     (LONG, d1), (LONG, d2), (LONG, d3), (LONG, d4), (struct BitMap *, a2))
CALL(-48, LONG, UpfrontLayer, (CPTR, a0), (struct Layer *, a1))
CALL(-54, LONG, BehindLayer, (CPTR, a0), (struct Layer *, a1))
CALL(-60, LONG, MoveLayer, (CPTR, a0), (struct Layer *, a1), (LONG, d0), (LONG, d1))
CALL(-66, LONG, SizeLayer, (CPTR, a0), (struct Layer *, a1), (LONG, d0), (LONG, d1))
CALL(-72, void, ScrollLayer, (CPTR, a0), (struct Layer *, a1), (LONG, d0), (LONG, d1))
CALL(-78, LONG, BeginUpdate, (struct Layer *, a0))
CALL(-84, void, EndUpdate, (struct Layer *, a0), (LONG, d0))
CALL(-90, LONG, DeleteLayer, (CPTR, a0), (struct Layer *, a1))
CALL(-96, void, LockLayer, (CPTR, a0), (struct Layer *, a1))
CALL(-102, void, UnlockLayer, (struct Layer *, a0))
CALL(-108, void, LockLayers, (struct Layer_Info *, a0))
CALL(-114, void, UnlockLayers, (struct Layer_Info *, a0))
CALL(-120, void, LockLayerInfo, (struct Layer_Info *, a0))
CALL(-126, void, SwapBitsRastPortClipRect, (struct RastPort *, a0), (struct ClipRect *, a1))
CALL(-132, struct Layer *, WhichLayer, (struct Layer_Info *, a0), (LONG, d0), (LONG, d1))
CALL(-138, void, UnlockLayerInfo, (struct Layer_Info *, a0))
CALL(-144, struct Layer_Info *, NewLayerInfo)
CALL(-150, void, DisposeLayerInfo, (struct Layer_Info *, a0))
CALL(-156, LONG, FattenLayerInfo, (struct Layer_Info *, a0))
CALL(-162, void, ThinLayerInfo, (struct Layer_Info *, a0))
CALL(-168, LONG, MoveLayerInFrontOf, (struct Layer *, a0), (struct Layer *, a1))
CALL(-174, struct Region *, InstallClipRegion, (struct Layer *, a0), (struct Region *, a1))

/* Version 36 and later */
CALL(-180, LONG, MoveSizeLayer, (struct Layer *, a0), (LONG, d0), (LONG, d1), (LONG, d2), (LONG, d3))
CALL(-186, struct Layer *, CreateUpfrontHookLayer, (struct Layer_Info *, a0), (struct BitMap *, a1),
     (LONG, d0), (LONG, d1), (LONG, d2), (LONG, d3), (LONG, d4), (struct Hook *, a3), (struct BitMap *, a2))
CALL(-192, struct Layer *, CreateBehindHookLayer, (struct Layer_Info *, a0), (struct BitMap *, a1),
     (LONG, d0), (LONG, d1), (LONG, d2), (LONG, d3), (LONG, d4), (struct Hook *, a3), (struct BitMap *, a2))
CALL(-198, struct Hook *, InstallLayerHook, (struct Layer *, a0), (struct Hook *, a1))

/* Version 39 and later */
CALL(-204, struct Hook *, InstallLayerInfoHook, (struct Layer_Info *, a0), (struct Hook *, a1))
CALL(-210, void, SortLayerCR, (struct Layer *, a0), (LONG, d0), (LONG, d1))
CALL(-216, void, DoHookClipRects, (struct Hook *, a0), (struct RastPort *, a1),
     (const struct Rectangle *, a2))

#undef BASE
