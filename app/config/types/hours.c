#include "app/config/types/hours.h"

#include <string.h>

#include "app/config/types/clock_times.h"
#include "app/config/types/spellings.h"
#include "base/regex.h"
#include "base/suggest.h"

#define WORD(words) "(?<![a-z])(?:" words ")(?![a-z])"

static const char *const WEEKDAYS[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday",    NULL};

/* What is left is days, times, "am", "pm", "closed", "except", dashes, colons and commas. */
static struct spelling SPELLINGS[] = {
    SPELL(WORD("open|from|on|von|de") ":?|^hours:?|[()]", " "),
    SPELL("(?<!\\d|\\d )\\b([ap]m) ?(\\d\\d?(?::\\d\\d)?)", "\\2\\1"),
    SPELL(" (?:t/m|[aà]s?) (?=\\d)| t/m ", "-"),
    SPELL(" *(?:-|" THROUGH ") *", "-"),
    SPELL("^ *(?:-|before )(?=\\d)", "12am-"),
    SPELL("^ *after (\\d[\\d:. ]*(?:[ap]m)?)$", "\\1-12am"),
    SPELL("(?<![-\\d:.])(\\d\\d?),(\\d\\d-\\d\\d?),(\\d\\d)(?![-\\d:.])", "\\1:\\2:\\3"),
    SPELL("24 ?h ?/ ?24h?", "00:00-24:00"),
    SPELL("24 ?[/x] ?7|" WORD("always"), "daily 00:00-24:00"),
    SPELL("(?<![-\\d:.])24 ?h(?:ou)?r?s?(?![-a-z\\d])(?: a day)?|all day\\b|midnight-midnight",
          "00:00-24:00"),
    SPELL("(?<=[a-z])-24 ?h(?:ou)?rs", " 00:00-24:00"),
    SPELL(WORD("daily|every ?day|all (?:week|days)|7 ?j ?/ ?7|(?:7|seven) days(?: a week)?"),
          "mon-sun"),
    SPELL(WORD("weekdays?"), "mon-fri"),
    SPELL(WORD("weekends?"), "sat-sun"),
    SPELL("(?:12(?::00)? ?)?" WORD("noon|midday"), "12pm"),
    SPELL("(?:12(?::00)? ?)?" WORD("midnight"), "12am"),
    SPELL("(?<=\\d) ?([ap])(?:\\.? ?m\\.?)?(?![a-z])", "\\1m"),
    SPELL("(?<=\\d) h (\\d\\d)(?! ?h)", ":\\1"),
    SPELL("(?<=\\d) ?(?:h|uhr|hrs?|hours|o['’]clock)(?![a-z\\d])", ""),
    SPELL("(?<![\\d:.])(\\d?\\d)(00|15|30|45)(?![\\d:.])", "\\1:\\2"),
    SPELL(WORD("m"), "mon"),
    SPELL(WORD("w|weds"), "wed"),
    SPELL(WORD("f"), "fri"),
    SPELL("[;/|&+•·、]|" WORD("and|und|u\\.|et|y|en?"), ","),
    SPELL("\\b([a-z]{2,})-([a-z]{2,})-([a-z]{2,})\\b", "\\1,\\2,\\3"),
    SPELL(",[ ,]+", ", "),
    SPELL("^([a-z ,-]+):? (\\d(?:[\\d:., -]|[ap]m)*) except ([a-z ,-]+)$", "\\1 except \\3 \\2"),
    SPELL(WORD("every|only") "|(?<=[a-z\\d])\\.$", ""),
    SPELL("-?" WORD("closed|off"), " closed"),
    SPELL("^ *closed:? ([a-z]+) *, *(?=[a-z]+-[a-z]+:? *\\d)", "\\1 closed, "),
    SPELL("^( *\\d.*(?:\\d|[ap]m|[a-z]-[a-z]+))[, ]+([a-z]+(?:-[a-z]+)?):? +closed *$",
          "\\1, closed \\2"),
    {0},
};

/* A place in respelled text. The first complaint stands. */
struct scanner {
    const char *at;
    char *complaint;
    const struct value *value;
    GArray *spans;
    bool has_pm; /* anywhere in the line */
};

G_GNUC_PRINTF(2, 3) static bool complain(struct scanner *scanner, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!scanner->complaint)
        scanner->complaint = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

static char peek(struct scanner *scanner)
{
    scanner->at += strspn(scanner->at, " ");
    return *scanner->at;
}

static bool comes(struct scanner *scanner, const char *token)
{
    return peek(scanner) && g_str_has_prefix(scanner->at, token);
}

static bool take(struct scanner *scanner, const char *token)
{
    bool found = comes(scanner, token);
    scanner->at += found ? strlen(token) : 0;
    return found;
}

/* Exactly this many digits, straight after one of the marks if there are any. */
static bool take_digits(struct scanner *scanner, const char *marks, size_t count, int *number)
{
    const char *at = scanner->at + (marks != NULL);
    if ((marks && !(*scanner->at && strchr(marks, *scanner->at))) ||
        strspn(at, "0123456789") != count)
        return false;
    *number = (int)g_ascii_strtoll(at, (char **)&scanner->at, 10);
    return true;
}

static bool take_weekday(struct scanner *scanner, int *weekday)
{
    peek(scanner);
    size_t length = strcspn(scanner->at, " ,-.:0123456789");
    g_autofree char *word = g_strndup(scanner->at, length);
    for (*weekday = 0; WEEKDAYS[*weekday]; ++*weekday) {
        g_autofree char *plural = g_strconcat(WEEKDAYS[*weekday], "s", NULL);
        if (length >= 2 && g_str_has_prefix(plural, word)) {
            scanner->at += length + (scanner->at[length] == '.');
            return true;
        }
    }
    g_autofree char *cited = quote_text(word);
    return length > 0 &&
           complain(scanner, "an unknown day %s; days are in English, like mon or Monday", cited);
}

static bool times_come(struct scanner *scanner)
{
    return g_ascii_isdigit(peek(scanner)) || comes(scanner, "closed");
}

/* Adds them to `days`. "Except" takes days from those before it, or else from `assumed`. */
static bool take_days(struct scanner *scanner, unsigned assumed, unsigned *days)
{
    for (bool except = false; peek(scanner) && !times_come(scanner);) {
        if (take(scanner, "except")) {
            *days = *days ?: assumed;
            except = true;
        }
        int first, last;
        if (!take_weekday(scanner, &first))
            return false;
        last = first;
        /* Before times, a dash only parts them from the days. */
        while (take(scanner, "-") && !times_come(scanner))
            if (last != first || !take_weekday(scanner, &last))
                return false;
        for (int day = first; day <= (last < first ? last + 7 : last); day++)
            *days = except ? *days & ~(1u << day % 7) : *days | 1u << day % 7;
        if (!*days)
            return false;
        (void)(take(scanner, ",") || take(scanner, ":"));
    }
    return true;
}

static bool take_time(struct scanner *scanner, struct clock_time *time)
{
    int hour, minute = 0;
    bool zero = peek(scanner) == '0', one_digit = take_digits(scanner, NULL, 1, &hour);
    if (!one_digit && !take_digits(scanner, NULL, 2, &hour))
        return false;
    *time = (struct clock_time){.has_minutes = take_digits(scanner, ":.h", 2, &minute),
                                .one_digit = one_digit && !zero};
    take_digits(scanner, ":", 2, &time->second);
    bool pm = take(scanner, "pm");
    time->has_half = pm || take(scanner, "am");
    time->certain = time->has_half || zero || hour > 12;
    if (!time->has_half && !time->has_minutes && hour > 24)
        return false; /* most likely a date */
    if (time->has_half && (hour < 1 || hour > 12))
        return complain(scanner, "an hour outside 1 to 12 before am or pm");
    time->minute = (time->has_half ? hour % 12 * 60 + pm * NOON : hour * 60) + minute;
    return (minute < 60 && time->second < 60 && time->minute <= DAY_MINUTES) ||
           complain(scanner, "a time outside 00:00 to 24:00");
}

static void describe_span(GString *out, struct span span)
{
    clock_times_print(out, span);
    int minutes = span.end - span.start;
    g_string_append_printf(out, " (%.3g hour%s)", minutes / 60.0, minutes == 60 ? "" : "s");
}

/* Without its days. `span` holds the one before it on the same days, if any. */
static bool take_span(struct scanner *scanner, struct span *span)
{
    struct clock_time start, end;
    if (!take_time(scanner, &start) || !take(scanner, "-") || !take_time(scanner, &end))
        return false;
    struct span_reading reading = clock_times_read(start, end, span->start, scanner->has_pm);
    *span = reading.span;
    span->may_be_longer = reading.trust == CERTAIN && clock_times_may_be_longer(start, end, *span);
    g_autoptr(GString) one = g_string_new(NULL), other = g_string_new(NULL);
    describe_span(one, reading.span);
    describe_span(other, reading.other);
    if (reading.trust == AMBIGUOUS)
        return complain(scanner, "hours that can be read two ways; write %s or %s", other->str,
                        one->str);
    if (reading.trust == DOUBTFUL)
        value_warn(scanner->value, "is read as %s; write that, or else %s", one->str, other->str);
    if (span->start == DAY_MINUTES)
        return complain(scanner, "a span that starts at 24:00; start at 00:00 of the next day");
    return span->start != span->end ||
           complain(scanner, "a span that ends when it starts; all day is 00:00-24:00, and "
                             "twelve hours are like 9am-9pm");
}

static bool add_span(struct scanner *scanner, struct span span)
{
    g_array_append_val(scanner->spans, span);
    return true;
}

/* In "daily 9-18, sun 10-14" the second was meant to replace the first, but spans add up. */
static void warn_of_overlap(const struct scanner *scanner)
{
    const struct span *spans = (struct span *)scanner->spans->data,
                      *last = &spans[scanner->spans->len - 1];
    for (const struct span *span = spans; span < last; span++) {
        if (!(span->days & last->days) || span->days == last->days || span->start >= last->end ||
            last->start >= span->end || span->end - span->start == DAY_MINUTES ||
            (span->start >= last->start && span->end <= last->end))
            continue;
        g_autoptr(GString) days = g_string_new(NULL), times = g_string_new(NULL);
        hours_print_days(days, span->days & last->days);
        clock_times_print(times, *span);
        value_warn(scanner->value, "adds to %s on %s; to replace that, leave %s out of its days",
                   times->str, days->str, days->str);
        return;
    }
}

/* Days and their times, in the order that the line began with. Either may be left out of its first
 * group, if no other times follow. */
static bool take_group(struct scanner *scanner, bool days_last, bool first, bool *open_ended)
{
    unsigned days = 0;
    if (first && g_regex_match(STATIC_REGEX("^[a-z .]*-[a-z .]*,[a-z ,.:-]*[a-z.:] +closed", 0),
                               scanner->at, 0, NULL))
        return complain(
            scanner, "days that may be open or closed; give the closed ones a line of their own");
    if (!days_last && !take_days(scanner, 0, &days))
        return false;
    if (take(scanner, "closed")) {
        (void)(take(scanner, ":") || take(scanner, "-"));
        bool read = days || (take_days(scanner, 0, &days) && days);
        take(scanner, ",");
        return read && add_span(scanner, (struct span){.days = days});
    }
    if (!peek(scanner) || *open_ended)
        return first && days && add_span(scanner, (struct span){days, .end = DAY_MINUTES});
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(struct span));
    for (struct span span = {0}; g_ascii_isdigit(peek(scanner)); take(scanner, ",")) {
        if (!take_span(scanner, &span))
            return false;
        g_array_append_val(times, span);
    }
    if (days_last && !take_days(scanner, EVERY_DAY, &days))
        return false;
    *open_ended = !days;
    for (guint i = 0; i < times->len && scanner->spans->len <= MOST_SPANS; i++) {
        g_array_index(times, struct span, i).days = days ?: EVERY_DAY;
        add_span(scanner, g_array_index(times, struct span, i));
        warn_of_overlap(scanner);
    }
    return times->len > 0 && (days || first);
}

