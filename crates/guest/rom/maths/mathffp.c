/* mathffp.library. ffp.s has its arithmetic. */
#include "rom.h"

extern const UBYTE ffp_fix[], ffp_float[], ffp_compare[], ffp_test[], ffp_abs[], ffp_negate[], ffp_add[], ffp_subtract[],
    ffp_multiply[], ffp_divide[], ffp_floor[], ffp_ceiling[];

static const struct Vector vectors[] = {
    {-30, ffp_fix}, {-36, ffp_float}, {-42, ffp_compare}, {-48, ffp_test}, {-54, ffp_abs}, {-60, ffp_negate}, {-66, ffp_add},
    {-72, ffp_subtract}, {-78, ffp_multiply}, {-84, ffp_divide}, {-90, ffp_floor}, {-96, ffp_ceiling}, {0}};
LIBRARY(MathBase, "mathffp.library", 1, RTF_ON_DEMAND, -120, struct Library, vectors, NULL)
