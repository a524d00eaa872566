/* A loaded config. It never changes, so any thread may read it while holding a reference. */
#pragma once

#include <glib.h>

#include "effects/effect.h"

enum { ROTATE_AUTO = -1 };

struct mode_config {
    enum { MODE_CONFIG_AUTO, MODE_CONFIG_PREFERRED, MODE_CONFIG_EXACT } kind;
    int width, height;
    double hertz; /* 0 when not given */
};

enum rgb_range_config { RGB_CONFIG_AUTO, RGB_CONFIG_FULL, RGB_CONFIG_LIMITED };

struct display_config {
    char *name; /* NULL for [display] */
    bool enabled;
    struct mode_config mode;
    int rotate;    /* clockwise degrees, or ROTATE_AUTO */
    double margin; /* percent of each edge */
    int rgb_range;
    int render_limit; /* 0 for none */
    double max_fps;
    char **cards; /* NULL for all */
};

enum { FLIP_NONE, FLIP_X, FLIP_Y, FLIP_XY };

struct calibration_config {
    bool given;
    float matrix[6];
};

struct input_config {
    char *label; /* NULL for [input] */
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

struct card_config {
    char *name;
    const struct effect *effect;
    void *settings; /* the effect's own struct */
    double seconds; /* its own, else the playlist's */
};

struct config_finding {
    enum severity severity;
    int line;      /* 0 when it is about the whole file */
    char *message; /* "FILE:LINE: cause" */
};

struct config {
    char *path; /* NULL for the built-in default */
    struct playlist_config playlist;
    GPtrArray *displays; /* struct display_config: [display] first, inherited by the others */
    GPtrArray *inputs;   /* struct input_config: likewise */
    GPtrArray *cards;    /* struct card_config: the sound ones, in the file's order */
    GPtrArray *findings; /* struct config_finding, by line */
};

/* Reads `path`, or with NULL the first of the usual places. Never fails: faults are in the
 * findings, and the rest of the config is what may safely play in spite of them. */
struct config *config_load(const char *path);
/* The same from memory. `path` names it in messages and anchors relative paths; may be NULL. */
struct config *config_parse(const char *path, const char *text, size_t length);
struct config *config_ref(struct config *config);
void config_unref(struct config *config);
typedef struct config Config; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_unref)

bool config_has_faults(const struct config *config);
/* The section for this connector, else [display]. `name` may be NULL. */
const struct display_config *config_display(const struct config *config, const char *name);
/* The section that matches this device, else [input]. Both may be NULL. */
const struct input_config *config_input(const struct config *config, const char *device_name,
                                        const char *device_path);
/* NULL when there is none of that name. */
const struct card_config *config_card(const struct config *config, const char *name);
/* The display's cards in playing order. Unref the array; the cards stay the config's. */
GPtrArray *config_display_cards(const struct config *config, const struct display_config *display);
