/* Filenote */
#include "command.h"

const char name[] = "Filenote", template[] = "FILE/A,COMMENT,QUIET/S";
enum { FILE, COMMENT };

static int note(const char *path, void *comment) { return SetComment(path, comment) ? RETURN_OK : complain(path); }
int run(const char *values[]) { return for_each_match(values[FILE], note, (APTR)(values[COMMENT] ?: "")); }
