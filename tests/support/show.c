#include "tests/support/show.h"

#include "app/player/input/touch_script.h"
#include "app/schedule/schedule.h"
#include "base/clock.h"
#include "tests/support/usage.h"

int gl_setup(void **state)
{
    g_autoptr(GError) error = NULL;
    *state = g_new(struct headless_gl, 1);
    if (headless_gl_init(*state, &error))
        return 0;
    print_error("%s\n", error->message);
    return -1;
}

int gl_teardown(void **state)
{
    headless_gl_finish(*state);
    g_free(*state);
    return 0;
}

static struct config *parse(const char *ini, bool bad)
{
    struct config *config = config_parse("/sign/vitrine.ini", ini, strlen(ini));
    for (unsigned i = 0; !bad && config_has_errors(config) && i < config->findings->len; i++)
        print_error("%s\n", ((struct config_finding *)config->findings->pdata[i])->message);
    assert_int_equal(config_has_errors(config), bad);
    return config;
}

Offline *show_start(void **state, struct plan plan)
{
    Offline *offline = g_new(Offline, 1);
    *offline = (Offline){
        .setup = {.config = parse(plan.ini, plan.bad),
                  .width = plan.width ?: 640,
                  .height = plan.height ?: 360,
                  .only_card = plan.card},
        .fps = plan.fps ?: 30,
        .uptime = plan.uptime,
        .date = NAN,
        .files = plan.files,
        .threaded = plan.threaded,
        .sign_starting = plan.sign_starting,
        .cache_bytes = plan.cache_bytes,
        .events = plan.events,
        .values = plan.values,
    };
    if (plan.date)
        assert_true(schedule_parse_time(offline->setup.config, plan.date, &offline->date, NULL));
    if (plan.touches) {
        offline->touches = touch_script_parse("touches", plan.touches, strlen(plan.touches), NULL);
        assert_non_null(offline->touches);
    }
    assert_true(offline_start(offline, *state, NULL));
    return offline;
}

