#include "app/player/slides/slide.h"

#include "files/pictures.h"

/* After a rest a layer's easing goes on from this step, not from the one before the rest. */
static const double WAKING_STEP = 1.0 / 60;
static const double LONGEST_STEP = 1;
/* Helpers have a limit of their own. This leaves room for queueing and painting too. */
static const double DEADLINE_SECONDS = 120;
static const double VISITED_ENTRANCE_SECONDS = 1;

static struct slide *slide_create(struct loader *loader, struct size size)
{
    struct slide *slide = g_new(struct slide, 1);
    *slide = (struct slide){
        .loader = loader, .deadline = NAN, .group = {.size = size, .opacity = 1}, .last_step = NAN};
    return slide;
}

static void stop_layers(struct slide *slide)
{
    while (slide->group.count > 0) {
        struct layer *layer = &slide->group.layers[--slide->group.count];
        layer_effect(layer)->stop(layer->animation);
    }
}

static void drop_newer(struct slide *slide)
{
    for (int i = 0; i < MAX_LAYERS; i++)
        g_clear_pointer(&slide->newer[i], load_release);
}

/* The new loads are taken before the old are let go, so that those in both are not started anew. */
static void set_layers(struct slide *slide, const struct layer_request *requests, int count)
{
    stop_layers(slide);
    struct load *loads[MAX_LAYERS] = {0};
    for (int i = 0; i < count; i++) {
        loads[i] = load_acquire(slide->loader, &requests[i]);
        slide->group.layers[i].box = requests[i].box;
    }
    drop_newer(slide);
    for (int i = 0; i < slide->load_count; i++)
        load_release(slide->loads[i]);
    memcpy(slide->loads, loads, sizeof loads);
    slide->load_count = count;
    slide->deadline = NAN;
}

static void start_lookup(struct slide *slide)
{
    job_destroy(slide->lookup);
    slide->lookup = lookup_start(loader_setup(slide->loader), slide->config, slide->card,
                                 &slide->staging, &slide->pick);
    slide->state = SLIDE_LOADING;
    slide->stale = false;
    slide->deadline = NAN;
}

struct slide *slide_for_card(struct loader *loader, struct config *config,
                             const struct card_config *card, const struct staging *staging,
                             const struct pick *pick)
{
    struct slide *slide = slide_create(loader, staging->size);
    slide->pick = *pick;
    slide->pick.place.path = g_strdup(pick->place.path);
    slide->group.has_ground = true;
    slide_update(slide, config, card, staging);
    return slide;
}

struct slide *slide_for_builtin(struct loader *loader, const struct effect *effect,
                                const char *text, struct size size)
{
    struct slide *slide = slide_create(loader, size);
    slide->builtin = effect;
    slide->text = g_strdup(text);
    text = text ?: "";
    g_autoptr(GBytes) settings = g_bytes_new(text, strlen(text) + 1);
    set_layers(slide, &(struct layer_request){effect, settings, text, .box = size_box(size)}, 1);
    return slide;
}

void slide_destroy(struct slide *slide)
{
    if (!slide)
        return;
    job_destroy(slide->lookup);
    set_layers(slide, NULL, 0);
    card_files_finish(&slide->files);
    config_unref(slide->config);
    g_free(slide->pick.place.path);
    staging_set(&slide->staging, NULL);
    g_free(slide->text);
    g_free(slide->failure);
    g_free(slide);
}

static void adopt(struct slide *slide, struct config *config, const struct card_config *card)
{
    config_ref(config);
    config_unref(slide->config);
    slide->config = config;
    slide->card = card;
}

void slide_update(struct slide *slide, struct config *config, const struct card_config *card,
                  const struct staging *staging)
{
    /* Starting it again at each change would starve a slow folder beside a busy file. */
    slide->stale =
        slide->lookup && g_str_equal(card->fingerprint, slide->card->fingerprint) && !card->buttons;
    adopt(slide, config, card);
    staging_set(&slide->staging, staging);
    slide->group.size = staging->size;
    if (!slide->stale)
        start_lookup(slide);
}

