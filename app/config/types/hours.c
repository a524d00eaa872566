#include "app/config/types/hours.h"

#include <string.h>

#include "app/config/types/spellings.h"
#include "base/regex.h"
#include "base/suggest.h"

#define WORD(words) "(?<![a-z])(?:" words ")(?![a-z])"
enum {
    NOON = 12 * 60,
    ONE_PM = 13 * 60,
    DAWN = 6 * 60,
    BREAKFAST = 8 * 60,
    LONGEST_USUAL = 16 * 60
};

static const char *const WEEKDAYS[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday",    NULL};

/* What is left is days, times, "am", "pm", "closed", "except", dashes, colons and commas. */
static struct spelling SPELLINGS[] = {
    SPELL(WORD("open|from|on|von|de") ":?|^hours:?|[()]", " "),
    SPELL(" *(?:-|" THROUGH ") *", "-"),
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
    SPELL("[;/|&+•·]|" WORD("and|und|u\\.|et"), ","),
    SPELL(",[ ,]+", ", "),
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

struct clock_time {
    int minute, second;
    bool has_minutes, has_half; /* am or pm */
    bool one_digit, certain;    /* "7", and "07", "19" or "7pm" */
};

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
    if (time->has_half && (hour < 1 || hour > 12))
        return complain(scanner, "an hour outside 1 to 12 before am or pm");
    time->minute = (time->has_half ? hour % 12 * 60 + pm * NOON : hour * 60) + minute;
    return (minute < 60 && time->second < 60 && time->minute <= DAY_MINUTES) ||
           complain(scanner, "a time outside 00:00 to 24:00");
}

static struct span span_of(int start, int end)
{
    return (struct span){0, start, end + (end < start ? DAY_MINUTES : 0)};
}

/* As "11:00-10:00" is, which was most likely meant to end in the evening. */
static bool is_doubtfully_long(struct span span)
{
    return span.start < ONE_PM && span.end > DAY_MINUTES && span.end - span.start > LONGEST_USUAL &&
           span.end - NOON > span.start && span.end < DAY_MINUTES + NOON;
}

/* In a form that raises no doubt when it is read back. */
static void print_times(GString *out, struct span span)
{
    int end = span.end > DAY_MINUTES ? span.end - DAY_MINUTES : span.end;
    if (is_doubtfully_long(span))
        g_string_append_printf(out, "%d:%02d%s-%d:%02dam", (span.start / 60 + 11) % 12 + 1,
                               span.start % 60, span.start < NOON ? "am" : "pm",
                               (end / 60 + 11) % 12 + 1, end % 60);
    else
        g_string_append_printf(out, "%02d:%02d-%02d:%02d", span.start / 60, span.start % 60,
                               end / 60, end % 60);
}

struct reading {
    struct span span;
    enum { CERTAIN, DOUBTFUL, AMBIGUOUS } trust;
    struct span other; /* unless it is certain */
};

/* One end has am or pm, and the other is an hour that may be either. */
static struct reading read_lone_half(struct clock_time start, struct clock_time end)
{
    int early = (start.has_half ? end : start).minute % NOON, late = early + NOON;
    if (start.has_half) {
        struct span am = span_of(start.minute, early ?: DAY_MINUTES),
                    pm = span_of(start.minute, late);
        bool am_first = am.end > am.start && (am.end < pm.end || pm.end == pm.start);
        bool both_today =
            am.end > am.start && pm.end > pm.start && MAX(am.end, pm.end) <= DAY_MINUTES;
        return (struct reading){am_first ? am : pm, both_today ? AMBIGUOUS : CERTAIN,
                                am_first ? pm : am};
    }
    struct span am = span_of(early, end.minute), pm = span_of(late, end.minute);
    /* A shop that opens "9-9:30pm" does so in the morning. */
    if (end.minute >= NOON && late < end.minute)
        return (struct reading){pm, early > DAWN && end.minute - late <= 60 ? DOUBTFUL : CERTAIN,
                                am};
    if (end.minute >= NOON || early == end.minute)
        return (struct reading){.span = end.minute >= NOON ? am : pm};
    /* "9-2am" and "12-2am" may start by day or by night. */
    return (struct reading){am, early > 0 && early < end.minute ? CERTAIN : AMBIGUOUS, pm};
}

/* Noon and midnight get mixed up, as in "6pm-12pm" and "12:30am-3pm". */
static struct reading read_both_halves(struct span span)
{
    if (span.end >= DAY_MINUTES + NOON && span.end - span.start > LONGEST_USUAL)
        return (struct reading){span, DOUBTFUL, {0, span.start, span.end - NOON}};
    if (span.start < 60 && span.end >= ONE_PM && span.end < DAY_MINUTES)
        return (struct reading){span, DOUBTFUL, {0, span.start + NOON, span.end}};
    return (struct reading){.span = span};
}

/* `earlier` is when the span before it on the same days starts, or 0. */
static struct reading read_times(struct clock_time start, struct clock_time end, int earlier,
                                 bool line_has_pm)
{
    struct span span = span_of(start.minute, end.minute);
    if (start.has_half != end.has_half && !(start.has_half ? end : start).certain)
        return read_lone_half(start, end);
    if (start.has_half || end.has_half)
        return read_both_halves(span);
    struct span evening = span_of(start.minute, end.minute % NOON + NOON);
    if (end.minute < start.minute && start.minute < ONE_PM && evening.start < evening.end &&
        evening.end < DAY_MINUTES && (end.one_digit || !(end.has_minutes || end.certain)))
        return (struct reading){span, AMBIGUOUS, evening};
    if (is_doubtfully_long(span))
        return (struct reading){span, DOUBTFUL, evening};
    struct span afternoon = span_of(start.minute + NOON, end.minute + NOON);
    if (end.minute <= start.minute || end.minute > NOON)
        return (struct reading){.span = span};
    /* As "1:00-5:00" is after a morning's span. */
    if (start.one_digit && end.one_digit && start.minute < earlier && earlier < ONE_PM)
        return (struct reading){span, AMBIGUOUS, afternoon};
    bool early = start.one_digit && !end.certain && start.minute < (line_has_pm ? BREAKFAST : DAWN);
    return (struct reading){
        span, early || (earlier && start.minute <= earlier) ? DOUBTFUL : CERTAIN, afternoon};
}

static void describe_span(GString *out, struct span span)
{
    print_times(out, span);
    g_string_append_printf(out, " (%.3g hours)", (span.end - span.start) / 60.0);
}

/* Without its days. `span` holds the one before it on the same days, if any. */
static bool take_span(struct scanner *scanner, struct span *span)
{
    struct clock_time start, end;
    if (!take_time(scanner, &start) || !take(scanner, "-") || !take_time(scanner, &end))
        return false;
    struct reading reading = read_times(start, end, span->start, scanner->has_pm);
    *span = reading.span;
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
        print_times(times, *span);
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
        return first && days && add_span(scanner, (struct span){days, 0, DAY_MINUTES});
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

static bool parse_hours(const struct value *value, GError **error)
{
    g_autofree char *text = respell(value->text, SPELLINGS);
    struct scanner scanner = {text, NULL, value, value_array(value, sizeof(struct span)),
                              strstr(text, "pm")};
    bool days_last = g_ascii_isdigit(peek(&scanner)), open_ended = false;
    bool read = take_group(&scanner, days_last, true, &open_ended);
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
            print_times(g_string_append_c(out, ' '), span);
    }
}

const struct value_type HOURS_TYPE = {parse_hours, print_hours, .repeats = true, .list = true};
