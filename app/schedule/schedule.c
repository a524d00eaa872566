#include "app/schedule/schedule.h"

#include <math.h>

#include "app/config/types/dates.h"

enum { DAY_SECONDS = DAY_MINUTES * 60, UNIX_EPOCH_DAY = 719163, HORIZON_DAYS = 400 };

static int utc_offset(GTimeZone *zone, gint64 instant)
{
    return g_time_zone_get_offset(zone,
                                  g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, instant));
}

static gint64 seconds_since_day_zero(GTimeZone *zone, gint64 instant)
{
    return instant + utc_offset(zone, instant) + (gint64)UNIX_EPOCH_DAY * DAY_SECONDS;
}

static struct wall_time wall_time_at(GTimeZone *zone, gint64 instant)
{
    gint64 seconds = seconds_since_day_zero(zone, instant);
    return (struct wall_time){seconds / DAY_SECONDS, seconds % DAY_SECONDS / 60};
}

static struct wall_time local_time(const struct config *config, double date)
{
    g_autoptr(GTimeZone) zone = config_zone(config);
    return wall_time_at(zone, floor(date));
}

/* When the wall clock reaches this minute of its present day, or is put forward or back first. */
static gint64 instant_of_edge(GTimeZone *zone, gint64 now, int minute)
{
    gint64 edge = now + minute * 60 - seconds_since_day_zero(zone, now) % DAY_SECONDS;
    int offset = utc_offset(zone, now);
    if (utc_offset(zone, edge) == offset)
        return edge;
    while (edge - now > 1) {
        gint64 middle = now + (edge - now) / 2;
        if (utc_offset(zone, middle) == offset)
            now = middle;
        else
            edge = middle;
    }
    return edge;
}

bool schedule_parse_time(const struct config *config, const char *text, double *date,
                         GError **error)
{
    struct wall_time wanted;
    int second;
    if (!dates_parse_moment(text, &wanted, &second, error))
        return false;
    g_autoptr(GTimeZone) zone = config_zone(config);
    /* No zone is a whole day ahead of UTC, so this starts early enough. */
    gint64 instant = (gint64)(wanted.day - UNIX_EPOCH_DAY - 1) * DAY_SECONDS;
    for (;;) {
        struct wall_time time = wall_time_at(zone, instant);
        if (time.day > wanted.day || (time.day == wanted.day && time.minute >= wanted.minute))
            break;
        instant =
            instant_of_edge(zone, instant, time.day < wanted.day ? DAY_MINUTES : wanted.minute);
    }
    *date = instant + second;
    return true;
}

bool schedule_screen_on(const struct config *config, double date, bool sure)
{
    const struct timetable *timetable = &config->schedule.timetable;
    return isnan(date) || !sure || timetable_is_always(timetable) ||
           timetable_covers(timetable, local_time(config, date));
}

GPtrArray *schedule_due_cards(const struct config *config, const GPtrArray *cards, double date,
                              bool sure)
{
    bool dates_count = sure && !isnan(date);
    struct wall_time time = dates_count ? local_time(config, date) : (struct wall_time){0};
    GPtrArray *due = g_ptr_array_sized_new(cards->len);
    for (guint i = 0; i < cards->len && !isnan(date); i++) {
        struct card_config *card = cards->pdata[i];
        if (timetable_is_always(&card->timetable) ||
            (dates_count && timetable_covers(&card->timetable, time)))
            g_ptr_array_add(due, card);
    }
    if (!dates_count && due->len == 0)
        g_ptr_array_extend(due, (GPtrArray *)cards, NULL, NULL);
    return due;
}

GPtrArray *schedule_current_cards(const struct config *config, const GPtrArray *cards, double date)
{
    struct wall_time time = local_time(config, date);
    GPtrArray *current = g_ptr_array_new();
    for (guint i = 0; i < cards->len; i++) {
        struct card_config *card = cards->pdata[i];
        const struct timetable dates = {.from = card->timetable.from,
                                        .until = card->timetable.until};
        if (timetable_covers(&dates, time))
            g_ptr_array_add(current, card);
    }
    return current;
}

