#include "exercise.h"

#define BASE library
CALL(-30, LONG, Translate, (const char *, a0), (LONG, d0), (char *, a1), (LONG, d1))
enum { REQUEST_BYTES = 96, PRD_DUMPRPORT = 11, SDCMD_QUERY = 9, SDCMD_SETPARAMS = 11 };
enum { SERF_EOFMODE = 0x40 };

static LONG perform(struct IOStdReq *request, int command, const char *data, LONG length)
{
    request->io.io_Command = command;
    request->io_Data = (APTR)data;
    request->io_Length = length;
    return (BYTE)DoIO(&request->io);
}

static void write_to(const char *name, const char *text)
{
    BPTR file = Open(name, MODE_NEWFILE);
    print("%s took %d\n", name, file ? Write(file, text, strlen(text)) : -1);
    if (file)
        Close(file);
}

void printer(void)
{
    struct IOStdReq *request = open_device("printer.device", 0, REQUEST_BYTES);
    perform(request, CMD_WRITE, "\033#1\033[1mWhite\033[2", -1);
    perform(request, CMD_WRITE, "2m owes £5\r\nnot this", 12);
    write_to("PRT:", "1. e4\n");
    write_to("PAR:", "2. d4\n");

    struct Screen *screen = OpenScreen(&(struct NewScreen){0, 0, 320, 200, 2, 0, 1, 0, CUSTOMSCREEN});
    SetRGB4(&screen->ViewPort, 0, 15, 15, 15);
    SetRGB4(&screen->ViewPort, 3, 15, 8, 0);
    SetAPen(&screen->RastPort, 3);
    RectFill(&screen->RastPort, 60, 60, 69, 64);
    struct { struct IORequest io; APTR port, colours; ULONG modes; UWORD x, y, width, height; } *dump = (APTR)request;
    *dump = (typeof(*dump)){dump->io, &screen->RastPort, screen->ViewPort.ColorMap, 0, 55, 58, 21, 10};
    dump->io.io_Command = PRD_DUMPRPORT;
    print("dump: %d\n", (BYTE)DoIO(&dump->io));
    close_device(request);
}

void ports(void)
{
    struct { struct IOStdReq io; ULONG control, buffer, flags, baud; } *serial = open_device("serial.device", 0, REQUEST_BYTES);
    print("baud %d, ", serial->baud);
    serial->baud = 5;
    print("too slow: %d\n", perform(&serial->io, SDCMD_SETPARAMS, NULL, 0));
    perform(&serial->io, CMD_WRITE, "ATDT\n", -1);
    serial->io.io.io_Command = CMD_READ;
    serial->io.io_Length = 1;
    SendIO(&serial->io.io);
    print("read waits: %d, ", !CheckIO(&serial->io.io));
    AbortIO(&serial->io.io);
    print("aborted: %d\n", (BYTE)WaitIO(&serial->io.io));
    close_device(serial);
    write_to("SER:", "RING\n");
    Delay(2);
}

/* Exchanges lines with itself on another Amiga. The first line that it hears may be only a part. */
void cable(void)
{
    struct {
        struct IOStdReq io;
        ULONG control, buffer, flags, baud, break_time, terminators[2];
        UBYTE lengths[3], mode;
        UWORD status;
    } *serial = open_device("serial.device", 0, REQUEST_BYTES);
    char line[40] = "";
    serial->terminators[0] = serial->terminators[1] = 0x0A0A0A0A;
    serial->mode = SERF_EOFMODE;
    perform(&serial->io, SDCMD_SETPARAMS, NULL, 0);
    do {
        perform(&serial->io, CMD_WRITE, "Your move, Ä\n", -1);
        Delay(5);
        perform(&serial->io, SDCMD_QUERY, NULL, 0);
    } while (serial->io.io_Actual < 30);
    for (int lines = 0; lines < 3; lines++)
        perform(&serial->io, CMD_WRITE, "Your move, Ä\n", -1);
    for (int lines = 0; lines < 2; lines++)
        perform(&serial->io, CMD_READ, line, sizeof line - 1);
    print("%d bytes: %s", serial->io.io_Actual, line);
    Delay(2);
    close_device(serial);
}

void speech(void)
{
    static const char text[] = "Shall we play a game?";
    char phonemes[80];
    struct IOStdReq *voice = open_device("narrator.device", 0, REQUEST_BYTES);
    if (!voice || !use("translator.library", 0))
        return;
    print("short: %d, ", Translate(text, strlen(text), phonemes, 8));
    print("whole: %d, ", Translate(text, strlen(text), phonemes, sizeof phonemes));
    print("spoken: %d, ", perform(voice, CMD_WRITE, phonemes, strlen(phonemes)));
    print("%d\n", perform(voice, CMD_WRITE, "/HEHLOW", 7));
    close_device(voice);
    write_to("SPEAK:", "Your move.");
}
