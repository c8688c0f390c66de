/* Views, Copper lists, the display database and Bobs. The registers' values are the Hardware Reference Manual's. */
#include "amiga/graphics.h"
#include "amiga/hardware.h"
#include "check.h"

static LONG last_move(const struct View *view, UWORD address)
{
    LONG value = -1;
    for (const UWORD *word = view->LOFCprList->start; word[0] != 0xFFFF; word += 2)
        value = word[0] == address ? word[1] : value;
    return value;
}

static void check_view(void)
{
    struct View view, *old = GfxBase->ActiView;
    struct ViewPort vp;
    struct RasInfo info = {NULL, AllocBitMap(640, 200, 2, BMF_CLEAR, NULL)};
    InitView(&view), InitVPort(&vp);
    view.ViewPort = &vp, vp.RasInfo = &info, vp.ColorMap = GetColorMap(4);
    vp.DWidth = 320, vp.DHeight = 200;
    vp.UCopIns = AllocMem(sizeof *vp.UCopIns, MEMF_CLEAR);
    CWAIT(vp.UCopIns, 50, 0), CMOVE(vp.UCopIns, custom.color[31], 0xABC), CEND(vp.UCopIns);
    CHECK(!MakeVPort(&view, &vp) && !MrgCop(&view));
    CHECK(last_move(&view, REGISTER(ddfstrt)) == 0x38 && last_move(&view, REGISTER(ddfstop)) == 0xD0 && last_move(&view, REGISTER(bpl1mod)) == 40);
    SetRGB4(&vp, 1, 1, 2, 3);
    CHECK(last_move(&view, REGISTER(color[1])) == 0x123 && last_move(&view, REGISTER(color[31])) == 0xABC);
    info.RxOffset = 3;
    ScrollVPort(&vp);
    CHECK(last_move(&view, REGISTER(ddfstrt)) == 0x30 && last_move(&view, REGISTER(bplcon1)) == 0xDD && last_move(&view, REGISTER(bpl1mod)) == 38);
    Disable(), LoadView(&view), LoadView(NULL), Enable();
    WaitTOF(), WaitTOF();
    CHECK(custom.dmaconr & DMAF_RASTER);
    LoadView(old), WaitTOF();
    FreeVPortCopLists(&vp), FreeCprList(view.LOFCprList), FreeColorMap(vp.ColorMap), FreeBitMap(info.BitMap);
}

static void check_database(void)
{
    struct DimensionInfo sizes;
    CHECK(GetDisplayInfoData(NULL, &sizes, sizeof sizes, DTAG_DIMS, PAL_MONITOR_ID | HIRESLACE_KEY) && sizes.Nominal.MaxX == 639 && sizes.Nominal.MaxY == 511);
    CHECK(!ModeNotAvailable(HAM_KEY) && !FindDisplayInfo(0x50001000));
    CHECK_EQUAL(!ModeNotAvailable(VGAPRODUCT_KEY), (GfxBase->ChipRevBits0 & GFXF_HR_DENISE) != 0);
    CHECK_EQUAL(BestModeIDA((struct TagItem[]){{BIDTAG_NominalWidth, 320}, {BIDTAG_NominalHeight, 256}, {BIDTAG_Depth, 5}, {TAG_DONE}}), PAL_MONITOR_ID);
}

static void check_bobs(void)
{
    static UWORD image[] CHIP = {0xF000, 0x9000}, mask[2] CHIP, saved[4] CHIP;
    struct RastPort rp;
    struct GelsInfo gels = {};
    struct VSprite head = {}, tail = {}, gel = {.Flags = SAVEBACK | OVERLAY, .Y = 3, 13, 2, 1, 1, .ImageData = image, .CollMask = mask, .PlanePick = 2};
    struct Bob bob = {0, saved, mask, .BobVSprite = &gel};
    InitRastPort(&rp);
    rp.BitMap = AllocBitMap(64, 16, 2, 0, NULL), rp.GelsInfo = &gels, gel.VSBob = &bob;
    SetRast(&rp, 1), InitGels(&head, &tail, &gels), InitMasks(&gel), AddBob(&bob, &rp), DrawGList(&rp, NULL);
    CHECK(ReadPixel(&rp, 16, 4) == 2 && ReadPixel(&rp, 15, 4) == 1);
    gel.X = 30;
    SortGList(&rp), DrawGList(&rp, NULL);
    CHECK(ReadPixel(&rp, 16, 4) == 1 && ReadPixel(&rp, 30, 3) == 2);
    RemBob(&bob), DrawGList(&rp, NULL);
    CHECK(ReadPixel(&rp, 30, 3) == 1 && bob.Flags & BOBNIX);
    FreeBitMap(rp.BitMap);
}

void check_display(void) { check_view(), check_database(), check_bobs(); }