static int next_card_edge(const GPtrArray *cards, struct wall_time time)
{
    int edge = DAY_MINUTES;
    for (guint i = 0; i < cards->len; i++) {
        const struct card_config *card = cards->pdata[i];
        int own = timetable_next_edge(&card->timetable, time);
        edge = MIN(edge, own);
    }
    return edge;
}

static bool has_hours_or_dates(const struct config *config)
{
    for (guint i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        if (!timetable_is_always(&card->timetable))
            return true;
    }
    return !timetable_is_always(&config->schedule.timetable);
}

double schedule_next_change(const struct config *config, double date)
{
    if (isnan(date) || !has_hours_or_dates(config))
        return INFINITY;
    g_autoptr(GTimeZone) zone = config_zone(config);
    struct wall_time time = wall_time_at(zone, floor(date));
    int screen_edge = timetable_next_edge(&config->schedule.timetable, time);
    int card_edge = next_card_edge(config->cards, time);
    return instant_of_edge(zone, floor(date), MIN(screen_edge, card_edge));
}

double schedule_next_switch(const struct config *config, double date)
{
    const struct timetable *timetable = &config->schedule.timetable;
    if (isnan(date) || timetable_is_always(timetable))
        return INFINITY;
    g_autoptr(GTimeZone) zone = config_zone(config);
    gint64 instant = floor(date);
    bool on = timetable_covers(timetable, wall_time_at(zone, instant));
    while (instant < date + HORIZON_DAYS * DAY_SECONDS) {
        struct wall_time time = wall_time_at(zone, instant);
        if (timetable_covers(timetable, time) != on)
            return instant;
        instant = instant_of_edge(zone, instant, timetable_next_edge(timetable, time));
    }
    return INFINITY;
}

static bool any_card_due(const GPtrArray *cards, struct wall_time time)
{
    for (guint i = 0; i < cards->len; i++) {
        const struct card_config *card = cards->pdata[i];
        if (timetable_covers(&card->timetable, time))
            return true;
    }
    return false;
}

double schedule_next_on(const struct config *config, const GPtrArray *cards, double date)
{
    if (isnan(date))
        return date;
    const struct timetable *screen = &config->schedule.timetable;
    g_autoptr(GTimeZone) zone = config_zone(config);
    for (gint64 instant = floor(date); instant < date + HORIZON_DAYS * DAY_SECONDS;) {
        struct wall_time time = wall_time_at(zone, instant);
        bool on = timetable_covers(screen, time);
        if (on && any_card_due(cards, time))
            return fmax(instant, date);
        int edge = on ? next_card_edge(cards, time) : timetable_next_edge(screen, time);
        instant = instant_of_edge(zone, instant, edge);
    }
    return INFINITY;
}

bool schedule_ever_due(const struct config *config, const struct card_config *card, double date)
{
    if (timetable_is_always(&card->timetable))
        return true;
    const struct timetable screen = {.spans = config->schedule.timetable.spans};
    struct wall_time time = local_time(config, date);
    struct timetable own = card->timetable;
    if (date_is_yearly(own.from ?: own.until))
        own.from = own.until = 0;
    if (time.day < own.from)
        time = (struct wall_time){own.from, 0};
    /* Hours repeat weekly. The days beyond are for a part of today, and a span past midnight. */
    for (int last_day = time.day + 8; time.day <= last_day;) {
        bool due = timetable_covers(&own, time);
        if (due && timetable_covers(&screen, time))
            return true;
        time.minute = timetable_next_edge(due ? &screen : &own, time);
        if (time.minute == DAY_MINUTES)
            time = (struct wall_time){time.day + 1, 0};
    }
    return false;
}

bool schedule_display_on(const struct config *config, const struct display_config *display,
                         double date, bool sure)
{
    g_autoptr(GPtrArray) cards = config_display_cards(config, display),
                         due = schedule_due_cards(config, cards, date, sure);
    return display->enabled && due->len > 0 && schedule_screen_on(config, date, sure);
}
