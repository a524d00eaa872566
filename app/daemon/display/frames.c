/* A screen's loop: read input, step, draw, commit, wait for the flip; and what to do if not. */
#include "app/daemon/display/screen-private.h"

#include "app/daemon/display/mode_choice.h"
#include "base/clock.h"

static const double FLIP_DEADLINE_SECONDS = 1.5;
enum { SMALLER_MODES_TO_TRY = 3 };

struct waiter {
    struct screen *screen;
    screen_done_func *done;
    void *data;
};

static void tell(struct waiter *waiter, const char *failure)
{
    waiter->done(waiter->screen, failure, waiter->data);
    g_free(waiter);
}

static void tell_all(GSList **list, const char *failure)
{
    g_autoptr(GSList) waiters = g_steal_pointer(list);
    for (GSList *link = waiters; link; link = link->next)
        tell(link->data, failure);
}

void frames_fail_waiters(struct screen *screen, const char *failure)
{
    player_fail_commands(screen->player, failure);
    tell_all(&screen->waiters, failure);
    tell_all(&screen->next_waiters, failure);
}

static void schedule(struct screen *screen)
{
    if (screen->in_flight)
        return;
    double wake = pacing_wake_time(&screen->pacing, clock_seconds(), screen->due);
    alarm_set(screen->alarm, screen->connected ? fmax(wake, screen->retry_time) : INFINITY);
}

void screen_request_step(struct screen *screen)
{
    screen->due = 0;
    schedule(screen);
}

void screen_after_frame(struct screen *screen, screen_done_func *done, void *data)
{
    const struct waiter waiter = {screen, done, data};
    screen->next_waiters = g_slist_append(screen->next_waiters, g_memdup2(&waiter, sizeof waiter));
    screen_request_step(screen);
}

/* Success comes from within a step, so it is that step's frame that shows it. */
static void on_command_done(const char *failure, void *data)
{
    struct waiter *waiter = data;
    if (failure)
        tell(waiter, failure);
    else
        waiter->screen->waiters = g_slist_append(waiter->screen->waiters, waiter);
}

void screen_command(struct screen *screen, enum command_kind kind, const char *card,
                    screen_done_func *done, void *data)
{
    const struct waiter waiter = {screen, done, data};
    player_command(screen->player, &(struct command){kind, card, on_command_done,
                                                     g_memdup2(&waiter, sizeof waiter)});
    screen_request_step(screen);
}

bool screen_rests_for(const struct screen *screen, double seconds)
{
    return !screen->connected || (!screen->in_flight && screen->due > clock_seconds() + seconds);
}

void frames_stop(struct screen *screen)
{
    g_clear_pointer(&screen->output, kms_output_destroy);
    screen->in_flight = false;
    screen->held = NOT_HELD;
    screen->presented = 0;
    alarm_set(screen->alarm, INFINITY);
    screen->host->changed(screen->host);
}

static void fail(struct screen *screen, const char *problem, enum remedy least, enum remedy most)
{
    struct recovery_step next = recovery_next_step(&screen->recovery_level, least, most);
    if (next.remedy != screen->remedy || g_strcmp0(problem, screen->problem) != 0)
        g_warning("%s: %s; %s", screen->connector->name, problem, remedy_name(next.remedy));
    g_free(screen->problem);
    screen->problem = g_strdup(problem);
    screen->remedy = next.remedy;
    screen->retry_time = clock_seconds() + next.delay;
    screen->set_aside = most < REMEDY_EXIT;
    screen->in_flight = false;
    screen->must_draw = true;
    if (next.remedy >= REMEDY_MODESET)
        frames_fail_waiters(screen, screen->problem);
    screen->host->changed(screen->host);
    screen_request_step(screen);
}

static void recover(struct screen *screen)
{
    if (screen->recovery_level)
        g_message("%s: working again", screen->connector->name);
    screen->recovery_level = 0;
    screen->remedy = REMEDY_RETRY;
    if (screen->problem)
        screen->host->changed(screen->host);
    g_clear_pointer(&screen->problem, g_free);
}

