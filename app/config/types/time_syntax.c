#include "app/config/types/time_syntax.h"

#include <string.h>

#include "base/suggest.h"
#include "base/unicode.h"

static const char *const WEEKDAYS[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday",    NULL};
static const char *const MONTHS[] = {"january",  "february", "march",  "april",     "may",
                                     "june",     "july",     "august", "september", "october",
                                     "november", "december", NULL};
enum { MAX_ITEMS = 500, FIRST_YEAR = 1970, LAST_YEAR = 2999 };

/* A place in folded text. The first complaint stands. */
struct scanner {
    const char *at;
    char *complaint;
};

static bool complain(struct scanner *scanner, const char *complaint)
{
    if (!scanner->complaint)
        scanner->complaint = g_strdup(complaint);
    return false;
}

static char peek(struct scanner *scanner)
{
    scanner->at += strspn(scanner->at, " ");
    return *scanner->at;
}

static bool take(struct scanner *scanner, const char *token)
{
    size_t length = strlen(token);
    if (!peek(scanner) || strncmp(scanner->at, token, length) != 0 ||
        (g_ascii_isalpha(token[length - 1]) && g_ascii_isalpha(scanner->at[length])))
        return false;
    scanner->at += length;
    return true;
}

static bool take_through(struct scanner *scanner)
{
    return take(scanner, "...") || take(scanner, "..") || take(scanner, "-") ||
           take(scanner, "to") || take(scanner, "~");
}

static bool take_digits(struct scanner *scanner, int fewest, int most, int *number)
{
    int count = strspn(scanner->at, "0123456789");
    if (count < fewest || count > most)
        return false;
    for (*number = 0; count > 0; count--)
        *number = *number * 10 + g_ascii_digit_value(*scanner->at++);
    return true;
}

/* One of the marks, and digits straight after it. */
static bool take_part(struct scanner *scanner, const char *marks, int fewest, int *number)
{
    if (!*scanner->at || !strchr(marks, *scanner->at))
        return false;
    struct scanner ahead = {.at = scanner->at + 1};
    if (!take_digits(&ahead, fewest, 2, number))
        return false;
    scanner->at = ahead.at;
    return true;
}

/* Succeeds if the text was `read` to its end; else the complaint or the `example` is the error. */
static bool finish(struct scanner *scanner, bool read, const char *text, const char *example,
                   GError **error)
{
    g_autofree char *complaint = scanner->complaint;
    if (complaint)
        return refuse_text(error, text, "has %s", complaint);
    return (read && !peek(scanner)) || refuse_text(error, text, "is not like %s", example);
}

static bool add_item(struct scanner *scanner, GArray *items, const void *item)
{
    if (items->len >= MAX_ITEMS)
        return complain(scanner, "more than a section can hold: the limit is 500 in all");
    g_array_append_vals(items, item, 1);
    return true;
}

static bool take_weekday(struct scanner *scanner, int *weekday)
{
    peek(scanner);
    size_t length = strcspn(scanner->at, " ,-.:~0123456789");
    g_autofree char *word = g_strndup(scanner->at, length);
    for (int i = 0; WEEKDAYS[i]; i++) {
        g_autofree char *plural = g_strconcat(WEEKDAYS[i], "s", NULL);
        if (length >= 2 && g_str_has_prefix(plural, word)) {
            scanner->at += length;
            scanner->at += scanner->at[0] == '.' && scanner->at[1] != '.';
            *weekday = i;
            return true;
        }
    }
    if (length == 0)
        return false;
    g_autofree char *unknown = suggest_for_unknown("day", word, WEEKDAYS);
    g_autofree char *complaint = g_strconcat("an ", unknown, NULL);
    return complain(scanner, complaint);
}

static bool take_days(struct scanner *scanner, unsigned *days)
{
    while (peek(scanner) && !g_ascii_isdigit(*scanner->at)) {
        int first = 0, last = 6;
        if (take(scanner, "weekdays")) {
            last = 4;
        } else if (take(scanner, "weekends") || take(scanner, "weekend")) {
            first = 5;
        } else if (!take(scanner, "daily")) {
            if (!take_weekday(scanner, &first))
                return false;
            last = first;
            if (take_through(scanner) && !take_weekday(scanner, &last))
                return false;
        }
        for (int day = first; day <= (last < first ? last + 7 : last); day++)
            *days |= 1u << day % 7;
        (void)(take(scanner, ",") || take(scanner, ":") || take(scanner, "and") ||
               take(scanner, "&"));
    }
    return true;
}

struct clock_time {
    int minute;
    enum { BARE_HOUR, HOUR_AND_MINUTE, AM_OR_PM } form;
    bool one_digit; /* its hour, as a 12-hour clock would have it */
};

static bool take_time(struct scanner *scanner, struct clock_time *time)
{
    int hour, minute = 0;
    if (!peek(scanner))
        return false;
    time->one_digit = *scanner->at != '0' && !g_ascii_isdigit(scanner->at[1]);
    if (!take_digits(scanner, 1, 2, &hour))
        return false;
    time->form = take_part(scanner, ":.h", 2, &minute) ? HOUR_AND_MINUTE : BARE_HOUR;
    bool pm = take(scanner, "pm") || take(scanner, "p.m.");
    if (pm || take(scanner, "am") || take(scanner, "a.m.")) {
        if (hour < 1 || hour > 12)
            return complain(scanner, "an hour outside 1 to 12 before am or pm");
        hour = hour % 12 + (pm ? 12 : 0);
        time->form = AM_OR_PM;
    }
    time->minute = hour * 60 + minute;
    return (minute < 60 && time->minute <= DAY_MINUTES) ||
           complain(scanner, "a time outside 00:00 to 24:00");
}

/* "9-5", "1-5pm", "8:30-5:30", and "1:00-5:00" after a morning's span, would each be twelve hours
 * from what was meant. */
static bool may_lack_pm(struct clock_time start, struct clock_time end, int earlier_start)
{
    enum { AFTER_NOON = 13 * 60 };
    if (start.form == AM_OR_PM || end.form == AM_OR_PM)
        return start.form != end.form;
    if (end.minute < start.minute)
        return end.form == BARE_HOUR || (end.one_digit && start.minute < AFTER_NOON);
    return start.one_digit && end.one_digit && start.minute < earlier_start &&
           earlier_start < AFTER_NOON;
}

/* `span` holds the group's last one, if any. */
static bool take_span(struct scanner *scanner, struct span *span)
{
    struct clock_time start, end;
    if (!take_time(scanner, &start) || !take_through(scanner) || !take_time(scanner, &end))
        return false;
    if (may_lack_pm(start, end, span->start))
        return complain(scanner, "hours that can be read two ways; write them like 09:00-17:00");
    if (start.minute == DAY_MINUTES)
        return complain(scanner, "a span that starts at 24:00; start at 00:00 of the next day");
    if (start.minute == end.minute)
        return complain(scanner, "a span that ends when it starts; all day is 00:00-24:00");
    span->start = start.minute;
    span->end = end.minute + (end.minute < start.minute ? DAY_MINUTES : 0);
    return true;
}

/* Days and then their times. Either may be left out, unless the line has several such groups. */
static bool take_group(struct scanner *scanner, GArray *spans, bool first)
{
    unsigned days = 0;
    if (!take_days(scanner, &days))
        return false;
    struct span span = {days ?: EVERY_DAY, 0, DAY_MINUTES};
    if (!peek(scanner))
        return first && days && add_item(scanner, spans, &span);
    do {
        if (!take_span(scanner, &span) || !add_item(scanner, spans, &span))
            return false;
        (void)(take(scanner, ",") || take(scanner, "and"));
    } while (g_ascii_isdigit(peek(scanner)));
    return days || (first && !peek(scanner));
}

bool time_parse_spans(const char *text, GArray *spans, GError **error)
{
    g_autofree char *folded = unicode_fold(text);
    struct scanner scanner = {.at = folded};
    bool read = take_group(&scanner, spans, true);
    while (read && peek(&scanner))
        read = take_group(&scanner, spans, false);
    return finish(&scanner, read, text, "\"mon-fri 08:00-20:00\", \"sat,sun\" or \"18:00-02:00\"",
                  error);
}

struct date_part {
    int number;
    enum { SHORT_NUMBER, YEAR, MONTH_NAME } form;
};

static bool take_date_part(struct scanner *scanner, struct date_part *part)
{
    peek(scanner);
    size_t letters = strspn(scanner->at, "abcdefghijklmnopqrstuvwxyz");
    for (int i = 0; letters >= 3 && MONTHS[i]; i++) {
        if (strncmp(scanner->at, MONTHS[i], letters) == 0) {
            scanner->at += letters;
            *part = (struct date_part){i + 1, MONTH_NAME};
            return true;
        }
    }
    part->form = take_digits(scanner, 4, 4, &part->number) ? YEAR : SHORT_NUMBER;
    return part->form == YEAR || take_digits(scanner, 1, 2, &part->number);
}

static bool take_date(struct scanner *scanner, int *julian_day)
{
    struct date_part parts[3];
    for (int i = 0; i < 3; i++) {
        scanner->at += i > 0 && *scanner->at && strchr("-/.,", *scanner->at);
        if (!take_date_part(scanner, &parts[i]))
            return false;
    }
    bool year_first = parts[0].form == YEAR;
    struct date_part year = parts[year_first ? 0 : 2];
    struct date_part month = parts[year_first], day = parts[year_first + 1];
    if (!year_first && month.form != MONTH_NAME) {
        if (day.form == MONTH_NAME || month.number > 12) {
            day = parts[0];
            month = parts[1];
        } else if (day.number <= 12 && day.number != month.number) {
            return complain(scanner, "a date that can be read two ways; write YEAR-MONTH-DAY");
        }
    }
    if (year.form != YEAR || month.form == YEAR || day.form != SHORT_NUMBER)
        return false;
    if (year.number < FIRST_YEAR || year.number > LAST_YEAR)
        return complain(scanner, "a year outside 1970 to 2999");
    if (!g_date_valid_dmy(day.number, month.number, year.number))
        return complain(scanner, "a date that is not in the calendar; write YEAR-MONTH-DAY");
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, day.number, month.number, year.number);
    *julian_day = g_date_get_julian(&date);
    return true;
}

