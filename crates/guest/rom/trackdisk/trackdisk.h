/* What the files of trackdisk.device share. One task serves all drives. */
#pragma once
#include "amiga/resources.h"
#include "amiga/trackdisk.h"
#include "rom.h"

enum { TRACKS = 160, MOST_SECTORS = 2 * NUMSECS, NO_TRACK = -1 };
/* For each 11 sectors: a turn of the disk with room to spare, and what is written. */
enum { RAW_TURN_BYTES = 13000, RAW_BYTES = 14716, RAW_WRITE_BYTES = 13630 };

struct Sector { ULONG label[TD_LABELSIZE / 4], data[TD_SECTOR / 4]; };

struct Drive {
    struct TDU_PublicUnit public;
    UBYTE number, sectors;
    bool has_disk, is_protected, is_spinning, knows_position, is_dirty;
    /* The track that `cache` holds, and for each of its sectors the error that spoils it, or 0. */
    WORD cached_track;
    UBYTE errors[MOST_SECTORS];
    struct Sector *cache;
    struct List change_requests;
    struct Interrupt *change_interrupt;
};

struct Trackdisk {
    struct Library library;
    struct MsgPort port, controller_port;
    struct DiscResourceUnit controller;
    struct timerequest poll;
    struct Drive *drives[NUMUNITS];
    /* The chip RAM that the controller reads into and writes from. */
    UWORD *raw;
    ULONG raw_bytes;
    /* The length with which the index interrupt is to start a transfer, or 0. */
    UWORD length_at_index;
};
#define TRACKDISK ((struct Trackdisk *)ROM->TrackdiskBase)
enum { PORT_SIGNAL = 16, CONTROLLER_SIGNAL, DONE_SIGNAL };

/* drive.c. All but the first need the drive to be selected. */
void select_drive(struct Drive *drive);
void deselect_drive(struct Drive *drive);
void switch_motor(struct Drive *drive, bool on);
/* Notes whether the disk has come or gone, and tells those who asked. */
void look_for_change(struct Drive *drive);
LONG seek_track(struct Drive *drive, UWORD track);
/* `flags` are IOTDF_INDEXSYNC and IOTDF_WORDSYNC. */
LONG transfer_raw(struct Drive *drive, UWORD track, APTR memory, ULONG bytes, bool writes, UBYTE flags);
void disk_block_done(void), disk_index_seen(void);

/* mfm.c */
/* Decodes into the cache those sectors that it still lacks, and says whether it now has all. */
bool decode_track(struct Drive *drive, const UWORD *raw, ULONG bytes);
void encode_track(const struct Drive *drive, UWORD *raw, ULONG bytes);
