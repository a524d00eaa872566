/* Hours and dates that are valid, but were most likely meant otherwise. */
#include "app/check/audit.h"

#include "app/config/types/clock_times.h"
#include "app/config/types/hours.h"
#include "app/schedule/schedule.h"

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
        finding_list_warn(
            findings, origin,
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
        finding_list_warn(
            findings, origin,
            "%s has hours and is also closed, so it stays closed; remove one of the two",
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
        finding_list_warn(findings, origin, "%s ends at midday; for midnight, write %s", read->str,
                          meant->str);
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
        finding_list_warn(findings, origin, "the screen is on only for %s; write that, or else %s",
                          read->str, longer->str);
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
        finding_list_warn(
            findings, config_card_origin(card, "when"),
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
        finding_list_warn(findings, config_origin(config),
                          "[schedule] keeps the screen off for all of the next year");
    for (guint i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        audit_hours(&card->timetable, card->origin, findings);
        audit_late_nights(config->schedule.timetable.spans, card, findings);
        if (!schedule_ever_due(config, card, date))
            finding_list_warn(
                findings, card->origin,
                "[card %s] will never be due again: its dates have passed, or its hours lie "
                "outside them or outside [schedule]",
                card->name);
    }
}