static bool take_date_range(struct scanner *scanner, GArray *ranges)
{
    struct date_range range;
    if (!take_date(scanner, &range.first))
        return false;
    range.last = range.first;
    if (take_through(scanner) && !take_date(scanner, &range.last))
        return false;
    if (range.last < range.first)
        return complain(scanner, "its last day before its first");
    take(scanner, ",");
    return add_item(scanner, ranges, &range);
}

bool time_parse_dates(const char *text, GArray *ranges, GError **error)
{
    g_autofree char *folded = unicode_fold(text);
    struct scanner scanner = {.at = folded};
    bool read;
    do
        read = take_date_range(&scanner, ranges);
    while (read && peek(&scanner));
    return finish(&scanner, read, text, "2027-12-25 or 2027-12-25..2027-12-26", error);
}

bool time_parse_date(const char *text, int *day, GError **error)
{
    g_autofree char *folded = unicode_fold(text);
    struct scanner scanner = {.at = folded};
    return finish(&scanner, take_date(&scanner, day), text, "2027-12-24", error);
}

bool time_parse_moment(const char *text, struct wall_time *time, int *second, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = unicode_fold(valid);
    struct scanner scanner = {.at = folded};
    struct clock_time clock = {0};
    bool read = take_date(&scanner, &time->day);
    take(&scanner, "t");
    read = read && take_time(&scanner, &clock);
    *second = 0;
    take_part(&scanner, ":", 2, second);
    time->minute = clock.minute;
    return finish(&scanner, read && *second < 60, valid, "\"2027-03-28 07:30\"", error);
}

void time_print_span(GString *out, const struct span *span)
{
    const char *comma = "";
    for (int day = 0; day < 7; day++) {
        if (!(span->days & 1u << day))
            continue;
        int first = day;
        while (day < 6 && span->days & 2u << day)
            day++;
        g_string_append_printf(out, "%s%.3s", comma, WEEKDAYS[first]);
        if (day > first)
            g_string_append_printf(out, "-%.3s", WEEKDAYS[day]);
        comma = ",";
    }
    int end = span->end > DAY_MINUTES ? span->end - DAY_MINUTES : span->end;
    if (span->end - span->start < DAY_MINUTES)
        g_string_append_printf(out, " %02d:%02d-%02d:%02d", span->start / 60, span->start % 60,
                               end / 60, end % 60);
}

void time_print_date(GString *out, int day)
{
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, day);
    g_string_append_printf(out, "%04d-%02d-%02d", g_date_get_year(&date), g_date_get_month(&date),
                           g_date_get_day(&date));
}
