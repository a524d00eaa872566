/* A loaded config. It never changes, so any thread may read it while holding a reference. */
#pragma once

#include <glib.h>

#include "app/config/finding.h"
#include "app/config/timetable.h"
#include "base/places.h"
#include "effects/pixel-scan/settings.h"

enum {
    CONFIG_MAX_BYTES = 1 << 20,
    CONFIG_MAX_LINE_BYTES = 16 << 10,
    CONFIG_MAX_NAME_BYTES = 40,
    CONFIG_MAX_CARDS = 1000,
    CONFIG_MAX_TEXT_CHARACTERS = 2000,
    CONFIG_MAX_ROWS = 100,
    CONFIG_MAX_ROW_CHARACTERS = 5000,
    CONFIG_MAX_QR_BYTES = 1000,
    CONFIG_MAX_BUTTONS = 500,
    CONFIG_MAX_LABEL_CHARACTERS = 100,
    CONFIG_MAX_VALUES = 500,
    CONFIG_MAX_VALUE_CHARACTERS = 200,
};

/* The card that shows the pictures of a stick with no cards of its own. */
#define CONFIG_STICK_CARD "usb"

enum { ROTATE_AUTO = -1 };

struct mode_config {
    enum { MODE_CONFIG_AUTO, MODE_CONFIG_PREFERRED, MODE_CONFIG_EXACT } kind;
    int width, height;
    double hertz; /* 0 when not given */
};

enum rgb_range_config { RGB_CONFIG_AUTO, RGB_CONFIG_FULL, RGB_CONFIG_LIMITED };

struct display_config {
    char *name; /* NULL for [display] */
    struct origin origin;
    bool enabled;
    struct mode_config mode;
    int rotate;    /* clockwise degrees, or ROTATE_AUTO */
    double margin; /* percent of each edge */
    int rgb_range;
    int render_limit; /* 0 for none */
    double max_fps;
    char *cec;    /* a node's path, or "none"; NULL for auto */
    char **cards; /* NULL for all */
};

enum { FLIP_NONE, FLIP_X, FLIP_Y, FLIP_XY };

struct calibration_config {
    bool given;
    float matrix[6];
};

struct input_config {
    char *label; /* NULL for [input] */
    struct origin origin;
    char *match;
    bool enabled;
    double idle_seconds;
    bool virtual_cursor;
    bool mouse_cursor;
    int rotate; /* clockwise degrees */
    int flip;
    struct calibration_config calibration;
    char *display; /* NULL for auto */
};

struct playlist_config {
    double seconds;
    double max_hold_seconds;
    double transition_seconds;
    bool reduced_motion;
    bool sync;
};

enum off_config { OFF_CONFIG_AUTO, OFF_CONFIG_BLACK, OFF_CONFIG_NO_SIGNAL, OFF_CONFIG_STANDBY };

struct schedule_config {
    struct timetable timetable;
    GTimeZone *zone; /* NULL for the system's */
    int off;
};

enum swipe_config { SWIPE_AUTO, SWIPE_YES, SWIPE_NO };

struct kiosk_config {
    char *home; /* a card's name, or NULL */
    double idle_seconds;
    int swipe;
};

struct usb_config {
    bool play;
    char *label; /* a glob, or NULL for any */
};

struct button_config {
    const char *card;
    const char *label; /* NULL for that card's headline */
};

enum layout_config {
    LAYOUT_AUTO,
    LAYOUT_PICTURE_LEFT,
    LAYOUT_PICTURE_RIGHT,
    LAYOUT_PICTURE_TOP,
    LAYOUT_OVER
};
enum corner { CORNER_TOP_LEFT, CORNER_TOP_RIGHT, CORNER_BOTTOM_LEFT, CORNER_BOTTOM_RIGHT };
enum order { ORDER_NAME, ORDER_SHUFFLE, ORDER_NEWEST };
enum captions { CAPTIONS_NO, CAPTIONS_FILES, CAPTIONS_NAMES };
enum { COUNT_ALL = -1 };

struct card_config {
    char *name;
    struct origin origin;
    const struct effect *effect; /* as it was given, or NULL */
    double seconds;              /* its own, else the playlist's */
    struct timetable timetable;
    struct auto_color ground;
    char *qr, *logo;
    int layout, logo_corner;
    GArray *buttons; /* struct button_config, or NULL */

    char *picture; /* a file or a folder, or NULL */
    int order, captions;
    double count;
    bool subfolders, enabled;
    bool has_placeholders; /* in its words or its QR code */

    struct scan_settings words;
    const struct effect *picture_effect; /* whether or not it has a picture */
    void *settings;                      /* that effect's own struct */

    const char *source;    /* `picture`, as files_list() takes it */
    const char *font_file; /* the one that its words need, or NULL */
    /* Each is equal for equal settings: the card's, its words', and its picture effect's. */
    char *fingerprint, *words_fingerprint, *picture_fingerprint;
    GHashTable *origins; /* of the keys that it or [card] gives */
};

