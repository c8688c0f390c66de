/* icon.library, for the Kickstarts that keep it on the Workbench disk. The code is the built-in ROM's. */
#include "amiga/workbench.h"
#include "library.h"

/* The headers have made calls of these names. */
#define FreeFreeList free_free_list
#define AddFreeList add_free_list
#define GetDiskObject get_icon
#define PutDiskObject put_icon
#define FreeDiskObject free_icon
#define FindToolType find_tool_type
#define MatchToolValue match_tool_value
#define BumpRevision bump_revision
#define GetDefDiskObject get_default_icon
#define PutDefDiskObject put_default_icon
#define GetDiskObjectNew get_any_icon
#define DeleteDiskObject delete_icon
void free_icon(struct DiskObject *icon);

#include "../../rom/icon/icons.h"

bool set_up(struct Library *base) { return open_intuition(); }

LIBRARY("icon.library", 40, 1,
    RESERVED(4)
    FUNCTION(free_free_list, a0)
    RESERVED(2)
    FUNCTION(add_free_list, a0, a1, a2)
    FUNCTION(get_icon, a0)
    FUNCTION(put_icon, a0, a1)
    FUNCTION(free_icon, a0)
    FUNCTION(find_tool_type, a0, a1)
    FUNCTION(match_tool_value, a0, a1)
    FUNCTION(bump_revision, a0, a1)
    RESERVED(1)
    FUNCTION(get_default_icon, d0)
    FUNCTION(put_default_icon, a0)
    FUNCTION(get_any_icon, a0)
    FUNCTION(delete_icon, a0))
