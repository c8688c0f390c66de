/* The format of a track. Each sector is two sync words and then fields, each of which has all its odd
 * bits and then all its even ones. Every data bit follows a clock bit, which is 1 between two zeros. */
#include "trackdisk.h"

enum { SYNC_WORD = 0x4489, DATA_BITS = 0x55555555, LABEL_LONGS = TD_LABELSIZE / 4, DATA_LONGS = TD_SECTOR / 4 };

struct RawSector { ULONG info[2], label[2 * LABEL_LONGS], header_sum[2], data_sum[2], data[2 * DATA_LONGS]; };
union Info { ULONG all; struct { UBYTE format, track, sector, until_gap; }; };

/* Gives the checksum of what it read. */
static ULONG decode(const ULONG *odd, ULONG *to, WORD longs)
{
    const ULONG *even = odd + longs;
    ULONG sum = 0, mask = DATA_BITS;
    __asm__("" : "+d"(mask));
    for (longs--; longs != -1; longs--) {
        ULONG high = *odd++ & mask, low = *even++ & mask;
        sum ^= high ^ low;
        *to++ = high + high + low;
    }
    return sum;
}

static ULONG decode_long(const ULONG *raw) { return (raw[0] & DATA_BITS) << 1 | (raw[1] & DATA_BITS); }

bool decode_track(struct Drive *drive, const UWORD *raw, ULONG bytes)
{
    const UWORD *last = (CPTR)raw + bytes - sizeof(struct RawSector);
    /* The controller keeps back the sync word that starts it. */
    for (bool follows_sync = true; raw <= last;) {
        if (*raw == SYNC_WORD || !follows_sync) {
            follows_sync = *raw++ == SYNC_WORD;
            continue;
        }
        follows_sync = false;
        const struct RawSector *found = (CPTR)raw;
        union Info info;
        ULONG label[LABEL_LONGS], sum = decode(found->info, &info.all, 1) ^ decode(found->label, label, LABEL_LONGS);
        if (info.sector >= drive->sectors || !drive->errors[info.sector])
            continue;
        struct Sector *sector = &drive->cache[info.sector];
        UBYTE *error = &drive->errors[info.sector];
        if (sum != decode_long(found->header_sum))
            *error = TDERR_BadHdrSum;
        else if (info.track != drive->cached_track)
            *error = TDERR_BadSecID;
        else
            *error = decode(found->data, sector->data, DATA_LONGS) == decode_long(found->data_sum) ? 0 : TDERR_BadSecSum;
        memcpy(sector->label, label, sizeof label);
        if (!*error)
            raw = (CPTR)(found + 1);
    }
    for (int sector = 0; sector < drive->sectors; sector++)
        if (drive->errors[sector])
            return false;
    return true;
}

static inline void put_bits(ULONG *to, ULONG bits)
{
    *to = bits | (~(bits << 1 | bits >> 1 | (to[-1] & 1 ? 1ul << 31 : 0)) & ~DATA_BITS);
}

static void encode(ULONG *to, const ULONG *from, WORD longs)
{
    for (int i = 0; i < longs; i++)
        put_bits(to++, from[i] >> 1 & DATA_BITS);
    for (int i = 0; i < longs; i++)
        put_bits(to++, from[i] & DATA_BITS);
}

static ULONG checksum(const ULONG *data, WORD longs, ULONG sum)
{
    while (longs--)
        sum ^= *data++;
    return (sum ^ sum >> 1) & DATA_BITS;
}

/* The gap comes first, so that the end of the track overwrites some of that and none of a sector. */
void encode_track(const struct Drive *drive, UWORD *raw, ULONG bytes)
{
    enum { SECTOR_BYTES = 8 + sizeof(struct RawSector), TAIL_BYTES = 4 };
    ULONG gap = bytes - drive->sectors * SECTOR_BYTES - TAIL_BYTES, *to = (APTR)raw + gap;
    memset(raw, 0xAA, gap);
    for (int number = 0; number < drive->sectors; number++) {
        const struct Sector *sector = &drive->cache[number];
        union Info info = {.format = 0xFF, drive->cached_track, number, drive->sectors - number};
        put_bits(to++, 0);
        *to++ = SYNC_WORD << 16 | SYNC_WORD;
        struct RawSector *made = (APTR)to;
        encode(made->info, &info.all, 1);
        encode(made->label, sector->label, LABEL_LONGS);
        encode(made->header_sum, &(ULONG){checksum(sector->label, LABEL_LONGS, info.all)}, 1);
        encode(made->data_sum, &(ULONG){checksum(sector->data, DATA_LONGS, 0)}, 1);
        encode(made->data, sector->data, DATA_LONGS);
        to = (APTR)(made + 1);
    }
    put_bits(to, 0);
}
