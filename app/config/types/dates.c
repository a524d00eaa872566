#include "app/config/types/dates.h"

#include <string.h>

#include "app/config/types/hours.h"
#include "app/config/types/spellings.h"
#include "base/regex.h"
#include "base/suggest.h"
#include "base/unicode.h"

enum { FIRST_YEAR = 1970, LAST_YEAR = 2999, LEAP_YEAR = 2028 };
static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

static struct spelling SPELLINGS[] = {
    SPELL("(?:christmas|xmas) eve", "dec 24"),
    SPELL("(?:christmas|xmas) day", "dec 25"),
    SPELL("boxing day", "dec 26"),
    SPELL("new year['’]?s eve", "dec 31"),
    SPELL("new year['’]?s day", "jan 1"),
    SPELL("(?<=\\d)(?:st|nd|rd|th)\\b|\\b(?:the|of|from|on|(?:every|each) year)\\b", ""),
    SPELL(" *" THROUGH " *| +- *", "~"),
    SPELL(" *(?:[;&+]|\\band\\b)", ","),
    SPELL("(?<=\\d\\.)/", ","),
    SPELL(",[ ,]+", ", "),
    {0},
};

#define DAY "(?<day>\\d\\d?)(?!\\d)"
#define MONTH "(?<month>\\d\\d?)(?!\\d)"
#define NAME "(?<month>[a-z]{3,})\\.?"
#define YEAR "(?<year>\\d{4})(?!\\d)"
/* Not the start of the next date, as in "Dec 24, 2027-08-02". */
#define END_YEAR YEAR "(?!-\\d\\d-\\d\\d(?![-\\d]))"
#define GAP "[-/.,]? ?"

/* With numbers alone, a day past 12 anywhere in the line settles the order. */
enum order_of_parts { AS_WRITTEN, MONTH_FIRST, LIKELY_DAY_FIRST, EITHER_FIRST };

/* The first that matches is taken. */
static struct form {
    const char *pattern;
    enum order_of_parts order;
    GRegex *compiled;
} FORMS[] = {
    {.pattern = YEAR GAP MONTH GAP DAY},
    {.pattern = YEAR GAP NAME GAP DAY},
    {.pattern = DAY GAP NAME GAP END_YEAR},
    {NAME GAP DAY GAP END_YEAR, .order = MONTH_FIRST},
    {DAY "\\. ?" MONTH GAP YEAR, .order = LIKELY_DAY_FIRST},
    {DAY "[-/ ] ?" MONTH GAP YEAR, .order = EITHER_FIRST},
    {.pattern = NAME GAP END_YEAR},
    {.pattern = DAY "[-/.]? ?" NAME},
    {NAME "[-/]? ?" DAY, .order = MONTH_FIRST},
    {DAY "\\. ?" MONTH "\\.?", .order = LIKELY_DAY_FIRST},
    {DAY "/" MONTH, .order = EITHER_FIRST},
    {.pattern = NAME},
    {.pattern = DAY "\\.?(?:,? " END_YEAR ")?"},
};

/* Each part is 0 where it was left out. */
struct date {
    int year, month, day;
    unsigned weekday; /* its bit in a span's days */
    bool month_first, starts_range;
    enum order_of_parts order;
};

/* -1 for a word that is no month, and for a written 0. */
static int part_of(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);
    if (!text || !*text)
        return 0;
    for (int month = 0; month < 12; month++)
        if (g_ascii_strncasecmp(text, MONTHS[month], strlen(text)) == 0)
            return month + 1;
    return (int)g_ascii_strtoll(text, NULL, 10) ?: -1;
}

static void print_date(GString *out, int date)
{
    GDate calendar;
    g_date_clear(&calendar, 1);
    if (date_is_yearly(date)) {
        g_string_append_printf(out, "%.3s %d", MONTHS[-date / 100 - 1], -date % 100);
    } else if (date) {
        g_date_set_julian(&calendar, date);
        g_string_append_printf(out, "%04d-%02d-%02d", g_date_get_year(&calendar),
                               g_date_get_month(&calendar), g_date_get_day(&calendar));
    }
}

/* As in "Saturday, December 25, 2027". 0 if there is none. */
static unsigned take_weekday(const char **at)
{
    g_autofree char *word = g_strndup(*at, strcspn(*at, " .,"));
    unsigned days = hours_parse_days(word);
    if (days)
        *at += strlen(word) + strspn(*at + strlen(word), " .,");
    return days;
}

