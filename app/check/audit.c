#include "app/check/audit.h"

#include "app/config/types/clock_times.h"
#include "app/config/types/hours.h"
#include "app/schedule/schedule.h"
#include "base/suggest.h"
#include "files/sandbox.h"

#define warn(...) finding_list_add(findings, SEVERITY_WARNING, __VA_ARGS__)

static void audit_connector(const GPtrArray *connectors, const char *name, struct origin origin,
                            GPtrArray *findings)
{
    if (!name || connectors->len == 0)
        return;
    for (guint i = 0; i < connectors->len; i++)
        if (g_ascii_strcasecmp(connectors->pdata[i], name) == 0)
            return;
    g_autofree const char **names = g_new0(const char *, connectors->len + 1);
    memcpy(names, connectors->pdata, connectors->len * sizeof *names);
    g_autofree char *list = list_words(names, "and");
    warn(origin, "\"%s\" matches no display; this machine has %s", name, list);
}

static void audit_match(const GPtrArray *devices, const struct input_config *input,
                        GPtrArray *findings)
{
    if (!input->match || devices->len == 0)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < devices->len; i++) {
        char **names = devices->pdata[i];
        g_string_append_printf(list, "%s\"%s\"", i ? ", " : "", names[0]);
        for (; *names; names++)
            if (config_input_matches(input, *names))
                return;
    }
    warn(input->origin, "[input %s] matches no device; this machine has %s", input->label,
         list->str);
}

void audit_names(const struct config *config, const struct machine *machine, GPtrArray *findings)
{
    for (guint i = 0; i < config->displays->len; i++) {
        const struct display_config *display = config->displays->pdata[i];
        audit_connector(machine->connectors, display->name, display->origin, findings);
    }
    const struct input_config *plain = config->inputs->pdata[0];
    for (guint i = 0; i < config->inputs->len; i++) {
        const struct input_config *input = config->inputs->pdata[i];
        if (input == plain || input->display != plain->display)
            audit_connector(machine->connectors, input->display, input->origin, findings);
        audit_match(machine->inputs, input, findings);
    }
}

/* One warning stands for all that a folder holds. */
static void audit_folder(const struct config_file *folder, GPtrArray *findings)
{
    g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
    int count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        if (name[0] == '.' || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autofree char *hindrance = sandbox_judge_own_mode(path);
        count += hindrance != NULL;
    }
    g_autofree char *quoted = g_shell_quote(folder->path);
    if (count > 0)
        warn(folder->origin,
             "the service won't be allowed to read %d of the files in %s, because of their modes; "
             "run: sudo chmod -R a+rX %s",
             count, folder->path, quoted);
}

/* `told` holds the paths and the hidden folders that have had their warning. */
static void audit_file(const struct config_file *file, GHashTable *told, GPtrArray *findings)
{
    if (!g_hash_table_add(told, file->path))
        return;
    const char *root = sandbox_hidden_root(file->path);
    g_autofree char *place =
        root && g_hash_table_add(told, (char *)root) ? sandbox_describe_root(root) : NULL;
    g_autofree char *mode =
        root ? sandbox_judge_own_mode(file->path) : sandbox_judge_modes(file->path);
    if (place)
        warn(file->origin, "the service won't be able to read %s: %s", file->path, place);
    if (mode)
        warn(file->origin, "%s", mode);
    audit_folder(file, findings);
}