static void on_presented(struct kms_flip flip, void *data)
{
    struct screen *screen = data;
    screen->in_flight = false;
    pacing_flipped(&screen->pacing, flip.time, flip.on_vblank);
    double slowed_to = pacing_slowed_to(&screen->pacing);
    if (!isnan(slowed_to) && !screen->told_of_slowing) {
        g_message("%s: frames keep missing their refresh, so it draws fewer, evenly: %.4g a second "
                  "for now",
                  screen->connector->name, slowed_to);
        screen->told_of_slowing = true;
    }
    if (screen->presented < 2)
        screen->host->changed(screen->host);
    screen->presented = MIN(screen->presented + 1, 2);
    if (screen->presented > 1) {
        recover(screen);
    } else {
        /* Even a still gets one flip. It may be flips that were failing, and some displays, such as
         * QEMU's VGA, lose the picture that came with the modeset. */
        screen->must_draw = true;
        screen->due = 0;
    }
    if (screen->presented == 1 && !screen->recovery_level)
        g_message("%s: %s", screen->connector->name, screen->mode_name);
    schedule(screen);
    tell_all(&screen->waiters, NULL);
}

static bool others_are_showing(const struct screen *screen)
{
    for (unsigned i = 0; i < screen->host->screens->len; i++) {
        const struct screen *other = screen->host->screens->pdata[i];
        if (other != screen && other->connected && !other->recovery_level)
            return true;
    }
    return false;
}

/* A smaller picture is better than none when memory or bandwidth runs out. */
static bool create_output(struct screen *screen, GError **error)
{
    struct kms_video_mode video = screen->video;
    for (int tries = 0; tries <= SMALLER_MODES_TO_TRY; tries++) {
        screen->output = kms_output_create(screen->device, screen->connector, &video, on_presented,
                                           screen, tries ? NULL : error);
        if (screen->output && tries == 0)
            return true;
        if (screen->output) {
            g_warning("%s: %s at %s; using a smaller mode", screen->connector->name,
                      (*error)->message, screen->mode_name);
            g_clear_error(error);
            screen_use_video_mode(screen, &video);
            return false;
        }
        const drmModeModeInfo *smaller = kms_modes_below(screen->modes, &video.mode);
        if (!smaller)
            break;
        video.mode = *smaller;
    }
    return false;
}

static struct moment next_moment(struct screen *screen)
{
    double now = clock_seconds(), date = clock_date();
    double seen = pacing_begin(&screen->pacing, now, screen->due);
    return (struct moment){seen, date + (seen - now), screen->host->date_sure};
}

/* Returns whether there is something new to draw. */
static bool step(struct screen *screen)
{
    screen->host->read_input(screen->host);
    screen->waiters = g_slist_concat(screen->waiters, g_steal_pointer(&screen->next_waiters));
    struct moment moment = next_moment(screen);
    struct player_change change = player_step(screen_activate_player(screen), &moment);
    screen->due = change.due;

    struct player_status status = player_status(screen->player);
    if (status.off != screen->off || g_strcmp0(status.card, screen->card) != 0) {
        g_free(screen->card);
        screen->card = g_strdup(status.card);
        bool switched = status.off != screen->off;
        screen->off = status.off;
        if (switched)
            screen->host->switched(screen->host, screen);
        screen->host->changed(screen->host);
    }
    return change.changed;
}