static struct values_shown shown_by(const struct expansion *expansion)
{
    const struct live_values *live = expansion->live;
    if (!live || !expansion->has_placeholders)
        return (struct values_shown){0};
    int period = isnan(live->date) || !live->date_sure ? 0 : expansion->period;
    double from = period ? floor(live->date / period) * period : -INFINITY;
    return (struct values_shown){true, live->version, live->date_sure, from,
                                 period ? from + period : INFINITY};
}

static void request_card_layers(struct slide *slide)
{
    struct composition composition;
    composition_init(&composition, slide->config, slide->card, &slide->staging,
                     &slide->files.content);
    slide->group.ground = composition.ground;
    slide->ink = composition.ink;
    slide->layout = composition.layout;
    slide->first_mark = composition.first_mark;
    slide->shown = shown_by(&composition.expansion);
    set_layers(slide, composition.layers, composition.count);
    composition_finish(&composition);
}

static void warn_of(const struct slide *slide, const char *cause)
{
    warn_once(loader_setup(slide->loader)->warnings, cause, "[card %s]: %s", slide->card->name,
              cause);
}

static void fail(struct slide *slide, const char *cause)
{
    g_free(slide->failure);
    slide->failure = g_strdup(cause);
    slide->state = SLIDE_FAILED;
    g_clear_pointer(&slide->lookup, job_destroy);
    set_layers(slide, NULL, 0);
}

static void finish_lookup(struct slide *slide, struct card_files *found)
{
    card_files_finish(&slide->files);
    slide->files = *found;
    *found = (struct card_files){0};
    g_clear_pointer(&slide->lookup, job_destroy);
    if (slide->files.of_caption)
        warn_of(slide, slide->files.of_caption->message);
    if (slide->files.of_logo)
        warn_of(slide, slide->files.of_logo->message);
    slide->looked_again = slide->stale && !slide->looked_again;
    if (slide->looked_again)
        start_lookup(slide);
    else if (slide->files.error)
        fail(slide, slide->files.error->message);
    else
        request_card_layers(slide);
}

/* A bad logo, or a folder's bad picture, is left out by the next lookup. */
static void take_failure(struct slide *slide, const GError *error)
{
    struct files *files = loader_setup(slide->loader)->files;
    const struct card_content *content = &slide->files.content;
    g_autoptr(GError) cause = NULL;
    if (content->picture.in_folder && picture_is_bad(files, &content->picture, &cause)) {
        g_autofree char *skipping = cause ? g_strdup_printf(SKIPPING_FORMAT, cause->message) : NULL;
        if (skipping)
            warn_of(slide, skipping);
        start_lookup(slide);
    } else if (content->logo.path && picture_is_bad(files, &content->logo, NULL)) {
        start_lookup(slide);
    } else {
        fail(slide, error->message);
    }
}

static void start_layers(struct slide *slide)
{
    struct gpu *gpu = loader_setup(slide->loader)->compositor->gpu;
    struct layer_group *group = &slide->group;
    for (; group->count < slide->load_count; group->count++) {
        const struct artwork *artwork = load_artwork(slide->loads[group->count]);
        group->layers[group->count].animation = artwork->effect->start(artwork, gpu);
    }
    if (slide->builtin)
        group->ground = load_artwork(slide->loads[0])->ground;
    g_autofree char *remark =
        picture_remark(loader_setup(slide->loader)->files, &slide->files.content.picture);
    if (remark)
        warn_of(slide, remark);
    slide->state = SLIDE_READY;
    g_autoptr(GError) error = NULL;
    if (!gpu_check(gpu, &error))
        fail(slide, error->message);
}