void audit_files(const struct config *config, const GPtrArray *reachable, GPtrArray *findings)
{
    if (config->empty)
        warn(config_origin(config), "the file is empty, so the sign won't take it; write "
                                    "[playlist] in it to play the default cards");
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    /* A config elsewhere is on its way to one of the usual places, and only its mode goes along. */
    if (config->path && g_strv_contains(CONFIG_PLACES, config->path)) {
        audit_file(&(struct config_file){config->path, config_origin(config)}, told, findings);
    } else if (config->path && g_file_test(config->path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *mode = sandbox_judge_own_mode(config->path);
        if (mode)
            warn(config_origin(config), "%s", mode);
    }
    g_autofree char *of_sign = config->sign_path ? sandbox_judge_own_mode(config->sign_path) : NULL;
    if (of_sign)
        warn(config_origin(config), "%s", of_sign);
    for (guint i = 0; i < reachable->len; i++)
        audit_file(reachable->pdata[i], told, findings);
}

/* "sat,sun" on one line and "9:00-14:00" on the next add up; they don't narrow each other. */
static void audit_split_hours(const GArray *spans, struct origin origin, GPtrArray *findings)
{
    bool only_days = false, only_times = false;
    for (guint i = 0; spans && i < spans->len; i++) {
        const struct span *span = &g_array_index(spans, struct span, i);
        bool all_day = span->end - span->start == DAY_MINUTES;
        only_days |= all_day && span->days != EVERY_DAY;
        only_times |= !all_day && !span_is_closed(span) && span->days == EVERY_DAY;
    }
    if (only_days && only_times)
        warn(origin,
             "times without days are for every day, and days without times for all day; "
             "if they belong together, write them on one line, as in \"sat,sun 09:00-14:00\"");
}

/* Closed days are taken away, which is a slip where that leaves nothing of a span. */
static void audit_closed_days(const struct timetable *timetable, struct origin origin,
                              GPtrArray *findings)
{
    unsigned closed = timetable_closed_weekdays(timetable);
    for (guint i = 0; timetable->spans && i < timetable->spans->len; i++) {
        const struct span *span = &g_array_index(timetable->spans, struct span, i);
        if (span_is_closed(span) || span->days & ~closed)
            continue;
        g_autoptr(GString) days = g_string_new(NULL);
        hours_print_days(days, span->days);
        warn(origin, "%s has hours and is also closed, so it stays closed; remove one of the two",
             days->str);
    }
}

/* The days on which the span is the only one. */
static unsigned days_alone(const GArray *spans, const struct span *span)
{
    unsigned days = span->days;
    for (const struct span *other = (struct span *)spans->data;
         other < (struct span *)spans->data + spans->len; other++)
        days &= other == span ? EVERY_DAY : ~other->days;
    return days;
}

/* A pub's "Fri 10.30-12.30" or "17.00-12.30" ends after midnight. */
static void audit_midday_ends(const GArray *spans, struct origin origin, GPtrArray *findings)
{
    enum { FRIDAY_OR_SATURDAY = 3 << 4, LATE_MORNING = 10 * 60, NIGHT = 22 * 60 };
    bool opens_late = false;
    for (guint i = 0; spans && i < spans->len; i++)
        opens_late |= g_array_index(spans, struct span, i).end >= NIGHT;
    for (guint i = 0; opens_late && i < spans->len; i++) {
        const struct span *span = &g_array_index(spans, struct span, i);
        bool overnight = span->end > DAY_MINUTES;
        if (span->end % DAY_MINUTES / 60 != 12 ||
            span->start < (overnight ? NOON + 60 : LATE_MORNING) ||
            !(overnight ||
              (span->end - span->start > 60 && days_alone(spans, span) & FRIDAY_OR_SATURDAY)))
            continue;
        g_autoptr(GString) read = g_string_new(NULL), meant = g_string_new(NULL);
        hours_print_days(read, span->days);
        clock_times_print(g_string_append(read, " "), *span);
        clock_times_print(meant,
                          (struct span){.start = span->start, span->end % DAY_MINUTES + NOON});
        warn(origin, "%s ends at midday; for midnight, write %s", read->str, meant->str);
    }
}

/* A card may be for breakfast alone, but few signs are. */
static void audit_short_days(const GArray *spans, struct origin origin, GPtrArray *findings)
{
    for (guint i = 0; spans && i < spans->len; i++) {
        const struct span *span = &g_array_index(spans, struct span, i);
        unsigned alone = span->may_be_longer ? days_alone(spans, span) : 0;
        /* A short Saturday is usual. Most of the week is not, nor is a day of one hour. */
        if (__builtin_popcount(alone) < (span->end - span->start > 60 ? 4 : 1))
            continue;
        g_autoptr(GString) read = g_string_new(NULL), longer = g_string_new(NULL);
        hours_print_days(read, alone);
        clock_times_print(g_string_append(read, " "), *span);
        bool ends_late = span->end > NOON;
        clock_times_print(longer, (struct span){.start = span->start - ends_late * NOON,
                                                span->end + !ends_late * NOON});
        warn(origin, "the screen is on only for %s; write that, or else %s", read->str,
             longer->str);
    }
}

/* A bar's Thursday goes on after midnight, but a card's does not. */
static void audit_late_nights(const GArray *nights, const struct card_config *card,
                              GPtrArray *findings)
{
    const GArray *spans = card->timetable.spans;
    unsigned days = 0;
    for (guint i = 0; spans && i < spans->len; i++) {
        const struct span *span = &g_array_index(spans, struct span, i);
        days |= span->start == 0 && span->end == DAY_MINUTES ? span->days : 0;
    }
    unsigned last_days = days & ~(days >> 1 | days << 6);
    for (guint i = 0; nights && i < nights->len; i++) {
        const struct span *night = &g_array_index(nights, struct span, i);
        if (!(night->days & last_days) || night->end < DAY_MINUTES + 60)
            continue;
        g_autoptr(GString) hours = g_string_new(NULL);
        hours_print_days(hours, days);
        clock_times_print(g_string_append(hours, " "), *night);
        warn(config_card_origin(card, "when"),
             "[card %s] ends at midnight, while the screen is still on; give it hours too, such as "
             "%s",
             card->name, hours->str);
        return;
    }
}

static void audit_hours(const struct timetable *timetable, struct origin origin,
                        GPtrArray *findings)
{
    audit_split_hours(timetable->spans, origin, findings);
    audit_closed_days(timetable, origin, findings);
}

void audit_dates(const struct config *config, double date, GPtrArray *findings)
{
    audit_hours(&config->schedule.timetable, config_origin(config), findings);
    audit_short_days(config->schedule.timetable.spans, config_origin(config), findings);
    audit_midday_ends(config->schedule.timetable.spans, config_origin(config), findings);
    if (!schedule_screen_on(config, date, true) && isinf(schedule_next_switch(config, date)))
        warn(config_origin(config), "[schedule] keeps the screen off for all of the next year");
    for (guint i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        audit_hours(&card->timetable, card->origin, findings);
        audit_late_nights(config->schedule.timetable.spans, card, findings);
        if (!schedule_ever_due(config, card, date))
            warn(card->origin,
                 "[card %s] will never be due again: its dates have passed, or its hours lie "
                 "outside them or outside [schedule]",
                 card->name);
    }
}

static void reach(const struct config *config, const char *name, GHashTable *reached,
                  GPtrArray *queue)
{
    if (name && g_hash_table_add(reached, (char *)name) && config_card(config, name))
        g_ptr_array_add(queue, (void *)config_card(config, name));
}

void audit_reach(const struct config *config, GPtrArray *findings)
{
    if (!config_is_kiosk(config))
        return;
    g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    reach(config, config->kiosk.home, reached, queue);
    if (config->kiosk.home && queue->len == 0)
        warn(config_origin(config),
             "home is [card %s], which can't be shown, so a touch opens nothing",
             config->kiosk.home);
    for (guint i = 0; i < config->displays->len; i++) {
        g_autoptr(GPtrArray) played = config_display_cards(config, config->displays->pdata[i]);
        for (guint j = 0; j < played->len; j++)
            reach(config, ((struct card_config *)played->pdata[j])->name, reached, queue);
    }
    for (guint i = 0; i < queue->len; i++) {
        const GArray *buttons = ((struct card_config *)queue->pdata[i])->buttons;
        for (guint j = 0; buttons && j < buttons->len; j++)
            reach(config, g_array_index(buttons, struct button_config, j).card, reached, queue);
    }
    for (guint i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        if (!g_hash_table_contains(reached, card->name))
            warn(card->origin, "nothing leads to [card %s]; give it a button, or list it in cards",
                 card->name);
    }
}
