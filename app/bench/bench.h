/* What `vitrine bench` measures. The unit is one copy: a screen-sized texture, drawn once. */
#pragma once

#include "app/offline/offline_player.h"
#include "effects/gl/texture.h"

struct result {
    const char *name;
    const char *unit;   /* "copies", "copies/s", "frames", "ms" or "MiB" */
    double mean, worst; /* `worst` is NAN where there is one figure */
    double limit;       /* the target, or NAN */
    bool limits_worst;  /* else the mean */
    double copy_ms;     /* for "copies": the unit, as measured beside this case */
    int frames;
};

struct bench {
    struct headless_gl gl;
    int width, height;
    bool software; /* then time is the CPU time of all threads and helpers; else it is wall time */
    const char *only; /* run just the cases whose names hold this; may be NULL */
    void (*report)(const struct result *result, void *data);
    void *data;
};

bool bench_wants(const struct bench *bench, const char *name);
double bench_milliseconds(const struct bench *bench);

struct copier {
    const struct bench *bench;
    struct target screen;
    GLuint picture;
    double milliseconds;
    int copies;
};

void copier_init(struct copier *copier, const struct bench *bench);
/* Times them in a row, after two that bring the pixels into the caches, as a still's would be. */
void copier_copy(struct copier *copier, int count);
/* Returns the mean milliseconds of a copy. */
double copier_finish(struct copier *copier);
double bench_copy_milliseconds(const struct bench *bench, int count);

/* A target for 1920x1080, eased for other sizes, where fixed costs weigh differently. */
double bench_limit(const struct bench *bench, double at_1080p);
/* For this INI text. The player holds the config. */
bool bench_start_player(const struct bench *bench, struct offline_player *offline, const char *ini,
                        GError **error);
/* Steps at the pace of a display, so that the threads get their time. Returns the milliseconds that
 * the frame's thread spent on all but drawing. */
double bench_play_frame(struct offline_player *offline, struct config *reloaded);

/* kiosk.c: from a release to the first frame of the card that it opens. */
bool bench_kiosk(const struct bench *bench, GError **error);
/* values.c: from a value being set to the first frame that shows it. */
bool bench_values(const struct bench *bench, GError **error);
/* frames.c: the cost of frames. */
bool bench_frames(const struct bench *bench, GError **error);
/* footprint.c: stalls, start-up and memory. The last two run this program again, as a probe. */
bool bench_footprint(const struct bench *bench, GError **error);
bool bench_probe(const struct bench *bench, const char *what, GError **error);
/* sample_photo.c */
bool bench_write_photo(const char *path, int width, int height, GError **error);
/* The same in a new file, whose path it returns. Remove that, and free it. */
char *bench_temporary_photo(int width, int height, GError **error);