/* One slice of one upload at most, unless in a hurry. Returns whether another is waiting. */
static bool advance_loads(struct slide *slide, bool hurry)
{
    bool preparing = false;
    for (int i = 0; i < slide->load_count; i++) {
        enum load_state state = load_advance(slide->loads[i], hurry);
        if (state == LOAD_FAILED)
            take_failure(slide, load_error(slide->loads[i]));
        if (state == LOAD_FAILED || state == LOAD_UPLOADING)
            return state == LOAD_UPLOADING;
        preparing |= state == LOAD_PREPARING;
    }
    if (!preparing)
        start_layers(slide);
    return false;
}

/* For a visitor, an entrance is played quickly. */
static double age_of(const struct slide *slide, int layer, double clock)
{
    double age = MAX(clock - slide->start, 0) + slide->head_starts[layer];
    double spared = load_artwork(slide->loads[layer])->entrance - VISITED_ENTRANCE_SECONDS;
    return slide->staging.visited && spared > 0
               ? age + spared * MIN(age / VISITED_ENTRANCE_SECONDS, 1)
               : age;
}

static void request_newer(struct slide *slide)
{
    struct composition composition;
    composition_init(&composition, slide->config, slide->card, &slide->staging,
                     &slide->files.content);
    for (int i = 0; i < slide->load_count; i++)
        slide->newer[i] = load_acquire(slide->loader, &composition.layers[i]);
    slide->coming = shown_by(&composition.expansion);
    composition_finish(&composition);
}

static void swap_layer(struct slide *slide, int index, double clock)
{
    struct compositor *compositor = loader_setup(slide->loader)->compositor;
    struct layer *layer = &slide->group.layers[index];
    const struct effect *effect = layer_effect(layer);
    struct animation *old = layer->animation;
    layer->animation = effect->start(load_artwork(slide->newer[index]), compositor->gpu);
    if (!isnan(slide->last_step)) {
        struct box damage =
            effect->take_over
                ? effect->take_over(layer->animation, old, age_of(slide, index, clock),
                                    slide->coming.version != slide->shown.version)
                : box_union(old->bounds, layer->animation->bounds);
        compositor_damage(compositor, &slide->group,
                          box_moved(damage, layer->box.left, layer->box.top));
    }
    effect->stop(old);
    struct load *older = slide->loads[index];
    slide->loads[index] = slide->newer[index];
    slide->newer[index] = older;
}

bool slide_follow_values(struct slide *slide, double clock, double *due)
{
    const struct live_values *live = slide->staging.live;
    const struct values_shown *shown = &slide->shown;
    for (int round = 0; shown->any && round < 2; round++) {
        if (!slide->newer[0] && shown->version == live->version &&
            shown->date_sure == live->date_sure && !(live->date < shown->from) &&
            !(live->date >= shown->until)) {
            *due = fmin(*due, clock + (shown->until - live->date));
            break;
        }
        if (!slide->newer[0])
            request_newer(slide);
        bool failed = false, preparing = false;
        for (int i = 0; i < slide->load_count; i++) {
            enum load_state state = load_advance(slide->newer[i], true);
            failed |= state == LOAD_FAILED;
            preparing |= state == LOAD_PREPARING;
        }
        if (preparing)
            break;
        for (int i = 0; !failed && i < slide->load_count; i++)
            if (slide->newer[i] != slide->loads[i])
                swap_layer(slide, i, clock);
        drop_newer(slide);
        slide->shown = slide->coming;
        if (failed)
            return false;
        *due = round ? clock : *due;
    }
    return true;
}

enum slide_state slide_advance(struct slide *slide, double clock, bool hurry, double *due)
{
    do {
        if (slide->lookup && job_result(slide->lookup))
            finish_lookup(slide, job_result(slide->lookup));
        if (slide->state == SLIDE_LOADING && !slide->lookup && advance_loads(slide, hurry)) {
            *due = clock;
            return SLIDE_LOADING;
        }
    } while (slide->lookup && job_result(slide->lookup));
    if (slide->state == SLIDE_LOADING && isnan(slide->deadline))
        slide->deadline = clock + DEADLINE_SECONDS;
    if (slide->state == SLIDE_LOADING && clock >= slide->deadline)
        fail(slide, "it wasn't ready after two minutes");
    if (slide->state == SLIDE_LOADING)
        *due = MIN(*due, slide->deadline);
    if (slide->state == SLIDE_READY && !slide_follow_values(slide, clock, due)) {
        start_lookup(slide);
        *due = clock;
    }
    return slide->state;
}

