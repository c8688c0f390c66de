/* Intuition: screens, windows, gadgets and menus. */
#pragma once
#include "input.h"
#include "intuition/base.h"
#include "intuition/gadgets.h"
#include "intuition/menus.h"
#include "intuition/preferences.h"
#include "intuition/requesters.h"
#include "intuition/screens.h"
#include "intuition/windows.h"

extern struct IntuitionBase *IntuitionBase;
#include "calls/intuition.h"
