/* The Preferences of Kickstart 1.3, which are also the format of DEVS:system-configuration. */
#pragma once
#include "../timer.h"

enum { FILENAME_SIZE = 30, DEVNAME_SIZE = 16, POINTERSIZE = 36 };
struct Preferences {
    BYTE FontHeight;
    UBYTE PrinterPort;
    UWORD BaudRate;
    struct timeval KeyRptSpeed, KeyRptDelay, DoubleClick;
    UWORD PointerMatrix[POINTERSIZE];
    BYTE XOffset, YOffset;
    UWORD color17, color18, color19, PointerTicks, color0, color1, color2, color3;
    BYTE ViewXOffset, ViewYOffset;
    WORD ViewInitX, ViewInitY;
    UWORD EnableCLI, PrinterType;
    char PrinterFilename[FILENAME_SIZE];
    UWORD PrintPitch, PrintQuality, PrintSpacing, PrintLeftMargin, PrintRightMargin;
    UWORD PrintImage, PrintAspect, PrintShade;
    WORD PrintThreshold;
    UWORD PaperSize, PaperLength, PaperType;
    UBYTE SerRWBits, SerStopBuf, SerParShk, LaceWB, Pad[12];
    char PrtDevName[DEVNAME_SIZE];
    UBYTE DefaultPrtUnit, DefaultSerUnit;
    BYTE RowSizeChange, ColumnSizeChange;
    UWORD PrintFlags, PrintMaxWidth, PrintMaxHeight;
    UBYTE PrintDensity, PrintXOffset;
    UWORD wb_Width, wb_Height;
    UBYTE wb_Depth, ext_size;
};
_Static_assert(sizeof(struct Preferences) == 232, "Preferences");
enum { TOPAZ_EIGHTY = 8, TOPAZ_SIXTY };
enum { LACEWB = 1 };
enum { SCREEN_DRAG = 0x4000, MOUSE_ACCEL = 0x8000 }; /* In EnableCLI */
enum { PARALLEL_PRINTER, SERIAL_PRINTER };
enum { BAUD_110, BAUD_300, BAUD_1200, BAUD_2400, BAUD_4800, BAUD_9600, BAUD_19200, BAUD_MIDI };
enum { US_LETTER, US_LEGAL = 0x10, N_TRACTOR = 0x20, W_TRACTOR = 0x30, EURO_A4 = 0x90 };
