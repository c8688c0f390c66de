/* graphics.library: the display, drawing, text and animation. */
#pragma once
#include "exec.h"

#include "graphics/base.h"
#include "graphics/bitmap.h"
#include "graphics/copper.h"
#include "graphics/displayinfo.h"
#include "graphics/gels.h"
#include "graphics/layers.h"
#include "graphics/monitor.h"
#include "graphics/rastport.h"
#include "graphics/regions.h"
#include "graphics/sprite.h"
#include "graphics/text.h"
#include "graphics/videocontrol.h"
#include "graphics/view.h"

extern struct GfxBase *GfxBase;
#include "calls/graphics.h"