/* The painted lake counts as a picture. */
static inline bool card_has_picture(const struct card_config *card)
{
    return card->picture || card->effect == card->picture_effect;
}

static inline bool card_has_files(const struct card_config *card)
{
    return card->picture || card->font_file || card->logo || card->buttons;
}

static inline bool card_has_words(const struct card_config *card)
{
    return card->words.text || scan_has_body(&card->words);
}

/* A picture, a folder or a font file. */
struct config_file {
    char *path;
    struct origin origin;
};

struct config {
    char *path;                  /* NULL for the built-in default */
    char *hash;                  /* the file's SHA-256; NULL when it could not be read */
    char *sign_path, *sign_hash; /* of this sign's own file; NULL if it has none */
    char *stick;                 /* for a USB stick's config, where that is mounted; else NULL */
    bool empty;                  /* nothing but white space */
    bool demo; /* it has no cards of its own, and so has the default ones, or a stick's pictures */
    struct playlist_config playlist;
    struct schedule_config schedule;
    struct kiosk_config kiosk;
    struct usb_config usb;
    GHashTable *values;               /* from each name, as template_name() gives it, to its text */
    struct card_config card_defaults; /* [card] */
    bool has_buttons, has_clocks;
    GPtrArray *displays; /* struct display_config: [display] first, inherited by the others */
    GPtrArray *inputs;   /* struct input_config: likewise */
    GPtrArray *cards;    /* struct card_config: those that can play, in the file's order */
    GPtrArray *declared; /* the same, with those that are disabled or have nothing to show */
    GPtrArray *findings; /* struct config_finding, by line */
    GPtrArray *files;    /* struct config_file: all that it names, valid or not */
    GArray *owned;       /* what the settings point to */
};

/* The usual places, in order; ends with NULL. */
extern const char *const CONFIG_PLACES[];
/* Which config to read. Any of it may be NULL. */
struct config_choice {
    char *path;                /* else the first of the places that exists, else the default */
    char *sign;                /* whose file is laid over it; else this machine's */
    const char *const *places; /* else the usual ones */
};

/* Never fails: errors are in the findings, and the rest of the config is what may safely play in
 * spite of them. It opens no font or picture: app/check does that. */
struct config *config_load(const struct config_choice *choice);
/* Whether config_load() would stop at this place. */
bool config_is_at(const char *place);
/* What plays in place of `own` while a stick is mounted at `folder`: the config with this path and
 * text, or with NULL for both the stick's pictures. */
struct config *config_parse_stick(struct config *own, const char *folder, const char *path,
                                  const char *text, size_t length);
/* From memory. `path` names it in messages and anchors relative paths; may be NULL. */
struct config *config_parse(const char *path, const char *text, size_t length);
struct config *config_ref(struct config *config);
void config_unref(struct config *config);
typedef struct config Config; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_unref)

/* The text of config/vitrine.ini. */
const char *config_default_text(void);
/* Every effective setting, as an INI that reads back to the same. */
char *config_print(const struct config *config);

/* The file as a whole. */
static inline struct origin config_origin(const struct config *config)
{
    return (struct origin){config->path, 0};
}

static inline bool config_takes_swipes(const struct config *config)
{
    return config->kiosk.swipe == SWIPE_AUTO ? config->kiosk.home != NULL
                                             : config->kiosk.swipe == SWIPE_YES;
}

/* Whether a visitor can go anywhere. */
static inline bool config_is_kiosk(const struct config *config)
{
    return config->kiosk.home || config->has_buttons || config_takes_swipes(config);
}

bool config_has_errors(const struct config *config);
/* The section for this connector, else [display]. `name` may be NULL. */
const struct display_config *config_display(const struct config *config, const char *name);
/* The first section that matches a device's name or any of its paths, else [input]. Both may be
 * NULL. */
const struct input_config *config_input(const struct config *config, const char *device_name,
                                        char *const *device_paths);
/* For a section with a label. */
bool config_input_matches(const struct input_config *input, const char *name_or_path);
/* In any letter case. NULL when there is none of that name. */
const struct card_config *config_card(const struct config *config, const char *name);
/* The same, with an error that suggests a name. */
const struct card_config *config_require_card(const struct config *config, const char *name,
                                              GError **error);
/* Removes from a table by cards' names those that it lacks. */
void config_prune_table(const struct config *config, GHashTable *table);
/* Where the card gives this key, else where it starts. `key` may be NULL. */
struct origin config_card_origin(const struct card_config *card, const char *key);
/* The display's cards in playing order. Unref the array; the cards stay the config's. */
GPtrArray *config_display_cards(const struct config *config, const struct display_config *display);

/* Its own zone, else the system's as it is now. Unref it. */
GTimeZone *config_zone(const struct config *config);
#define ISO_8601 "%Y-%m-%dT%H:%M:%S%:z"
/* Unix seconds in that zone, with g_date_time_format()'s codes. NULL for a bad code. Free it. */
char *config_format_time(const struct config *config, double date, const char *format);