/* Returns where the date ends, or NULL. */
static const char *take_date(const char *at, struct date *date)
{
    unsigned weekday = take_weekday(&at);
    for (struct form *form = FORMS; form < FORMS + G_N_ELEMENTS(FORMS); form++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex_once(&form->compiled, form->pattern, G_REGEX_ANCHORED), at, 0,
                           &match))
            continue;
        *date = (struct date){part_of(match, "year"),
                              part_of(match, "month"),
                              part_of(match, "day"),
                              weekday,
                              .month_first = form->order == MONTH_FIRST,
                              .order = form->order};
        int end;
        g_match_info_fetch_pos(match, 0, NULL, &end);
        return date->month < 0 || date->day < 0 ? NULL : at + end;
    }
    return NULL;
}

static bool settle_order(struct date *dates, int count, const char *text, GError **error)
{
    bool day_first = false, month_first = false;
    for (const struct date *date = dates; date < dates + count; date++) {
        day_first |= date->order >= LIKELY_DAY_FIRST && date->day > 12;
        month_first |= date->order >= LIKELY_DAY_FIRST && date->month > 12;
    }
    for (struct date *date = dates; date < dates + count; date++) {
        int day = date->day, month = date->month;
        if (date->order == EITHER_FIRST && MAX(day, month) <= 12 && day != month &&
            day_first == month_first)
            return refuse_text(
                error, text, "has a date that can be read two ways; write %d %s or %s %d%s", day,
                MONTHS[month - 1], MONTHS[day - 1], month, date->year ? ", and the year" : "");
        if (date->order == LIKELY_DAY_FIRST && MAX(day, month) <= 12 && day != month && month_first)
            return refuse_text(error, text,
                               "has dates in two orders; name the months, as in Dec 25");
        if (date->order >= LIKELY_DAY_FIRST &&
            (month > 12 || (date->order == EITHER_FIRST && month_first && !day_first)))
            *date = (struct date){date->year,    day,  month,
                                  date->weekday, true, .starts_range = date->starts_range};
    }
    return true;
}

/* Days share a month and a year, as in "Dec 24, 25, 2027" and "24-26 Dec", and a range its year. */
static void fill_in(struct date *dates, int count)
{
    for (struct date *date = dates + 1; date < dates + count; date++)
        if (!date->month && date[-1].month_first)
            *date = (struct date){
                date->year ?: date[-1].year,       date[-1].month, date->day, date->weekday, true,
                .starts_range = date->starts_range};
    for (int i = count - 2; i >= 0; i--) {
        struct date *date = &dates[i], *next = date + 1;
        if (!date->month && next->day && !next->month_first)
            date->month = next->month;
        int new_year = next->month < date->month;
        if (!date->year && next->year && (date->starts_range || date->month == next->month))
            date->year = next->year - new_year;
        else if (date->starts_range && date->year && !next->year)
            next->year = date->year + new_year;
    }
}

/* 0 with an error if there is no such day. */
static int number_of(struct date date, bool last, const char *text, GError **error)
{
    if (date.year && (date.year < FIRST_YEAR || date.year > LAST_YEAR))
        return refuse_text(error, text, "has a year outside 1970 to 2999");
    int year = date.year ?: LEAP_YEAR;
    int day = date.day ?: last ? g_date_get_days_in_month(date.month, year) : 1;
    if (day < 1 || date.month > 12 || !g_date_valid_dmy(day, date.month, year))
        return refuse_text(error, text,
                           "has a date that is not in the calendar; write YEAR-MONTH-DAY");
    GDate calendar;
    g_date_clear(&calendar, 1);
    g_date_set_dmy(&calendar, day, date.month, year);
    /* "Sunday, Dec 25" may as well be every Sunday, and that day too. */
    if (date.weekday && !(date.year && date.day))
        return refuse_text(
            error, text,
            "has a weekday that can be read two ways; if it is that date's, write the date in "
            "full, with its year, and if it is every such day, give it a line of its own");
    if (date.weekday && date.weekday != 1u << (g_date_get_weekday(&calendar) - G_DATE_MONDAY))
        return refuse_text(error, text, "has a date that falls on another day of the week");
    return date.year ? (int)g_date_get_julian(&calendar) : yearly_date(date.month, day);
}

