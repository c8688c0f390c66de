/* Sounds through audio.device: one plucked note, played at several pitches. */
#include "amiga/audio.h"
#include "fourfold.h"

enum { WAVE_BYTES = 16, WAVES = 96, FULL_VOLUME = 64 };
/* Periods, for a wave of 16 bytes. */
enum { C4 = 847, E4 = 673, G4 = 566, C5 = 424, E5 = 336, G5 = 283, C6 = 212 };
static const UWORD tunes[][5] = {
    [PLAYER_DISC] = {G5}, [AMIGA_DISC] = {C5}, [VICTORY] = {C5, E5, G5, C6}, [DEFEAT] = {G4, E4, C4},
};

static CHIP BYTE pluck[WAVES][WAVE_BYTES] __attribute__((aligned(2)));
static struct IOAudio request;
static bool opened, playing;

void open_sound(void)
{
    static const BYTE sine[WAVE_BYTES] = {0, 49, 90, 117, 127, 117, 90, 49, 0, -49, -90, -117, -127, -117, -90, -49};
    static UBYTE any_channel[] = {1, 2, 4, 8};
    WORD level = 255;
    for (int wave = 0; wave < WAVES; wave++, level -= (level + 31) >> 5)
        for (int i = 0; i < WAVE_BYTES; i++)
            pluck[wave][i] = sine[i] * level >> 8;
    request.ioa_Request.io_Message.mn_ReplyPort = create_port();
    request.ioa_Request.io_Message.mn_Length = sizeof request;
    request.ioa_Data = any_channel;
    request.ioa_Length = sizeof any_channel;
    opened = request.ioa_Request.io_Message.mn_ReplyPort && !(BYTE)OpenDevice("audio.device", 0, &request.ioa_Request, 0);
}

static void finish_note(void)
{
    if (playing)
        WaitIO(&request.ioa_Request);
    playing = false;
}

void play_sound(enum Sound sound)
{
    for (const UWORD *note = tunes[sound]; opened && settings.sound && *note; note++) {
        finish_note();
        request.ioa_Request.io_Command = CMD_WRITE;
        request.ioa_Request.io_Flags = ADIOF_PERVOL;
        request.ioa_Data = pluck;
        request.ioa_Length = sizeof pluck;
        request.ioa_Period = *note;
        request.ioa_Volume = FULL_VOLUME;
        request.ioa_Cycles = 1;
        BeginIO(&request.ioa_Request);
        playing = true;
    }
}

void close_sound(void)
{
    finish_note();
    if (opened)
        CloseDevice(&request.ioa_Request);
    delete_port(request.ioa_Request.io_Message.mn_ReplyPort);
}
