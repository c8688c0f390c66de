/* The requesters that asl, req, reqtools and arp.library share. Each returns false if it is cancelled. */
#pragma once
#include "dialog.h"

enum { PATTERN_BYTES = 64 };

struct FileChoice {
    struct Venue venue;
    const char *accept_label, *cancel_label;
    bool drawers_only, hide_icons, edit_pattern, saving;
    /* Files are listed if they match `pattern` or it is empty, and `filter` agrees or is NULL. */
    bool (*filter)(struct FileChoice *choice, struct FileInfoBlock *entry);
    /* If it is set, Shift and a click choose further files, and this gets the names of all. */
    struct Names *all;
    char drawer[PATH_BYTES], file[NAME_BYTES], pattern[PATTERN_BYTES];
};
bool choose_file(struct FileChoice *choice);

struct FontChoice {
    struct Venue venue;
    bool fixed_width_only;
    UWORD lowest, tallest;
    bool (*filter)(struct FontChoice *choice, const struct TextAttr *font);
    struct TextAttr font;
    char name[32];
};
bool choose_font(struct FontChoice *choice);

struct ModeChoice {
    struct Venue venue;
    bool edit_depth;
    ULONG property_flags, property_mask, least_width, most_width, least_height, most_height;
    UWORD least_depth, most_depth;
    bool (*filter)(struct ModeChoice *choice, ULONG mode);
    ULONG mode, width, height;
    UWORD depth;
};
bool choose_mode(struct ModeChoice *choice);

/* Keeps input from a window, and shows that it is busy. Returns what unlock_window needs. */
APTR lock_window(struct Window *window);
void unlock_window(struct Window *window, APTR lock);
void show_busy_pointer(struct Window *window);

/* Lets the user change the screen's colours. Returns the selected pen, or -1. */
int edit_colours(const struct Venue *venue, int pen);

/* Lines of text, then perhaps a field, then buttons. The last button cancels. */
enum { MOST_BUTTONS = MOST_GADGETS - 1 };
struct Prompt {
    struct Venue venue;
    const char *text;
    bool is_centred;
    char *field;
    int field_size, field_columns;
    const struct Button *buttons;
    int button_count;
    /* The ID that Return gives, or NO_EVENT. */
    int default_id;
    struct Dialog *dialog;
    struct Control *control;
};
/* Sets `dialog`, which the caller closes. */
bool open_prompt(struct Prompt *prompt);
/* The ID of the button that was chosen; or NO_EVENT, if there is none yet and it is not to wait. */
int prompt_answer(struct Prompt *prompt, bool waits);
bool edit_text(const struct Venue *venue, char *text, int size, int columns);
/* Shows lines of text. Return picks the first of the three buttons. Returns a button's ID. */
int show_message(const struct Venue *venue, const char *text, const struct Button buttons[3]);
