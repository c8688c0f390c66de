/* The numbers that the Amiga's code and the host agree on. This is their only definition: C and
 * assembly include it, and build.rs makes Rust constants of it. Each must be a plain number.
 *
 * Save states hold the code of older releases, so no number may change. */
#pragma once

/* The host drive's handler. The first is rung after every reset. */
#define SERVICE_RESET 1
#define SERVICE_HANDLER 2
#define SERVICE_MESSAGE 3
#define SERVICE_ORDER 4
#define SERVICE_MOUNTED 5
#define SERVICE_STOCK 6

/* The answers to SERVICE_ORDER. */
#define ORDER_NONE 0
#define ORDER_PUT_MESSAGE 1
#define ORDER_SIGNAL 2
#define ORDER_STOCK 3
#define ORDER_MOUNT 4
/* Where ORDER_MOUNT has the names of its volume and its device. */
#define ORDER_VOLUME_NAME 16
#define ORDER_DEVICE_NAME 48

/* The launcher. */
#define SERVICE_JOB 0x10
#define SERVICE_LOADING 0x11
#define SERVICE_LOADED 0x12
#define SERVICE_REFUSED 0x13
#define SERVICE_EXITED 0x14
#define SERVICE_DESERTED 0x15
#define SERVICE_VOLUME_WANTED 0x16
#define SERVICE_PLACED 0x17
#define SERVICE_AWAITED_DRIVES 0x18
/* Where the texts begin in the answer to SERVICE_JOB. */
#define JOB_TEXT 48

/* The patches that watch a program. */
#define SERVICE_NO_LIBRARY 0x20
#define SERVICE_NO_DEVICE 0x21
#define SERVICE_NO_MEMORY 0x22
#define SERVICE_ALERT 0x23
#define SERVICE_TRAP 0x24
#define SERVICE_NO_SCREEN 0x25

/* The system kit. Each is followed by its arguments. */
#define SERVICE_MISSING 0x100       /* module, function */
#define SERVICE_MATHS 0x101         /* see kit/maths/maths.h */
#define SERVICE_FONT_LIST 0x102     /* index, name buffer of 32 bytes: answers the height, or 0 */
#define SERVICE_FONT 0x103          /* name, height, buffer or NULL: answers the font's bytes */
#define SERVICE_PRINT 0x104         /* data, bytes */
#define SERVICE_PRINT_PICTURE 0x105 /* width, height, depth, planes, palette, modes: answers success */
#define SERVICE_TRANSLATE 0x106     /* text, bytes, buffer, its size: answers the text's bytes used */
#define SERVICE_SPEAK 0x107         /* phonemes, bytes, words a minute, pitch, volume */

/* What the host reads of the built-in ROM's struct RomState, which follows ExecBase. */
#define ROM_STATE_DEAD_END_ALERT 0
#define ROM_STATE_UNWRITTEN 8
#define ROM_STATE_SYS_BASE 16
