/* `vitrine render`: draws what a display would show, with no display. */
#include <errno.h>
#include <gio/gio.h>
#include <stdio.h>
#include <unistd.h>

#include "app/check/assets.h"
#include "app/commands/options.h"
#include "app/commands/size_option.h"
#include "app/config/template.h"
#include "app/offline/frame_writer.h"
#include "app/offline/offline_player.h"
#include "app/player/input/touch_script.h"
#include "app/schedule/schedule.h"
#include "base/read_file.h"

static const double ONE_PICTURE_AT = 3;
static const double NOT_GIVEN = -G_MAXDOUBLE;

struct render {
    char *config_path, *sign, *display, *card, *size, *input, *date, *output;
    double at, seconds;
    gboolean discard;

    struct offline_player offline;
    struct frame_writer *writer; /* NULL with --discard */
    GArray *touches;
};

static bool within(const char *option, double value, double least, double most)
{
    if (value == NOT_GIVEN || (value >= least && value <= most))
        return true;
    options_misused("%s must be from %.10g to %.10g", option, least, most);
    return false;
}

static bool read_options(struct render *render, int argc, char **argv)
{
    struct offline_player *offline = &render->offline;
    const GOptionEntry options[] = {
        OPTION_SIGN(&render->sign),
        OPTION_DISPLAY(&render->display),
        {"card", 0, 0, G_OPTION_ARG_STRING, &render->card, "Hold this one card", "NAME"},
        OPTION_SIZE(&render->size),
        {"at", 0, 0, G_OPTION_ARG_DOUBLE, &render->at,
         "The first frame kept (3 for one picture, else 0)", "SECONDS"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &render->seconds, "How long to go on (once round)",
         "N"},
        {"fps", 0, 0, G_OPTION_ARG_DOUBLE, &offline->fps, "Frames a second (60)", "N"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &render->input,
         "Replay touches: SECONDS FINGER down|move|up X Y", "FILE"},
        {"uptime", 0, 0, G_OPTION_ARG_DOUBLE, &offline->uptime,
         "Start as if the sign had run this long", "SECONDS"},
        {"date", 0, 0, G_OPTION_ARG_STRING, &render->date,
         "Set the clock and the schedule to this local time", "\"2027-12-24 10:00\""},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &render->output,
         "one.png, frame-%04d.png or clip.webp", "FILE"},
        {"discard", 0, 0, G_OPTION_ARG_NONE, &render->discard, "Draw every frame, keep none", NULL},
        {0},
    };
    const struct usage usage = {.command = "render",
                                .summary = "Draws what a display would show, with no display.",
                                .options = options,
                                .config = &render->config_path};
    if (!options_parse(argc, argv, &usage))
        return false;
    if (!render->output == !render->discard) {
        options_misused("render needs either -o FILE or --discard");
        return false;
    }
    return size_option_parse(render->size, &offline->setup.width, &offline->setup.height) &&
           within("--at", render->at, 0, 1e6) && within("--seconds", render->seconds, 0, 1e6) &&
           within("--fps", offline->fps, 1, 1000) && within("--uptime", offline->uptime, 0, 1e10);
}

static bool read_touches(struct render *render, GError **error)
{
    size_t length;
    g_autofree char *text = read_file_up_to(render->input, TOUCH_SCRIPT_MAX_BYTES, &length);
    if (text)
        render->offline.touches = render->touches =
            touch_script_parse(render->input, text, length, error);
    else
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot read %s: %s", render->input,
                    g_strerror(errno));
    return render->touches != NULL;
}

static double once_round(const struct render *render)
{
    const struct config *config = render->offline.setup.config;
    if (render->card)
        return config_card(config, render->card)->seconds;
    g_autoptr(GPtrArray) listed =
        config_display_cards(config, config_display(config, render->display));
    g_autoptr(GPtrArray) cards = template_drop_blank_cards(
        schedule_due_cards(config, listed, render->offline.date, true), config, NULL);
    double seconds = 0;
    for (unsigned i = 0; i < cards->len; i++)
        seconds += ((const struct card_config *)cards->pdata[i])->seconds;
    return seconds;
}

