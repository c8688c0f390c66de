/* Intuition: screens, windows, gadgets and menus. */
#pragma once
#include "intuition/base.h"
#include "intuition/gadgets.h"
#include "intuition/menus.h"
#include "intuition/preferences.h"
#include "intuition/requesters.h"
#include "intuition/screens.h"
#include "intuition/windows.h"

enum {
    RAWKEY_SPACE = 0x40, RAWKEY_BACKSPACE, RAWKEY_TAB, RAWKEY_ENTER, RAWKEY_RETURN, RAWKEY_ESC,
    RAWKEY_UP = 0x4C, RAWKEY_DOWN, RAWKEY_RIGHT, RAWKEY_LEFT, RAWKEY_F1, RAWKEY_HELP = 0x5F,
};

extern struct IntuitionBase *IntuitionBase;
#include "calls/intuition.h"
