/* What the files of utility.library share. */
#pragma once
#define IMPLEMENTS_UtilityBase OWN
#include "rom.h"

struct Utility { struct Library library; ULONG last_id; struct List root_names; };
#define UTILITY ((struct Utility *)ROM->UtilityBase)
