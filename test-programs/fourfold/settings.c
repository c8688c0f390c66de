/* Settings are words such as LEVEL=3. They come from Fourfold.prefs, and then from the icon's tool
 * types or the shell's arguments, which therefore win. */
#include "fourfold.h"

static const char PREFS[] = "Fourfold.prefs";

struct Settings settings = {"You", .level = 1, .sound = true};
static struct Settings saved;
bool force_ntsc, ponders;

/* A word alone means 1. The level is kept from 0, but written from 1. */
static const struct { const char *key; LONG *value, first, last, bias; } numbers[] = {
    {"LEVEL", &settings.level, 1, LEVELS, 1},
    {"SOUND", &settings.sound, 0, 1},
    {"AMIGASTARTS", &settings.amiga_starts, 0, 1},
    {"WON", &settings.won, 0, 9999},
    {"LOST", &settings.lost, 0, 9999},
};

static void apply(const char *word)
{
    if (starts_caseless(word, "NAME="))
        copy_text(settings.name, strchr(word, '=') + 1, NAME_LETTERS + 1);
    if (!compare_caseless(word, "NTSC"))
        force_ntsc = true;
    if (!compare_caseless(word, "PONDER"))
        ponders = true;
    for (int i = 0; i < COUNT(numbers); i++) {
        if (!starts_caseless(word, numbers[i].key))
            continue;
        const char *rest = word + strlen(numbers[i].key);
        LONG value = 1;
        if (!*rest || (*rest == '=' && parse_number(rest + 1, &value)))
            *numbers[i].value = clamp(value, numbers[i].first, numbers[i].last) - numbers[i].bias;
    }
}

static void apply_each(const char *text, char separator)
{
    while (*text) {
        char word[32];
        const char *end = strchr(text, separator) ?: text + strlen(text);
        copy_text(word, text, min(sizeof word, end - text + 1));
        apply(word);
        text = *end ? end + 1 : end;
    }
}

static void apply_tool_types(void)
{
    if (!(IconBase = OpenLibrary("icon.library", 0)))
        return;
    struct DiskObject *icon = GetDiskObject(workbench_message->sm_ArgList[0].wa_Name);
    if (icon) {
        for (char **type = icon->do_ToolTypes; type && *type; type++)
            apply(*type);
        FreeDiskObject(icon);
    }
    CloseLibrary(IconBase);
}

void load_settings(const char *arguments)
{
    LONG size;
    char *text = read_file(PREFS, &size);
    if (text)
        apply_each(text, '\n');
    release(text);
    if (workbench_message)
        apply_tool_types();
    apply_each(arguments, ' ');
    saved = settings;
}

bool settings_changed(void) { return memcmp(&saved, &settings, sizeof saved); }

bool save_settings(void)
{
    char text[128];
    int length = format(text, sizeof text, "NAME=%s\n", settings.name);
    for (int i = 0; i < COUNT(numbers); i++)
        length += format(text + length, sizeof text - length, "%s=%d\n", numbers[i].key,
                         *numbers[i].value + numbers[i].bias);
    BPTR file = Open(PREFS, MODE_NEWFILE);
    if (!file)
        return false;
    bool written = Write(file, text, length) == length;
    Close(file);
    if (written)
        saved = settings;
    return written;
}