/* As a door has the afternoon's hours under the morning's. `before` is the last line's span. */
static void warn_of_missing_days(const struct value *value, const struct span *before)
{
    if (before->days == EVERY_DAY || span_is_closed(before) ||
        before->end - before->start == DAY_MINUTES)
        return;
    g_autoptr(GString) days = g_string_new(NULL);
    hours_print_days(days, before->days);
    value_warn(value, "has no days, and so is for every day; start it with daily, or else with %s",
               days->str);
}

static bool parse_hours(const struct value *value, GError **error)
{
    g_autofree char *text = respell(value->text, SPELLINGS);
    struct scanner scanner = {text, NULL, value, value_array(value, sizeof(struct span)),
                              strstr(text, "pm")};
    bool days_last = g_ascii_isdigit(peek(&scanner)), open_ended = false;
    guint earlier = scanner.spans->len;
    bool read = take_group(&scanner, days_last, true, &open_ended);
    if (open_ended && earlier > 0)
        warn_of_missing_days(value, &g_array_index(scanner.spans, struct span, earlier - 1));
    if (g_regex_match(STATIC_REGEX("^\\d\\d?\\.(0[1-9]|1[0-2])-\\d\\d?\\.(?1)$", 0), text, 0, NULL))
        value_warn(value, "is read as times of day; write those with colons, or give dates in "
                          "from and until, or in closed");
    while (read && peek(&scanner) && scanner.spans->len <= MOST_SPANS)
        read = take_group(&scanner, days_last, false, &open_ended);
    g_autofree char *complaint = scanner.complaint;
    if (complaint)
        return refuse_text(error, value->text, "has %s", complaint);
    if (scanner.spans->len > MOST_SPANS)
        return refuse_text(error, value->text, TOO_MANY_SPANS);
    return read || refuse_text(error, value->text,
                               "is not like \"mon-fri 08:00-20:00\", \"sat,sun\" or \"6pm-2am\"");
}

