/* Makes artworks on threads, uploads them, and keeps them for their next showing.
 *
 * A load is PREPARING while its job runs, UPLOADING for a slice a frame, and then READY, or at any
 * point FAILED. All who ask for the same pixels share one load. When the last of them lets go, one
 * that is unfinished is cancelled, and one that is ready goes into the cache, where the least
 * recently used give way. */
#pragma once

#include "base/warnings.h"
#include "files/files.h"
#include "scene/compositor.h"

struct loader_setup {
    struct compositor *compositor;
    struct files *files;
    struct warnings *warnings;
    size_t cache_bytes;
    /* As for job_start: with NULL, everything is loaded at once, in the calling thread. */
    void (*wake)(void *waker);
    void *waker;
};

struct loader *loader_create(const struct loader_setup *setup);
/* After its loads are released. */
void loader_destroy(struct loader *loader);
const struct loader_setup *loader_setup(const struct loader *loader);
/* Empties the cache of all whose owner doesn't pass the test, or with NULL of everything. */
void loader_evict(struct loader *loader, bool (*keep)(const char *owner, void *data), void *data);
/* Compiles every effect's shaders for a panel's kind of framebuffer. Until then a load is ready
 * without its shaders being tried. If one is refused, it returns false, and all loads must be
 * advanced again. */
bool loader_warm_up(struct loader *loader, GLuint framebuffer);

/* Nothing in it is taken over. */
struct layer_request {
    const struct effect *effect;
    GBytes *settings;
    const char *fingerprint; /* equal for equal settings */
    const char *live_text;   /* what its placeholders add to that; may be NULL */
    struct box box;
    struct layer_context context;
    bool reduced_motion;
    const struct file *picture; /* these two may be NULL */
    struct memory_file *font;
    unsigned fonts_version; /* of those installed, if it has text */
    /* The cache holds one artwork of an effect for each owner and variant. With NULL it holds none.
     */
    const char *owner;
    int variant;
};

/* Without its picture. It points into the layer's request. */
struct artwork_request artwork_request_for(const struct layer_request *request);

enum load_state { LOAD_PREPARING, LOAD_UPLOADING, LOAD_READY, LOAD_FAILED };

struct load *load_acquire(struct loader *loader, const struct layer_request *request);
void load_release(struct load *load);
/* Uploads one slice, or in a `hurry` all. */
enum load_state load_advance(struct load *load, bool hurry);
/* Whether they differ in their live text at most. */
bool load_is_like(const struct load *load, const struct load *other);
const struct artwork *load_artwork(const struct load *load);
const GError *load_error(const struct load *load);