void show_end(Offline *offline)
{
    offline_finish(offline);
    /* Lets the jobs that were cancelled end. */
    while (offline->threaded && usage_jobs() > 0)
        g_usleep(1000);
    while (g_main_context_iteration(NULL, false))
        continue;
    config_unref(offline->setup.config);
    if (offline->touches)
        g_array_unref((GArray *)offline->touches);
    g_free(offline);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void show_step_to(Offline *offline, double seconds)
{
    while (offline->frame <= llround(seconds * offline->fps))
        offline_step(offline);
}

Frame *show_frame(Offline *offline, double seconds)
{
    show_step_to(offline, seconds);
    assert_true(offline_draw(offline, NULL));
    return offline_read(offline);
}

Frame *show_once(void **state, struct plan plan, double seconds)
{
    g_autoptr(Offline) offline = show_start(state, plan);
    return show_frame(offline, seconds);
}

int show_play(Offline *offline, double seconds)
{
    int drawn = 0;
    while (offline->frame <= llround(seconds * offline->fps)) {
        if (offline_step(offline)) {
            assert_true(offline_draw(offline, NULL));
            drawn++;
        }
    }
    return drawn;
}

void show_step_as_whole(Offline *offline, const Offline *whole, Frame **shown)
{
    if (offline_step(offline)) {
        assert_true(offline_draw(offline, NULL));
        cairo_surface_destroy(*shown);
        *shown = offline_read(offline);
    }
    g_autoptr(Frame) redrawn = player_screenshot(whole->player, NULL);
    /* A clear and a drawn fill may round the ground differently. */
    assert_int_equal(frame_difference(*shown, redrawn, 1).count, 0);
}

void show_reload(Offline *offline, const char *ini)
{
    config_unref(offline->setup.config);
    offline->setup.config = parse(ini, false);
    player_configure(offline->player, &offline->setup);
}

const char *show_card_at(Offline *offline, double seconds)
{
    show_step_to(offline, seconds);
    return player_status(offline->player).card ?: "none";
}

void show_idle(Offline *offline)
{
    g_usleep(2000);
    while (g_main_context_iteration(NULL, false))
        continue;
    offline->frame -= offline->frame > 0;
    offline_step(offline);
}

void show_await_card(Offline *offline, const char *card)
{
    for (double deadline = clock_seconds() + 20;
         g_strcmp0(player_status(offline->player).card, card);) {
        if (clock_seconds() > deadline)
            fail_msg("card %s never came", card);
        show_idle(offline);
    }
}

char *show_problems(const Offline *offline)
{
    g_autoptr(GPtrArray) problems = player_problems(offline->player);
    g_ptr_array_add(problems, NULL);
    return g_strjoinv("\n", (char **)problems->pdata);
}

static void note_ending(const char *failure, void *data)
{
    struct ending *ending = data;
    ending->calls++;
    g_strlcpy(ending->failure, failure ?: "", sizeof ending->failure);
}

void show_command(Offline *offline, enum command_kind kind, const char *card, struct ending *ending)
{
    player_command(offline->player,
                   &(struct command){kind, card, ending ? note_ending : NULL, ending});
}

void show_override(Offline *offline, enum power power)
{
    offline->host.state->override =
        override_create(power, offline->setup.config, offline->date + offline_seconds(offline));
}

struct criterion {
    bool (*wanted)(uint32_t pixel);
    Frame *other;
    uint32_t color;
    int tolerance;
};

static struct pixels gather(Frame *frame, struct criterion criterion)
{
    int width = cairo_image_surface_get_width(frame),
        height = cairo_image_surface_get_height(frame);
    const uint32_t *ours = (const uint32_t *)cairo_image_surface_get_data(frame);
    const uint32_t *theirs =
        criterion.other ? (const uint32_t *)cairo_image_surface_get_data(criterion.other) : NULL;
    struct pixels found = {0};
    double sum_x = 0, sum_y = 0;
    for (int i = 0; i < width * height; i++) {
        uint32_t pixel = ours[i] & 0xffffff,
                 other = theirs ? theirs[i] & 0xffffff : criterion.color;
        if (criterion.wanted
                ? !criterion.wanted(pixel)
                : pixel == other || pixel_distance(pixel, other) <= criterion.tolerance)
            continue;
        int x = i % width, y = i / width;
        found.count++;
        found.bounds = box_union(found.bounds, (struct box){x, y, x + 1, y + 1});
        sum_x += x + 0.5;
        sum_y += y + 0.5;
    }
    found.centre = (struct point){sum_x / found.count, sum_y / found.count};
    return found;
}

struct pixels frame_select(Frame *frame, bool (*wanted)(uint32_t pixel))
{
    return gather(frame, (struct criterion){.wanted = wanted});
}

struct pixels frame_other_than(Frame *frame, uint32_t color, int tolerance)
{
    return gather(frame, (struct criterion){.color = color, .tolerance = tolerance});
}

struct pixels frame_difference(Frame *a, Frame *b, int tolerance)
{
    return gather(a, (struct criterion){.other = b, .tolerance = tolerance});
}

int pixel_chroma(uint32_t pixel)
{
    int red = pixel >> 16 & 255, green = pixel >> 8 & 255, blue = pixel & 255;
    return MAX(red, MAX(green, blue)) - MIN(red, MIN(green, blue));
}

/* Names count upwards, so a new one bounds those in use. */
static long count_objects(void (*generate)(GLsizei, GLuint *), GLboolean (*exists)(GLuint),
                          void (*discard)(GLsizei, const GLuint *))
{
    enum { PAST_A_REUSED_NAME = 1000 };
    GLuint newest;
    generate(1, &newest);
    discard(1, &newest);
    long count = 0;
    for (GLuint name = 1; name < newest + PAST_A_REUSED_NAME; name++)
        count += exists(name);
    return count;
}

long gl_object_count(void)
{
    return count_objects(glGenTextures, glIsTexture, glDeleteTextures) +
           count_objects(glGenBuffers, glIsBuffer, glDeleteBuffers) +
           count_objects(glGenFramebuffers, glIsFramebuffer, glDeleteFramebuffers) +
           count_objects(glGenRenderbuffers, glIsRenderbuffer, glDeleteRenderbuffers) +
           count_objects(glGenVertexArrays, glIsVertexArray, glDeleteVertexArrays);
}

static void keep_message(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                         const char *message, void *log)
{
    g_string_append_printf(log, "%s\n", message);
}

int wall_setup(void **state)
{
    struct wall *wall = *state = g_new(struct wall, 1);
    wall->log = g_string_new(NULL);
    g_log_set_default_handler(keep_message, wall->log);
    return album_setup((void **)&wall->album) | gl_setup(&wall->gl);
}

int wall_teardown(void **state)
{
    g_autofree struct wall *wall = *state;
    g_log_set_default_handler(g_log_default_handler, NULL);
    g_string_free(wall->log, true);
    return album_teardown((void **)&wall->album) | gl_teardown(&wall->gl);
}