/* Of struct date, each with its month; or NULL. */
static GArray *read_dates(const char *text, const char *example, GError **error)
{
    g_autofree char *spelled = respell(text, SPELLINGS);
    g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(struct date));
    const char *at = spelled;
    struct date date = {0};
    do {
        bool ends_range = date.starts_range;
        at = take_date(at, &date);
        if (!at)
            break;
        date.starts_range = !ends_range && (*at == '~' || *at == '-');
        g_array_append_val(dates, date);
        size_t gap = date.starts_range ? 1 + strspn(at + 1, " ") : strspn(at, ", ");
        /* Without its year or a comma, there is no telling where a date ends. */
        at = !*at || date.starts_range || (gap && date.year) || memchr(at, ',', gap) ? at + gap
                                                                                     : NULL;
    } while (at && (*at || date.starts_range) && dates->len <= 2 * MOST_SPANS);
    if (at && !settle_order((struct date *)dates->data, (int)dates->len, text, error))
        return NULL;
    if (at)
        fill_in((struct date *)dates->data, (int)dates->len);
    for (guint i = 0; at && i < dates->len; i++)
        at = g_array_index(dates, struct date, i).month ? at : NULL;
    if (at && !*at && !date.starts_range)
        return g_steal_pointer(&dates);
    if (at)
        refuse_text(error, text, TOO_MANY_SPANS);
    else
        refuse_text(error, text, "is not like %s", example);
    return NULL;
}

static bool parse_dates(const struct value *value, GError **error)
{
    const char *text = value->text;
    GArray *ranges = value_array(value, sizeof(struct date_range));
    struct date_range range = {.weekdays = hours_parse_days(text)};
    g_autoptr(GArray) dates =
        range.weekdays
            ? NULL
            : read_dates(text, "Dec 25, 2027-12-24..2027-12-26, or on a line of its own, Sunday",
                         error);
    if (range.weekdays)
        g_array_append_val(ranges, range);
    else if (!dates)
        return false;
    for (guint i = 0; dates && i < dates->len; i++) {
        struct date first = g_array_index(dates, struct date, i);
        i += first.starts_range;
        struct date last = g_array_index(dates, struct date, i);
        range.first = number_of(first, false, text, error);
        range.last = range.first ? number_of(last, true, text, error) : 0;
        if (!range.last)
            return false;
        if (!first.year != !last.year)
            return refuse_text(error, text, "has a range with a year at only one end");
        if (first.year ? range.last < range.first
                       : first.month == last.month && range.last > range.first)
            return refuse_text(error, text, "has its last day before its first");
        g_array_append_val(ranges, range);
    }
    if (dates && !g_array_index(dates, struct date, 0).year &&
        g_regex_match(STATIC_REGEX("\\d{4}$", 0), text, 0, NULL))
        value_warn(value, "starts with a date for every year; give that a year too, or else a line "
                          "of its own");
    return ranges->len <= MOST_SPANS || refuse_text(error, text, TOO_MANY_SPANS);
}

static void print_dates(UNUSED_SETTING, const void *field, GString *out)
{
    const GArray *ranges = *(GArray *const *)field;
    for (guint i = 0; ranges && i < ranges->len; i++) {
        const struct date_range *range = &g_array_index(ranges, struct date_range, i);
        hours_print_days(g_string_append(out, i ? "\n" : ""), range->weekdays);
        print_date(out, range->first);
        if (range->last != range->first)
            print_date(g_string_append(out, ".."), range->last);
    }
}

const struct value_type DATES_TYPE = {parse_dates, print_dates, .repeats = true, .list = true};

static bool read_day(const char *text, bool last, int *day, GError **error)
{
    g_autoptr(GArray) dates = read_dates(text, "2027-12-24, or Dec 24 for every year", error);
    if (dates && dates->len > 1)
        return refuse_text(error, text, "is more than one date");
    *day = dates ? number_of(g_array_index(dates, struct date, 0), last, text, error) : 0;
    return *day != 0;
}

static bool parse_day(const struct value *value, GError **error)
{
    return read_day(value->text, value->setting->custom == &LAST_DAY_TYPE, value->field, error);
}

static void print_day(UNUSED_SETTING, const void *field, GString *out)
{
    print_date(out, *(const int *)field);
}

const struct value_type FIRST_DAY_TYPE = {.parse = parse_day, .print = print_day},
                        LAST_DAY_TYPE = {.parse = parse_day, .print = print_day};

bool dates_parse_moment(const char *text, struct wall_time *time, int *second, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1), *folded = unicode_fold(valid);
    g_auto(GStrv) parts = g_regex_split(
        STATIC_REGEX("^(.*\\d)(?:,? +t? *|t)(\\d\\d?(?:[:.h]\\d\\d){0,2}[ a-z.]*)$", 0), folded, 0);
    int seconds = g_strv_length(parts) == 4 ? hours_parse_time(parts[2]) : -1;
    if (seconds >= 0 && !read_day(parts[1], false, &time->day, error))
        return false;
    time->minute = seconds / 60;
    *second = seconds % 60;
    return (seconds >= 0 && !date_is_yearly(time->day)) ||
           refuse_text(error, valid, "is not like \"2027-03-28 07:30\"");
}
