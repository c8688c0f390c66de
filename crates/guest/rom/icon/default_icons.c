/* The icons of what has none: a few boxes each. */
#ifdef IN_ROM
#include "rom.h"
#endif
#include "amiga/workbench.h"
#include "support.h"

enum { WIDTH = 48, HEIGHT = 20, DARK = 1, LIGHT, BLUE };

/* Each list ends with a width of 0. A box is filled with its pen and edged with the dark one. */
static const struct Box { UBYTE x, y, width, height, pen; } boxes[][5] = {
    [WBDISK] = {{6, 0, 36, 20, BLUE}, {14, 0, 20, 7, 0}, {26, 1, 5, 5, DARK}, {11, 9, 26, 11, LIGHT}},
    [WBDRAWER] = {{0, 3, 48, 15, 0}, {4, 5, 40, 11, LIGHT}, {17, 9, 14, 3, BLUE}},
    [WBTOOL] = {{2, 1, 44, 18, LIGHT}, {2, 1, 44, 5, BLUE}, {8, 9, 18, 2, DARK}, {8, 13, 28, 2, DARK}},
    [WBPROJECT] = {{9, 0, 30, 20, LIGHT}, {14, 4, 20, 1, DARK}, {14, 8, 20, 1, DARK}, {14, 12, 12, 1, DARK}},
};

bool draw_default_icon(struct DiskObject *icon, struct Remember **memory)
{
    struct { struct Image image; struct DrawerData drawer; char *no_tool_types; } *parts = AllocRemember(memory, sizeof *parts, MEMF_CLEAR);
    UBYTE *planes = AllocRemember(memory, 2 * RASSIZE(WIDTH, HEIGHT), MEMF_CHIP | MEMF_CLEAR), type = icon->do_Type;
    if (!parts || !planes)
        return false;
    struct BitMap bitmap = {WIDTH / 8, HEIGHT, .Depth = 2, .Planes = {planes, planes + RASSIZE(WIDTH, HEIGHT)}};
    struct RastPort rp;
    InitRastPort(&rp);
    rp.BitMap = &bitmap;
    for (const struct Box *box = boxes[type < COUNT(boxes) ? type : type == WBGARBAGE ? WBDRAWER : WBDISK]; box->width; box++) {
        SetAPen(&rp, DARK);
        RectFill(&rp, box->x, box->y, box->x + box->width - 1, box->y + box->height - 1);
        SetAPen(&rp, box->pen);
        if (box->height > 2)
            RectFill(&rp, box->x + 2, box->y + 1, box->x + box->width - 3, box->y + box->height - 2);
    }
    WaitBlit();
    parts->image = (struct Image){0, 0, WIDTH, HEIGHT, 2, (UWORD *)planes, 3};
    parts->drawer.dd_NewWindow = (struct NewWindow){50, 30, 400, 120, 0xFF, 0xFF, .Type = WBENCHSCREEN};
    *icon = (struct DiskObject){
        WB_DISKMAGIC, WB_DISKVERSION,
        {NULL, 0, 0, WIDTH, HEIGHT, GFLG_GADGIMAGE, GACT_RELVERIFY | GACT_IMMEDIATE, GTYP_BOOLGADGET, &parts->image, .UserData = (APTR)WB_DISKREVISION},
        type, NULL, &parts->no_tool_types, NO_ICON_POSITION, NO_ICON_POSITION, type == WBTOOL || type == WBPROJECT ? NULL : &parts->drawer, NULL, 4096};
    return true;
}
