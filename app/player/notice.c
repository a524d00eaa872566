#include "app/player/notice.h"

#include "app/schedule/schedule.h"

static const double FAULT_SECONDS = 30, HOURS_SECONDS = 10;
enum { FAULTS_LISTED = 4, LONGEST_FAULT = 240 };

static char *describe_faults(const struct config *config)
{
    GString *text = g_string_new("The config needs mending:");
    int count = 0;
    for (unsigned i = 0; i < config->findings->len; i++) {
        const struct config_finding *finding = config->findings->pdata[i];
        if (finding->severity != SEVERITY_FAULT || ++count > FAULTS_LISTED)
            continue;
        g_autofree char *valid = g_utf8_make_valid(finding->message, -1);
        bool cut = g_utf8_strlen(valid, -1) > LONGEST_FAULT;
        if (cut)
            *g_utf8_offset_to_pointer(valid, LONGEST_FAULT) = '\0';
        g_string_append_printf(text, "\n%s%s", valid, cut ? "…" : "");
    }
    if (count > FAULTS_LISTED)
        g_string_append_printf(text, "\nand %d more", count - FAULTS_LISTED);
    return g_string_free(text, false);
}

static char *describe_hours(const struct playlist *playlist, double date)
{
    const struct config *config = playlist->config;
    g_autoptr(GTimeZone) zone = schedule_zone(config);
    g_autofree char *now = schedule_format_time(config, date, "%A %F %R");
    double on = schedule_next_on(config, playlist->cards, date);
    g_autofree char *then = isinf(on) ? NULL : schedule_format_time(config, on, "%A %F at %R");
    return g_strdup_printf("It is %s (%s).\n%s%s.", now, g_time_zone_get_identifier(zone),
                           then ? "The sign comes on " : "Nothing is due in the coming year",
                           then ?: "");
}

static void begin(struct notice *notice, int kind, char *text, double seconds)
{
    notice->kind = kind;
    notice->text = text;
    notice->seconds = seconds;
    notice->until = INFINITY;
}

static bool is_over(const struct notice *notice, const struct notice_facts *facts, bool dark,
                    double clock)
{
    return clock >= notice->until || facts->ordered_off ||
           (notice->kind == NOTICE_HOURS && !dark) ||
           (notice->kind == NOTICE_TROUBLE && !facts->trouble) ||
           (isinf(notice->seconds) && !facts->open);
}

void notice_update(struct notice *notice, const struct notice_facts *facts,
                   const struct moment *moment)
{
    const struct playlist *playlist = facts->playlist;
    bool no_cards = playlist->cards->len == 0;
    bool dark = !facts->open || (playlist->due_cards->len == 0 && !no_cards);
    if (notice->text && is_over(notice, facts, dark, moment->clock))
        notice_clear(notice);
    /* A clock that isn't sure keeps the screen on only until it is. */
    notice->hours_told |= !dark && moment->date_sure;
    if (notice->text || facts->ordered_off)
        return;

    bool lit = !dark || !notice->hours_told;
    if (lit && (!notice->faults_told || (no_cards && !dark)) &&
        config_has_faults(playlist->config)) {
        begin(notice, NOTICE_FAULTS, describe_faults(playlist->config),
              no_cards && !dark ? INFINITY : FAULT_SECONDS);
    } else if (dark && !notice->hours_told) {
        begin(notice, NOTICE_HOURS, describe_hours(playlist, moment->date), HOURS_SECONDS);
        notice->hours_told = true;
    } else if (facts->trouble && !dark) {
        begin(notice, NOTICE_TROUBLE, g_utf8_make_valid(facts->trouble, -1), INFINITY);
    }
    notice->faults_told |= lit;
}

void notice_appeared(struct notice *notice, double clock)
{
    notice->until = MIN(notice->until, clock + notice->seconds);
}

void notice_clear(struct notice *notice)
{
    g_clear_pointer(&notice->text, g_free);
}
