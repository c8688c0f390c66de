/* Writes and writes, for the tests that kill Lorraine meanwhile. Each save is one number over and
 * over, which is one more than in the save before. A number is printed once its save is safe.
 *
 *   Writer tracks    saves to a sector on each of two cylinders of the disk in DF1:
 *   Writer N         formats that disk, writes N files to it or fills it, and prints how many
 *   Writer PATH      saves to a file, anew and in place by turns */
#include "support.h"

enum { SECTOR_BYTES = 512, CYLINDER_BYTES = 22 * 512 };
enum { PIECES = 40, TD_MOTOR = CMD_NONSTD, FAST_FILE_SYSTEM = 0x444F5301 };
static CHIP LONG piece[256];

static void fill_piece(LONG number)
{
    for (int index = 0; index < COUNT(piece); index++)
        piece[index] = number;
}

static bool save(const char *path, LONG mode, LONG pieces)
{
    BPTR file = Open(path, mode);
    while (file && pieces && Write(file, piece, sizeof piece) == sizeof piece)
        pieces--;
    return file && Close(file) && !pieces;
}

static int save_files(const char *path)
{
    BPTR file = Open(path, MODE_OLDFILE);
    Read(file, piece, sizeof piece);
    Close(file);
    for (LONG number = piece[0] + 1;; number++) {
        fill_piece(number);
        if (!save(path, number & 1 ? MODE_NEWFILE : MODE_OLDFILE, PIECES))
            return RETURN_ERROR;
        print("%d\n", number);
    }
}

static bool transfer(struct IOStdReq *request, UWORD command, LONG cylinder)
{
    request->io.io_Command = command;
    request->io_Data = piece;
    request->io_Length = SECTOR_BYTES;
    request->io_Offset = cylinder * CYLINDER_BYTES;
    return !DoIO(&request->io);
}

static int save_tracks(void)
{
    struct IOStdReq *request = open_device("trackdisk.device", 1, sizeof *request);
    if (!request || !transfer(request, CMD_READ, 2))
        return RETURN_ERROR;
    for (LONG number = piece[0] + 1;; number++) {
        fill_piece(number);
        if (!transfer(request, CMD_WRITE, 2) || !transfer(request, CMD_WRITE, 3) || !transfer(request, CMD_UPDATE, 0))
            return RETURN_ERROR;
        /* Lorraine saves a second after the last write, so the test is told just before that. */
        Delay(TICKS_PER_SECOND - 10);
        print("%d\n", number - 1);
        request->io.io_Command = TD_MOTOR;
        request->io_Length = 0;
        DoIO(&request->io);
        Delay(20);
    }
}

static int format_and_fill(LONG most)
{
    static const char name[] __attribute__((aligned(4))) = "\5Fresh";
    Delay(2 * TICKS_PER_SECOND);
    struct MsgPort *handler = DeviceProc("DF1:");
    if (!handler || !DoPkt(handler, ACTION_INHIBIT, DOSTRUE, 0, 0, 0, 0) ||
        !DoPkt(handler, ACTION_FORMAT, MKBADDR(name), FAST_FILE_SYSTEM, 0, 0, 0) ||
        !DoPkt(handler, ACTION_INHIBIT, DOSFALSE, 0, 0, 0, 0))
        return print("error %d\n", IoErr()), RETURN_ERROR;
    UnLock(CreateDir("DF1:Drawer"));
    char path[32];
    LONG count = 0;
    for (; count < most; count++) {
        format(path, sizeof path, "DF1:Drawer/%d", count);
        fill_piece(count);
        if (!save(path, MODE_NEWFILE, PIECES)) {
            DeleteFile(path);
            break;
        }
    }
    Delay(5 * TICKS_PER_SECOND);
    print("%d\n", count);
    return RETURN_OK;
}

int main(const char *arguments)
{
    LONG files;
    if (!compare_caseless(arguments, "tracks"))
        return save_tracks();
    return parse_number(arguments, &files) ? format_and_fill(files) : save_files(arguments);
}
