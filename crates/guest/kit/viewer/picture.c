/* Showing an ILBM picture on a screen of its own. */
#include "../common/iff_file.h"
#include "viewer.h"

enum { MOST_PENS = 256 };

static LONG show(struct Chunk *form)
{
    const struct BitMapHeader *header = picture_header(form);
    if (!header || header->bmh_Depth - 1u >= 8)
        return ERROR_OBJECT_WRONG_TYPE;
    struct Screen *screen = OpenScreen(&(struct NewScreen){
        0, 0, max(header->bmh_Width, 64), max(header->bmh_Height, 32), header->bmh_Depth, 0, 0,
        picture_mode(form) & (HIRES | HAM | EXTRA_HALFBRITE | LACE), CUSTOMSCREEN | SCREENQUIET});
    struct Window *window = screen ? OpenWindow(&(struct NewWindow){
        0, 0, screen->Width, screen->Height, 0, 0, IDCMP_MOUSEBUTTONS | IDCMP_VANILLAKEY,
        WFLG_BORDERLESS | WFLG_ACTIVATE | WFLG_RMBTRAP | WFLG_SIMPLE_REFRESH | WFLG_NOCAREREFRESH,
        .Screen = screen, .Type = CUSTOMSCREEN}) : NULL;
    LONG error = ERROR_NO_FREE_STORE;
    if (window) {
        UWORD colours[MOST_PENS];
        LoadRGB4(&screen->ViewPort, colours, picture_colours(form, colours, screen->ViewPort.ColorMap->Count));
        error = decode_picture(form, screen->RastPort.BitMap) ? 0 : ERROR_OBJECT_WRONG_TYPE;
        if (!error)
            Wait(1ul << window->UserPort->mp_SigBit | SIGBREAKF_CTRL_C);
        CloseWindow(window);
    }
    if (screen)
        CloseScreen(screen);
    return error;
}

bool view_picture(const char *path, LONG *error)
{
    LONG size;
    char *file = read_file(path, &size);
    struct Chunk *form = file ? form_in(file, size) : NULL;
    bool is_picture = form && form->type == ID_ILBM;
    if (is_picture)
        *error = show(form);
    release(file);
    return is_picture;
}