unsigned hours_parse_days(const char *text)
{
    g_autofree char *spelled = respell(text, SPELLINGS);
    struct scanner scanner = {.at = spelled};
    unsigned days = 0;
    bool read = take_days(&scanner, 0, &days) && !peek(&scanner);
    g_free(scanner.complaint);
    return read ? days : 0;
}

int hours_parse_time(const char *text)
{
    g_autofree char *spelled = respell(text, SPELLINGS);
    struct scanner scanner = {.at = spelled};
    struct clock_time time;
    bool read = take_time(&scanner, &time) && !peek(&scanner);
    g_free(scanner.complaint);
    return read ? time.minute * 60 + time.second : -1;
}

void hours_print_days(GString *out, unsigned days)
{
    const char *comma = "";
    for (int day = 0; day < 7; day++) {
        if (!(days & 1u << day))
            continue;
        int first = day;
        while (day < 6 && days & 2u << day)
            day++;
        g_string_append_printf(out, "%s%.3s", comma, WEEKDAYS[first]);
        if (day > first)
            g_string_append_printf(out, "-%.3s", WEEKDAYS[day]);
        comma = ",";
    }
}

static void print_hours(UNUSED_SETTING, const void *field, GString *out)
{
    const GArray *spans = *(GArray *const *)field;
    for (guint i = 0; spans && i < spans->len; i++) {
        struct span span = g_array_index(spans, struct span, i);
        hours_print_days(g_string_append(out, i ? "\n" : ""), span.days);
        if (span_is_closed(&span))
            g_string_append(out, " closed");
        else if (span.end - span.start < DAY_MINUTES)
            clock_times_print(g_string_append_c(out, ' '), span);
    }
}

const struct value_type HOURS_TYPE = {parse_hours, print_hours, .repeats = true, .list = true};
