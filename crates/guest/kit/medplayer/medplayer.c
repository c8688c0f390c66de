/* medplayer.library's entry points, and the loading of modules. */
#include "../common/cia_timer.h"
#include "amiga/audio.h"
#include "amiga/hardware.h"
#include "library.h"
#include "med.h"

enum { OLD_TEMPOS = 10, OLD_TEMPO_TICKS = 2417, TEMPO_TICKS = 470000, USUAL_TEMPO = 33 };

static struct CiaTimer timer;
static struct IOAudio channels;
static struct MsgPort unheard = {.mp_Flags = PA_IGNORE};
static struct Module *volatile current;

struct Block block_of(const struct Module *module, const UBYTE *data)
{
    const UWORD *words = (CPTR)data;
    return module->id == ID_MMD0 ? (struct Block){data[0], data[1] + 1, 3, data + 2}
                                 : (struct Block){words[0], words[1] + 1, 4, data + 8};
}

/* Tempos up to 10 are Soundtracker's. */
void set_tempo(ULONG wanted)
{
    UWORD tempo = max((UWORD)wanted, 1), flags = current ? current->song->flags2 : 0;
    ULONG ticks = flags & FLAG2_BPM       ? 10 * timer_frequency() / (tempo * ((flags & FLAG2_BMASK) + 1))
                  : tempo <= OLD_TEMPOS ? tempo * OLD_TEMPO_TICKS
                                        : TEMPO_TICKS / tempo;
    if (timer.resource)
        set_timer_period(&timer, clamp(ticks, 1000, 0xFFFF));
}

void on_timer(void)
{
    if (current && current->is_playing)
        play_tick(current);
}
REGISTER_ENTRY(timer_entry, on_timer)

void stop_player(void)
{
    if (!timer.resource)
        return;
    stop_timer(&timer);
    if (current)
        current->is_playing = false;
    silence();
}

void free_player(void)
{
    if (!timer.resource)
        return;
    stop_player();
    release_timer(&timer);
    CloseDevice(&channels.ioa_Request);
}

/* Returns whether it failed. */
LONG get_player(void)
{
    static const UBYTE all[] = {15};
    if (timer.resource)
        return true;
    new_list(&unheard.mp_MsgList);
    channels = (struct IOAudio){{{{.ln_Pri = ADALLOC_MAXPREC}, &unheard}}, 0, (APTR)all, sizeof all};
    if (OpenDevice("audio.device", 0, &channels.ioa_Request, 0))
        return true;
    timer.interrupt.is_Code = timer_entry;
    if (!obtain_timer(&timer))
        CloseDevice(&channels.ioa_Request);
    return !timer.resource;
}

bool is_busy(void) { return timer.resource; }

void continue_module(struct Module *module)
{
    if (!timer.resource || !(module = module ?: current))
        return;
    stop_player();
    current = module;
    start_fading(0);
    set_tempo(module->song->tempo ?: USUAL_TEMPO);
    module->tick = module->song->ticks_per_line;
    module->is_playing = 0xFFFF;
    start_timer(&timer, true);
}

void play_module(struct Module *module)
{
    if (!timer.resource || !(module = module ?: current))
        return;
    stop_player();
    module->position = module->line = 0;
    ciaa.ciapra = module->song->flags & FLAG_FILTERON ? ciaa.ciapra & ~CIAF_LED : ciaa.ciapra | CIAF_LED;
    continue_module(module);
}

void fade_out(ULONG lines) { start_fading(max((UWORD)lines, 1)); }
struct Module *current_module(void) { return current; }

/* Turns an offset from `base` into an address, if so many bytes there lie inside the module. */
static bool relocate(const struct Module *module, CPTR base, APTR field, ULONG bytes)
{
    ULONG *offset = field, room = module->length - ((const char *)base - (const char *)module);
    if (!*offset || *offset & 1 || *offset > room || bytes > room - *offset)
        return false;
    *offset += (ULONG)base;
    return true;
}

static bool fits(const struct Module *module, CPTR start, ULONG bytes)
{
    return bytes <= (const char *)module + module->length - (const char *)start;
}

static bool relocate_instrument(struct Module *module, struct Sample **field)
{
    if (!relocate(module, module, field, sizeof **field))
        return false;
    struct Synth *synth = (APTR)*field;
    if (synth->type >= SAMPLE)
        return fits(module, (*field)->data, synth->length);
    if (!fits(module, synth, sizeof *synth) || synth->wave_count > MOST_WAVES || !fits(module, synth->waves, 4 * synth->wave_count))
        return false;
    for (int i = 0; i < synth->wave_count; i++) {
        if (!relocate(module, synth, &synth->waves[i], sizeof(UWORD)))
            return false;
        const struct Sample *sample = (APTR)synth->waves[i];
        bool is_whole = !i && synth->type == HYBRID ? fits(module, sample, sizeof *sample) && fits(module, sample->data, sample->length)
                                                   : fits(module, synth->waves[i]->data, 2 * synth->waves[i]->words);
        if (!is_whole)
            return false;
    }
    return true;
}

LONG relocate_module(struct Module *module)
{
    if (!relocate(module, module, &module->song, sizeof *module->song))
        return false;
    const struct Song *song = module->song;
    if (song->instruments > INSTRUMENTS || !relocate(module, module, &module->blocks, 4 * song->blocks) ||
        (module->instruments && !relocate(module, module, &module->instruments, 4 * song->instruments)))
        return false;
    for (int i = 0; i < song->blocks; i++) {
        if (!relocate(module, module, &module->blocks[i], 8))
            return false;
        struct Block block = block_of(module, module->blocks[i]);
        if (block.tracks > 64 || !fits(module, block.notes, block.tracks * block.lines * block.note_bytes))
            return false;
    }
    for (int i = 0; module->instruments && i < song->instruments; i++)
        if (module->instruments[i] && !relocate_instrument(module, &module->instruments[i]))
            return false;
    struct Expansion *expansion = relocate(module, module, &module->expansion, sizeof *expansion) ? module->expansion : NULL;
    if (expansion && !relocate(module, module, &expansion->extras, (ULONG)expansion->extras_count * expansion->extras_bytes))
        expansion->extras = NULL;
    module->expansion = expansion;
    return true;
}

void unload_module(struct Module *module)
{
    if (module && module == current) {
        stop_player();
        current = NULL;
    }
    if (module)
        FreeMem(module, module->length);
}

struct Module *load_module(const char *path)
{
    BPTR file = Open(path, MODE_OLDFILE);
    if (!file)
        return NULL;
    Seek(file, 0, OFFSET_END);
    LONG length = Seek(file, 0, OFFSET_BEGINNING);
    struct Module *module = length > (LONG)sizeof *module ? AllocMem(length, MEMF_CHIP) : NULL;
    bool is_read = module && Read(file, module, length) == length;
    Close(file);
    if (module)
        module->length = length;
    if (is_read && (module->id == ID_MMD0 || module->id == ID_MMD1) && relocate_module(module))
        return module;
    unload_module(module);
    return NULL;
}

LIBRARY("medplayer.library", 2, 1,
    FUNCTION(get_player)
    FUNCTION(free_player)
    FUNCTION(play_module, a0)
    FUNCTION(continue_module, a0)
    FUNCTION(stop_player)
    FUNCTION(fade_out, d0)
    FUNCTION(set_tempo, d0)
    FUNCTION(load_module, a0)
    FUNCTION(unload_module, a0)
    FUNCTION(current_module)
    RESERVED(1) /* ResetMIDI: there is no MIDI */
    MISSING(SetModnum, 0)
    FUNCTION(relocate_module, a0))
