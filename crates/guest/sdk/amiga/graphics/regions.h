/* graphics.library: regions, which are sets of rectangles that do not overlap. */
#pragma once
#include "bitmap.h"

/* Its bounds are relative to the top left corner of its region's. */
struct RegionRectangle { struct RegionRectangle *Next, *Prev; struct Rectangle bounds; };
struct Region { struct Rectangle bounds; struct RegionRectangle *RegionRectangle; };
