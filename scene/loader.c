#include "scene/loader.h"

#include "base/job.h"
#include "effects/builtin/builtin.h"
#include "effects/kiosk/controls.h"
#include "scene/warm_up.h"

#define LIVE_MARK "\f"

struct loader {
    struct loader_setup setup;
    GHashTable *loads; /* by key: all but those that have failed */
    GQueue cache;      /* those that nobody uses, oldest first */
    size_t cached_bytes;
    GHashTable *proven; /* the effects whose shaders the driver has taken */
    bool warmed_up;
};

struct load {
    struct loader *loader;
    const struct effect *effect;
    char *key; /* all that decides its pixels */
    char *owner;
    int variant;
    int users;
    enum load_state state;
    struct job *job;
    struct artwork *artwork;
    GError *error;
};

/* Holds its own references, since its load may be gone before it is done. */
struct preparation {
    const struct effect *effect;
    struct artwork_request request;
    GBytes *settings;
    struct file picture;
    struct memory_file *font;

    struct artwork *artwork;
    GError *error;
};

static void prepare(void *data, GCancellable *cancellable)
{
    struct preparation *work = data;
    work->request.cancellable = cancellable;
    work->artwork = work->effect->prepare(&work->request, &work->error);
}

static void preparation_destroy(void *data)
{
    struct preparation *work = data;
    if (work->artwork)
        work->effect->discard(work->artwork);
    g_clear_error(&work->error);
    memory_file_unref(work->font);
    file_finish(&work->picture);
    files_unref(work->request.files);
    g_bytes_unref(work->settings);
    g_free(work);
}

struct artwork_request artwork_request_for(const struct layer_request *request)
{
    return (struct artwork_request){g_bytes_get_data(request->settings, NULL),
                                    box_width(request->box),
                                    box_height(request->box),
                                    request->context,
                                    request->reduced_motion,
                                    .font_file = request->font ? request->font->path : NULL};
}

static struct job *start_preparing(const struct loader_setup *setup,
                                   const struct layer_request *request)
{
    static const struct job_type TYPE = {prepare, preparation_destroy};
    struct preparation *work = g_new(struct preparation, 1);
    *work = (struct preparation){
        .effect = request->effect,
        .request = artwork_request_for(request),
        .settings = g_bytes_ref(request->settings),
        .picture = request->picture ? file_copy(request->picture) : (struct file){0},
        .font = memory_file_ref(request->font),
    };
    work->request.picture = request->picture ? &work->picture : NULL;
    work->request.files = files_ref(setup->files);
    return job_start(&TYPE, work, setup->wake, setup->waker);
}

static void load_destroy(struct load *load)
{
    if (load->state != LOAD_FAILED)
        g_hash_table_remove(load->loader->loads, load->key);
    job_destroy(load->job);
    if (load->artwork)
        load->effect->discard(load->artwork);
    g_clear_error(&load->error);
    g_free(load->owner);
    g_free(load->key);
    g_free(load);
}

static struct load *take_from_cache(struct load *load)
{
    g_queue_remove(&load->loader->cache, load);
    load->loader->cached_bytes -= load->artwork->bytes;
    return load;
}

void loader_evict(struct loader *loader, bool (*keep)(const char *owner, void *data), void *data)
{
    for (GList *link = loader->cache.head, *next; link; link = next) {
        next = link->next;
        if (!keep || !keep(((struct load *)link->data)->owner, data))
            load_destroy(take_from_cache(link->data));
    }
}

struct loader *loader_create(const struct loader_setup *setup)
{
    struct loader *loader = g_new(struct loader, 1);
    *loader = (struct loader){*setup, g_hash_table_new(g_str_hash, g_str_equal),
                              .proven = g_hash_table_new(NULL, NULL)};
    return loader;
}

void loader_destroy(struct loader *loader)
{
    loader_evict(loader, NULL, NULL);
    g_hash_table_unref(loader->proven);
    g_hash_table_unref(loader->loads);
    g_free(loader);
}

const struct loader_setup *loader_setup(const struct loader *loader)
{
    return &loader->setup;
}

/* A refused shader must fail the cards that use it before they are on screen, and only those. */
static bool prove_shaders(struct loader *loader, const struct effect *effect, GError **error)
{
    if (g_hash_table_contains(loader->proven, effect))
        return true;
    struct target pixel;
    target_init(&pixel, GL_RGBA8, 1, 1, GL_NEAREST);
    bool proven = warm_up_shaders(loader->setup.compositor, effect, pixel.framebuffer, error);
    target_finish(&pixel);
    if (proven)
        g_hash_table_add(loader->proven, (void *)effect);
    return proven;
}