bool slide_looks_like(const struct slide *slide, const struct slide *other)
{
    bool same = slide->load_count == other->load_count &&
                color_pack(slide->group.ground) == color_pack(other->group.ground);
    for (int i = 0; same && i < slide->load_count; i++)
        same = load_is_like(slide->loads[i], other->loads[i]) &&
               box_equal(slide->group.layers[i].box, other->group.layers[i].box);
    return same;
}

bool slide_has_no_entrance(const struct slide *slide)
{
    bool still = true;
    for (int i = 0; i < slide->load_count; i++)
        still &= load_artwork(slide->loads[i])->still || load_artwork(slide->loads[i])->holds;
    return still;
}

void slide_begin(struct slide *slide, double start, const struct slide *before)
{
    slide->start = start;
    for (int i = 0; before && i < slide->load_count; i++)
        for (int j = 0; j < before->load_count; j++)
            if (load_is_like(slide->loads[i], before->loads[j]) &&
                load_artwork(slide->loads[i])->holds)
                slide->head_starts[i] = before->head_starts[j] + start - before->start;
}

void slide_keep(struct slide *slide, struct slide *twin)
{
    adopt(slide, twin->config, twin->card);
    drop_newer(slide);
    struct card_files files = slide->files;
    slide->files = twin->files;
    slide->layout = twin->layout;
    twin->files = files;
    staging_set(&slide->staging, &twin->staging);
    /* The twin's config may have other values, or placeholders that now stand for nothing. */
    slide->shown.any |=
        twin->shown.any || memcmp(slide->loads, twin->loads, sizeof slide->loads) != 0;
    slide->shown.version = slide->staging.live ? slide->staging.live->version - 1 : 0;
    slide_destroy(twin);
}

void slide_shift(struct slide *slide, int x)
{
    for (int i = 0; i < slide->first_mark; i++)
        slide->group.layers[i].box = box_moved(size_box(slide->group.size), x, 0);
}

size_t slide_bytes(const struct slide *slide)
{
    size_t bytes = 0;
    for (int i = 0; i < slide->load_count; i++)
        bytes += load_artwork(slide->loads[i])->bytes;
    return bytes;
}

double slide_step(struct slide *slide, double clock, const struct pointers *pointers)
{
    double elapsed = isnan(slide->last_step) ? 0 : clock - slide->last_step, due = INFINITY;
    for (int i = 0; i < slide->group.count; i++) {
        const struct layer *layer = &slide->group.layers[i];
        struct pointers within = *pointers;
        for (struct pointer *pointer = within.slots; pointer < within.slots + MAX_POINTERS;
             pointer++)
            pointer->position = (struct point){pointer->position.x - layer->box.left,
                                               pointer->position.y - layer->box.top};
        bool rested = slide->rests_until[i] > slide->last_step;
        const struct animation_input input = {
            .clock = clock,
            .age = age_of(slide, i, clock),
            .elapsed = CLAMP(elapsed, 0, rested ? WAKING_STEP : LONGEST_STEP),
            .pointers = &within,
            .turn = slide->files.content.turn,
            .controls = slide->controls,
        };
        struct animation_change change = layer_effect(layer)->step(layer->animation, &input);
        compositor_damage(loader_setup(slide->loader)->compositor, &slide->group,
                          box_moved(change.damage, layer->box.left, layer->box.top));
        bool hurried = slide->staging.visited && clock < slide->start + VISITED_ENTRANCE_SECONDS;
        slide->rests_until[i] = clock + (hurried && isfinite(change.rest) ? 0 : change.rest);
        due = MIN(due, slide->rests_until[i]);
    }
    slide->last_step = clock;
    return due;
}
