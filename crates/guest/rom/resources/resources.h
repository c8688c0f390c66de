/* The small resources, each of which shares out a piece of hardware. */
#pragma once
#define IMPLEMENTS_PotgoBase OWN
#define IMPLEMENTS_MiscBase OWN
#define IMPLEMENTS_BattClockBase OWN
#include "amiga/resources.h"
#include "rom.h"
