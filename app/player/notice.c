#include "app/player/notice.h"

#include "app/schedule/schedule.h"

static const double ERROR_SECONDS = 30, HOURS_SECONDS = 10;
static const double NEWS_SECONDS = 4, NEWS_LETTERS_PER_SECOND = 12;
enum { ERRORS_LISTED = 4, LONGEST_ERROR = 240 };

static char *describe_errors(const GPtrArray *findings)
{
    GString *text = g_string_new("The config has errors:");
    int count = 0;
    for (unsigned i = 0; i < findings->len; i++) {
        const struct config_finding *finding = findings->pdata[i];
        if (finding->severity != SEVERITY_ERROR || ++count > ERRORS_LISTED)
            continue;
        g_autofree char *start = g_utf8_substring(
            finding->message, 0, MIN(g_utf8_strlen(finding->message, -1), LONGEST_ERROR));
        g_string_append_printf(text, "\n%s%s", start,
                               g_str_equal(start, finding->message) ? "" : "…");
    }
    if (count > ERRORS_LISTED)
        g_string_append_printf(text, "\nand %d more", count - ERRORS_LISTED);
    return g_string_free(text, count == 0);
}

static char *describe_hours(const struct notice_facts *facts, double date)
{
    const struct config *config = facts->config;
    g_autoptr(GTimeZone) zone = config_zone(config);
    g_autofree char *now = config_format_time(config, date, "%A %F %R");
    double on = schedule_next_on(config, playlist_cards(facts->playlist), date);
    g_autofree char *then = isinf(on) ? NULL : config_format_time(config, on, "%A %F at %R");
    return g_strdup_printf("It is %s (%s).\n%s%s.", now, g_time_zone_get_identifier(zone),
                           then ? "The sign comes on " : "Nothing is due in the coming year",
                           then ?: "");
}

void notice_finish(struct notice *notice)
{
    g_clear_pointer(&notice->text, g_free);
    g_clear_pointer(&notice->errors, g_free);
    g_clear_pointer(&notice->news, g_free);
}

void notice_set_news(struct notice *notice, const char *news)
{
    g_free(notice->news);
    notice->news = g_strdup(news);
    notice->until = INFINITY;
}

void notice_set_errors(struct notice *notice, const GPtrArray *findings)
{
    g_free(notice->errors);
    notice->errors = describe_errors(findings);
    notice->errors_told = false;
    notice->until = INFINITY;
}

/* As against disabled, which is the owner's wish. */
static bool all_are_empty(const struct config *config)
{
    for (guint i = 0; config->cards->len == 0 && i < config->declared->len; i++)
        if (((const struct card_config *)config->declared->pdata[i])->enabled)
            return true;
    return false;
}

/* Why a screen that is on has nothing to show, or NULL. */
static const char *standing_text(const struct notice *notice, const struct notice_facts *facts)
{
    if (!facts->screen_on)
        return NULL;
    if (facts->has_card)
        return facts->stranded;
    if (playlist_cards(facts->playlist)->len == 0)
        return notice->errors
                   ?: all_are_empty(facts->config)
                      ? "No card has anything to show. Give one a text or a picture."
                      : NULL;
    return facts->override == POWER_ON ? "No card is due: they are all outside their dates." : NULL;
}

static enum notice_kind choose(const struct notice *notice, const struct notice_facts *facts)
{
    bool playing = facts->screen_on && facts->has_card;
    if (facts->override == POWER_OFF)
        return NOTICE_NONE;
    if (notice->news)
        return NOTICE_NEWS;
    if (standing_text(notice, facts))
        return NOTICE_STANDING;
    if (notice->errors && !notice->errors_told && (playing || !notice->hours_told))
        return NOTICE_ERRORS;
    return playing || notice->hours_told ? NOTICE_NONE : NOTICE_HOURS;
}

void notice_update(struct notice *notice, const struct notice_facts *facts,
                   const struct moment *moment)
{
    bool over = moment->clock >= notice->until || facts->override == POWER_OFF;
    if ((over && notice->kind == NOTICE_NEWS) || !facts->screen_on)
        g_clear_pointer(&notice->news, g_free);
    notice->errors_told |= over && notice->kind == NOTICE_ERRORS;
    /* While the clock isn't trusted the screen is on at any hour, so that proves nothing yet. */
    notice->hours_told |= (over && notice->kind == NOTICE_HOURS) ||
                          (facts->screen_on && moment->date_sure &&
                           (facts->has_card || notice->kind == NOTICE_STANDING));

    enum notice_kind kind = choose(notice, facts);
    if (kind == NOTICE_HOURS && notice->kind == NOTICE_HOURS)
        return;
    if (kind != notice->kind)
        notice->until = INFINITY;
    notice->kind = kind;
    g_free(notice->text);
    notice->text = kind == NOTICE_STANDING ? g_strdup(standing_text(notice, facts))
                   : kind == NOTICE_ERRORS ? g_strdup(notice->errors)
                   : kind == NOTICE_NEWS   ? g_strdup(notice->news)
                   : kind == NOTICE_HOURS  ? describe_hours(facts, moment->date)
                                           : NULL;
}

void notice_appeared(struct notice *notice, double clock)
{
    double seconds =
        notice->kind == NOTICE_ERRORS  ? ERROR_SECONDS
        : notice->kind == NOTICE_HOURS ? HOURS_SECONDS
        : notice->kind == NOTICE_NEWS
            ? MAX(g_utf8_strlen(notice->text, -1) / NEWS_LETTERS_PER_SECOND, NEWS_SECONDS)
            : INFINITY;
    notice->until = MIN(notice->until, clock + seconds);
}