static void show_progress(int64_t done, int64_t total, gint64 *next_time)
{
    gint64 now = g_get_monotonic_time();
    if (now < *next_time || !isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\033[K%d%% rendered\r", (int)(100 * done / total));
    *next_time = now + G_USEC_PER_SEC / 4;
}

static bool keep_frame(struct render *render, bool is_new, GError **error)
{
    cairo_surface_t *frame = is_new ? offline_read(&render->offline) : NULL;
    bool kept = frame_writer_add(render->writer, frame, error);
    cairo_surface_destroy(frame);
    return kept;
}

static bool play(struct render *render, GError **error)
{
    struct offline_player *offline = &render->offline;
    int64_t first = llround(render->at * offline->fps), drawn = 0;
    int64_t end = first + MAX(llround(render->seconds * offline->fps), 1);
    gint64 progress_time = g_get_monotonic_time() + G_USEC_PER_SEC;
    const GPtrArray *printed = offline->setup.config->findings;
    for (guint i = 0; i < printed->len; i++)
        warnings_skip(offline->host.warnings, ((struct config_finding *)printed->pdata[i])->cause);
    for (int64_t frame = 0; frame < end; frame++) {
        bool is_new = offline_step(offline) || frame == first;
        if (!offline_check(offline, error))
            return false;
        show_progress(frame, end, &progress_time);
        if (frame < first)
            continue;
        if (frame == first && player_status(offline->player).off)
            fputs("vitrine: the screen is off at that time, so it is black\n", stderr);
        if (is_new && !offline_draw(offline, error))
            return false;
        drawn += is_new;
        if (render->writer && !keep_frame(render, is_new, error))
            return false;
    }
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
    if (!render->writer)
        printf("%" G_GINT64_FORMAT " frames drawn\n", drawn);
    return !render->writer || frame_writer_end(render->writer, error);
}

/* With its findings on stderr. False if any is an error. */
static bool load_config(struct render *render)
{
    struct config *config = render->offline.setup.config =
        config_load(&(struct config_choice){render->config_path, .sign = render->sign});
    render->offline.files = files_create(NULL);
    assets_check(config, render->offline.files, false, config->findings, NULL);
    finding_list_sort(config->findings);
    options_print_findings(config);
    return !config_has_errors(config);
}

static int run(struct render *render)
{
    g_autoptr(GError) error = NULL;
    struct offline_player *offline = &render->offline;
    render->writer =
        render->output ? frame_writer_create(render->output, offline->fps, &error) : NULL;
    if (error)
        return options_misused("%s", error->message);
    bool one_picture = render->writer && frame_writer_is_one_picture(render->writer);
    if (one_picture && render->seconds != NOT_GIVEN)
        return options_misused("--seconds needs -o frame-%%04d.png or -o clip.webp; "
                               "--at chooses the moment of one picture");

    if (!load_config(render))
        return EXIT_FAILURE;
    offline->setup.display = render->display;
    offline->setup.only_card = render->card;
    if (render->card && !config_require_card(offline->setup.config, render->card, &error))
        return options_failed("%s", error->message);
    if (render->date &&
        !schedule_parse_time(offline->setup.config, render->date, &offline->date, &error))
        return options_misused("--date: %s", error->message);
    if (render->input && !read_touches(render, &error))
        return options_failed("%s", error->message);
    if (render->at == NOT_GIVEN)
        render->at = one_picture ? ONE_PICTURE_AT : 0;
    if (render->seconds == NOT_GIVEN)
        render->seconds = one_picture ? 0 : once_round(render);

    struct headless_gl gl;
    bool played = headless_gl_init(&gl, &error) && offline_start(offline, &gl, &error) &&
                  play(render, &error);
    offline_finish(offline);
    headless_gl_finish(&gl);
    return played ? options_flush(EXIT_SUCCESS) : options_failed("%s", error->message);
}

int command_render(int argc, char **argv)
{
    struct render render = {
        .at = NOT_GIVEN, .seconds = NOT_GIVEN, .offline = {.fps = 60, .date = NAN}};
    int status = read_options(&render, argc, argv) ? run(&render) : EXIT_USAGE;

    g_clear_pointer(&render.touches, g_array_unref);
    g_clear_pointer(&render.offline.setup.config, config_unref);
    files_unref(render.offline.files);
    frame_writer_destroy(render.writer);
    char *strings[] = {render.config_path, render.display, render.card, render.size,
                       render.input,       render.date,    render.sign, render.output};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    return status;
}
