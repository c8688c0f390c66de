/* IFF files that lie whole in memory, and the pictures and sounds in them. */
#pragma once
#include "amiga/graphics.h"
#include "amiga/iffparse.h"
#include "support.h"

enum {
    ID_ILBM = MAKE_ID('I', 'L', 'B', 'M'), ID_BMHD = MAKE_ID('B', 'M', 'H', 'D'), ID_CMAP = MAKE_ID('C', 'M', 'A', 'P'),
    ID_CAMG = MAKE_ID('C', 'A', 'M', 'G'), ID_BODY = MAKE_ID('B', 'O', 'D', 'Y'), ID_8SVX = MAKE_ID('8', 'S', 'V', 'X'),
};
struct Chunk { LONG id; ULONG size; union { LONG type; UBYTE data[0]; }; };
enum { CHUNK_HEADER_BYTES = 8 };

struct BitMapHeader {
    UWORD bmh_Width, bmh_Height;
    WORD bmh_Left, bmh_Top;
    UBYTE bmh_Depth, bmh_Masking, bmh_Compression, bmh_Pad;
    UWORD bmh_Transparent;
    UBYTE bmh_XAspect, bmh_YAspect;
    WORD bmh_PageWidth, bmh_PageHeight;
};
enum { mskHasMask = 1, cmpNone = 0, cmpByteRun1 };

/* The FORM with which these bytes begin, or NULL. One that claims to be longer is cut to fit. */
struct Chunk *form_in(APTR bytes, ULONG size);
/* The first whole chunk of a kind, also in the FORMs within. */
struct Chunk *find_chunk(struct Chunk *form, LONG id);

struct BitMapHeader *picture_header(struct Chunk *form);
ULONG picture_mode(struct Chunk *form);
/* Gives 12-bit colours, and returns how many there are. */
int picture_colours(struct Chunk *form, UWORD *colours, int most);
/* Fills as much of a bitmap as the picture covers. False if the picture is damaged. */
bool decode_picture(struct Chunk *form, struct BitMap *bitmap);

/* Unpacks `bytes` of ByteRun1, and stores the first `kept`. Returns what follows, or NULL past `end`. */
const UBYTE *unpack_runs(const UBYTE *from, const UBYTE *end, UBYTE *to, LONG bytes, LONG kept);
/* Unpacks Fibonacci deltas, after their two bytes of header. */
void unpack_deltas(const UBYTE *from, BYTE *to, ULONG samples);