/* Takes a frame that has been drawn as far as it may go now. */
static bool advance_frame(struct screen *screen, GError **error)
{
    double now = clock_seconds(),
           commit_time = screen->presented ? pacing_commit_time(&screen->pacing) : 0;
    double early_time = fmin(pacing_early_time(&screen->pacing), commit_time);
    if (screen->held == HELD_TO_MEASURE)
        screen->pacing.early = kms_output_is_drawn(screen->output);
    screen->held = screen->held == NOT_HELD && now < early_time ? HELD_TO_MEASURE
                   : now < commit_time                          ? HELD_TO_COMMIT
                                                                : NOT_HELD;
    if (screen->held != NOT_HELD) {
        alarm_set(screen->alarm, screen->held == HELD_TO_MEASURE ? early_time : commit_time);
        return true;
    }
    if (!kms_output_commit(screen->output, error))
        return false;
    if (screen->in_flight)
        alarm_set(screen->alarm, clock_seconds() + FLIP_DEADLINE_SECONDS);
    return true;
}

static bool draw(struct screen *screen, GError **error)
{
    int age;
    struct box damage;
    if (!kms_output_begin(screen->output, &age, error) ||
        !player_draw(screen->player, 0, age, &damage, error) ||
        !kms_output_end(
            screen->output,
            (struct drm_mode_rect){damage.left, damage.top, damage.right, damage.bottom},
            screen->pacing.governor.extra > 0, error))
        return false;
    screen->must_draw = false;
    screen->in_flight = true;
    pacing_drawn(&screen->pacing, clock_seconds());
    return advance_frame(screen, error);
}

static void take_error(struct screen *screen, const GError *error)
{
    if (g_error_matches(error, KMS_ERROR, KMS_ERROR_LOST) ||
        g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CLOSED))
        fail(screen, error->message, REMEDY_REOPEN, REMEDY_EXIT);
    else if (error && screen->output)
        fail(screen, error->message, REMEDY_RETRY, REMEDY_EXIT);
    else if (error)
        fail(screen, error->message, REMEDY_MODESET,
             others_are_showing(screen) ? REMEDY_MODESET : REMEDY_EXIT);
}

static void go_dark(struct screen *screen, bool was_off)
{
    if (screen->output)
        frames_stop(screen);
    else if (!was_off)
        kms_pipes_darken_others(screen->device); /* the console's, or a splash's */
    recover(screen);
    schedule(screen);
    tell_all(&screen->waiters, NULL);
}

static void run_frame(struct screen *screen)
{
    bool was_off = screen->off, changed = step(screen);
    if (screen->off && off_cuts_signal(screen->host->loaded->playing, screen->connector->name,
                                       kms_connector_is_built_in(screen->connector))) {
        go_dark(screen, was_off);
        return;
    }
    /* Until the first card is ready, what the boot left on the display is better than black. */
    bool needs_modeset = !screen->output && player_status(screen->player).has_picture;
    if (!changed && !screen->must_draw && !screen->waiters && !needs_modeset) {
        schedule(screen);
        return;
    }
    g_autoptr(GError) error = NULL;
    if (!(screen->output || create_output(screen, &error)) || !draw(screen, &error))
        take_error(screen, error);
}

static void on_alarm(void *data)
{
    struct screen *screen = data;
    if (screen->held != NOT_HELD) {
        g_autoptr(GError) error = NULL;
        if (!advance_frame(screen, &error))
            take_error(screen, error);
        return;
    }
    if (screen->in_flight) {
        fail(screen, "a frame never reached the display", REMEDY_MODESET, REMEDY_EXIT);
        return;
    }
    if (screen->remedy >= REMEDY_REOPEN) {
        screen->wants_reopening = true;
        screen->host->escalate(screen->host, screen->remedy);
        return;
    }
    /* The signal is ended only now, so that the old picture stayed up during the wait. */
    if (screen->remedy == REMEDY_MODESET && screen->retry_time > 0)
        frames_stop(screen);
    screen->retry_time = 0;
    run_frame(screen);
}

void frames_init(struct screen *screen)
{
    screen->alarm = alarm_create(on_alarm, screen);
}

bool screen_is_stalled(const struct screen *screen)
{
    bool asleep_for_good = g_source_get_ready_time(screen->alarm) < 0;
    return screen->connected && ((screen->recovery_level && !screen->set_aside) ||
                                 (asleep_for_good && (screen->in_flight || isfinite(screen->due))));
}
