#include "app/player/showing.h"

/* After a rest the card's easing goes on from this step, not from the one before the rest. */
static const double WAKING_STEP = 1.0 / 60;
static const double LONGEST_STEP = 1;
enum { MOST_REMEMBERED = 10000 };

struct workshop {
    GThreadPool *worker;
    void (*wake)(void *data);
    void *data;
    GHashTable *said; /* so that a bad picture is named once, not each time round */
};

/* Holds its own references, since its showing may go while the worker is busy with it. */
struct job {
    struct findings findings;
    struct config *config;
    char *text;
    const struct effect *effect;
    struct card_request request;
    int abandoned; /* atomic */

    struct card *card;
    GError *error;
    GPtrArray *warnings;

    struct showing *showing; /* these two are for the main thread, until abandoned */
    struct workshop *workshop;
};

static void note_warning(struct findings *findings, enum severity severity G_GNUC_UNUSED,
                         const char *key G_GNUC_UNUSED, const char *cause)
{
    g_ptr_array_add(((struct job *)findings)->warnings, g_strdup(cause));
}

static void say_once(struct workshop *workshop, const char *card, const char *cause)
{
    if (g_hash_table_size(workshop->said) == MOST_REMEMBERED)
        g_hash_table_remove_all(workshop->said);
    if (g_hash_table_add(workshop->said, g_strdup(cause)))
        g_warning("[card %s]: %s", card, cause);
}

static void hand_over(struct job *job)
{
    struct showing *showing = job->showing;
    showing->job = NULL;
    showing->card = g_steal_pointer(&job->card);
    if (job->error) {
        showing->failure = g_strdup(job->error->message);
        g_ptr_array_add(job->warnings, g_strdup(showing->failure));
    }
    for (unsigned i = 0; i < job->warnings->len; i++)
        say_once(job->workshop, showing->source->name, job->warnings->pdata[i]);
}

static int finish_job(void *data)
{
    struct job *job = data;
    if (!g_atomic_int_get(&job->abandoned)) {
        hand_over(job);
        if (job->workshop->wake)
            job->workshop->wake(job->workshop->data);
    }
    if (job->card)
        job->effect->destroy(job->card);
    g_clear_error(&job->error);
    g_ptr_array_unref(job->warnings);
    g_free(job->text);
    config_unref(job->config);
    g_free(job);
    return G_SOURCE_REMOVE;
}

static void work(void *data, void *unused G_GNUC_UNUSED)
{
    struct job *job = data;
    if (!g_atomic_int_get(&job->abandoned))
        job->card = job->effect->prepare(&job->request, &job->error);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish_job, job, NULL);
}

struct workshop *workshop_create(void (*wake)(void *data), void *data)
{
    struct workshop *workshop = g_new(struct workshop, 1);
    *workshop = (struct workshop){
        .worker = wake ? g_thread_pool_new(work, NULL, 1, true, NULL) : NULL,
        .wake = wake,
        .data = data,
        .said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return workshop;
}

void workshop_destroy(struct workshop *workshop)
{
    if (workshop->worker)
        g_thread_pool_free(workshop->worker, false, false);
    g_hash_table_unref(workshop->said);
    g_free(workshop);
}

struct showing *showing_request(struct workshop *workshop, const struct showing *wanted)
{
    struct job *job = g_new(struct job, 1);
    struct showing *showing = g_new(struct showing, 1);
    *showing = (struct showing){
        .config = config_ref(wanted->config),
        .source = wanted->source,
        .effect = wanted->effect,
        .text = g_strdup(wanted->text),
        .turn = wanted->turn,
        .size = wanted->size,
        .last_step = NAN,
        .job = job,
    };
    *job = (struct job){
        .findings = {note_warning},
        .config = config_ref(wanted->config),
        .text = g_strdup(wanted->text),
        .effect = wanted->effect,
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .showing = showing,
        .workshop = workshop,
    };
    job->request = (struct card_request){
        .settings = wanted->source ? wanted->source->settings : job->text,
        .width = wanted->size.width,
        .height = wanted->size.height,
        .turn = wanted->turn,
        .reduced_motion = wanted->config->playlist.reduced_motion,
        .findings = &job->findings,
    };
    if (workshop->worker) {
        g_thread_pool_push(workshop->worker, job, NULL);
    } else {
        job->card = job->effect->prepare(&job->request, &job->error);
        finish_job(job);
    }
    return showing;
}

void showing_destroy(struct showing *showing)
{
    if (!showing)
        return;
    if (showing->job)
        g_atomic_int_set(&showing->job->abandoned, true);
    if (showing->card)
        showing->effect->destroy(showing->card);
    config_unref(showing->config);
    g_free(showing->text);
    g_free(showing->failure);
    g_free(showing);
}

bool showing_is(const struct showing *showing, const struct showing *wanted)
{
    bool same_content = wanted->source
                            ? showing->source == wanted->source && showing->turn == wanted->turn
                            : g_strcmp0(showing->text, wanted->text) == 0;
    return same_content && showing->effect == wanted->effect &&
           size_equal(showing->size, wanted->size);
}

void showing_upload(struct showing *showing, struct workshop *workshop, struct gpu *gpu)
{
    while (showing->card && !showing->uploaded) {
        showing->uploaded = !showing->effect->upload || showing->effect->upload(showing->card, gpu);
        if (workshop->worker)
            return;
    }
}

struct box showing_step(struct showing *showing, double clock, const struct pointers *pointers)
{
    double elapsed = isnan(showing->last_step) ? 0 : clock - showing->last_step;
    bool rested = showing->rests_until > showing->last_step;
    struct card_input input = {
        .clock = clock,
        .age = MAX(clock - showing->start, 0),
        .elapsed = CLAMP(elapsed, 0, rested ? WAKING_STEP : LONGEST_STEP),
        .pointers = pointers,
    };
    struct card_change change = showing->effect->step(showing->card, &input);
    showing->last_step = clock;
    showing->rests_until = clock + change.rest;
    return change.damage;
}