bool loader_warm_up(struct loader *loader, GLuint framebuffer)
{
    loader->warmed_up = true;
    /* An effect that fails here fails again, and is named, when a card needs it. */
    for (const struct effect *const *effect = EFFECTS; *effect; effect++)
        if (warm_up_shaders(loader->setup.compositor, *effect, framebuffer, NULL))
            g_hash_table_add(loader->proven, (void *)*effect);
    warm_up_shaders(loader->setup.compositor, &ARROW_EFFECT, framebuffer, NULL);
    warm_up_shaders(loader->setup.compositor, &CONTROLS_EFFECT, framebuffer, NULL);
    bool all_proven = true;
    GHashTableIter loads;
    g_hash_table_iter_init(&loads, loader->loads);
    for (struct load *load; g_hash_table_iter_next(&loads, NULL, (void **)&load);) {
        if (load->state == LOAD_READY && !prove_shaders(loader, load->effect, NULL)) {
            load->state = LOAD_UPLOADING;
            all_proven = false;
        }
    }
    return all_proven;
}

static char *key_of(const struct layer_request *request)
{
    const struct file *picture = request->picture;
    g_autofree char *context =
        g_base64_encode((const guchar *)&request->context, sizeof request->context);
    return g_strdup_printf(
        "%s %dx%d %s %d %u %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s\n%s" LIVE_MARK "%s",
        request->effect->name, box_width(request->box), box_height(request->box), context,
        request->reduced_motion, request->fonts_version, request->font ? request->font->stamp : 0,
        picture ? picture->stamp : 0, picture ? picture->path : "", request->fingerprint,
        request->live_text ?: "");
}

/* An owner's older artwork of an effect, from before an edit, will not be asked for again. */
static void evict_outdated(struct loader *loader, const struct load *newer)
{
    for (GList *link = loader->cache.head, *next; link; link = next) {
        next = link->next;
        const struct load *older = link->data;
        if (older->effect == newer->effect && older->variant == newer->variant &&
            g_strcmp0(older->owner, newer->owner) == 0)
            load_destroy(take_from_cache(link->data));
    }
}

struct load *load_acquire(struct loader *loader, const struct layer_request *request)
{
    g_autofree char *key = key_of(request);
    struct load *load = g_hash_table_lookup(loader->loads, key);
    if (load && load->users == 0)
        take_from_cache(load);
    if (!load) {
        load = g_new(struct load, 1);
        *load = (struct load){loader, request->effect, g_steal_pointer(&key),
                              .job = start_preparing(&loader->setup, request)};
        g_hash_table_insert(loader->loads, load->key, load);
    }
    g_free(load->owner);
    load->owner = g_strdup(request->owner);
    load->variant = request->variant;
    load->users++;
    evict_outdated(loader, load);
    return load;
}

void load_release(struct load *load)
{
    struct loader *loader = load->loader;
    if (--load->users > 0)
        return;
    if (load->state != LOAD_READY || !load->owner) {
        load_destroy(load);
        return;
    }
    g_queue_push_tail(&loader->cache, load);
    loader->cached_bytes += load->artwork->bytes;
    while (loader->cached_bytes > loader->setup.cache_bytes)
        load_destroy(take_from_cache(g_queue_peek_head(&loader->cache)));
}

static void upload(struct load *load, bool hurry)
{
    struct loader *loader = load->loader;
    bool done;
    do
        done = !load->effect->upload || load->effect->upload(load->artwork);
    while (!done && (hurry || !loader->setup.wake));
    if (!gpu_check(loader->setup.compositor->gpu, &load->error))
        loader_evict(loader, NULL, NULL); /* so that the next try has more room */
    else if (done && ((!loader->warmed_up && loader->setup.wake) ||
                      prove_shaders(loader, load->effect, &load->error)))
        load->state = LOAD_READY;
}

enum load_state load_advance(struct load *load, bool hurry)
{
    struct preparation *work = load->job ? job_result(load->job) : NULL;
    if (work) {
        load->artwork = g_steal_pointer(&work->artwork);
        load->error = g_steal_pointer(&work->error);
        g_clear_pointer(&load->job, job_destroy);
        load->state = LOAD_UPLOADING;
    }
    if (load->state == LOAD_UPLOADING && !load->error)
        upload(load, hurry);
    if (load->state == LOAD_UPLOADING && load->error) {
        g_hash_table_remove(load->loader->loads, load->key);
        load->state = LOAD_FAILED;
    }
    return load->state;
}

bool load_is_like(const struct load *load, const struct load *other)
{
    return strncmp(load->key, other->key, strrchr(load->key, *LIVE_MARK) + 1 - load->key) == 0;
}

const struct artwork *load_artwork(const struct load *load)
{
    return load->artwork;
}

const GError *load_error(const struct load *load)
{
    return load->error;
}
