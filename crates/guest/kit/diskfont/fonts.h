/* The parts of diskfont.library. Every font lies in a segment list, whether loaded or made. */
#pragma once
#include "../common/files.h"
#include "../common/host.h"
#include "amiga/diskfont.h"

/* The glyph after the last letter stands for all that are missing. */
static inline int glyph_count(const struct TextFont *font) { return font->tf_HiChar - font->tf_LoChar + 2; }

/* load.c. Each returns NULL for what is missing or damaged. */
struct FontContentsHeader *read_contents(const char *path);
struct DiskFontHeader *load_font(const char *path);
/* A cleared font with room for `bytes` after its header. */
struct DiskFontHeader *new_font(ULONG bytes);
struct DiskFontHeader *substitute_font(const char *name, int height);
void free_font(struct DiskFontHeader *header);

/* scale.c */
struct DiskFontHeader *scale_font(const struct TextFont *source, int height);
/* Topaz 9 or 11, from Topaz 8. */
struct DiskFontHeader *derive_topaz(const struct TextFont *topaz8, int height);
