#include "app/config/types/numbers.h"

#include <math.h>
#include <string.h>

#include "base/keyword.h"
#include "base/regex.h"
#include "base/suggest.h"
#include "base/unicode.h"

static const struct {
    enum unit unit;
    const char *words;
    double factor;
} UNITS[] = {
    {UNIT_SECONDS, " s sec secs second seconds ", 1},
    {UNIT_SECONDS, " ms millisecond milliseconds ", 0.001},
    {UNIT_SECONDS, " m min mins minute minutes ", 60},
    {UNIT_SECONDS, " h hr hrs hour hours ", 3600},
    {UNIT_PERCENT, " % percent ", 1},
    {UNIT_FRACTION, " % percent ", 0.01},
    {UNIT_DEGREES, " ° deg degree degrees ", 1},
    {UNIT_PIXELS, " px pixels ", 1},
    {UNIT_FPS, " fps hz ", 1},
};

/* Such as "1,200" and "1.200": each is 1.2 in one country and 1200 in another. */
static bool may_group_thousands(const char *text)
{
    return g_regex_match(STATIC_REGEX("^[1-9]\\d{0,2}[.,]\\d{3}$", 0), text, 0, NULL);
}

void value_print_number(GString *out, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", number);
    if (g_ascii_strtod(text, NULL) != number)
        g_ascii_dtostr(text, sizeof text, number);
    g_string_append_printf(out, "%s%s", text, may_group_thousands(text) ? "0" : "");
}

/* `digits` is the folded `text` without its unit, and is changed. */
static bool read_number(const char *text, char *digits, double factor, double min, double max,
                        double *number, GError **error)
{
    char *end;
    double read = g_ascii_strtod(g_strdelimit(digits, ",", '.'), &end);
    /* A division is exact where 0.01 is not. */
    read = factor < 1 ? read / round(1 / factor) : read * factor;
    bool is_number = end > digits && !*end && !digits[strspn(digits, "0123456789.+-e")];
    if (is_number && read >= min && read <= max) {
        *number = read + 0.0; /* never -0 */
        return true;
    }
    bool has_unit = end > digits && g_unichar_isalpha(g_utf8_get_char(unicode_skip_space(end)));
    g_autoptr(GString) range = g_string_new(NULL);
    value_print_number(range, min);
    g_string_append(range, " to ");
    value_print_number(range, max);
    return refuse_text(error, text, "is %s %s",
                       is_number  ? "out of range; use"
                       : has_unit ? "in an unknown unit; use a number from"
                                  : "not a number from",
                       range->str);
}

bool value_parse_number(const char *text, double min, double max, double *number, GError **error)
{
    g_autofree char *folded = unicode_fold(text);
    return read_number(text, folded, 1, min, max, number, error);
}

/* Cuts the unit off, if it is one of this kind, and returns its factor. */
static double take_unit(char *folded, enum unit unit)
{
    char *word = folded + strspn(folded, "0123456789.,+- ");
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (UNITS[i].unit == unit && !strchr(word, ' ') && strstr(UNITS[i].words, spaced)) {
            *word = '\0';
            g_strchomp(folded);
            return UNITS[i].factor;
        }
    }
    return 1;
}

/* Turns "1 min 30 s" into "90". Takes the folded text over, and returns it or a new one. */
static char *add_up_time(char *folded)
{
    g_autofree char *marked =
        g_regex_replace(STATIC_REGEX("([a-z]) ?(\\d)", 0), folded, -1, 0, "\\1\n\\2", 0, NULL);
    g_auto(GStrv) parts = g_strsplit(marked, "\n", -1);
    double sum = 0, last_factor = INFINITY;
    for (char **part = parts; *part; part++) {
        size_t length = strlen(*part);
        double factor = take_unit(*part, UNIT_SECONDS);
        if (strlen(*part) == length) /* as in "1h30" */
            factor = last_factor >= 60 ? last_factor / 60 : INFINITY;
        if (!parts[1] || factor >= last_factor || !**part || (*part)[strspn(*part, "0123456789")])
            return folded;
        sum += g_ascii_strtod(*part, NULL) * factor;
        last_factor = factor;
    }
    GString *total = g_string_new(NULL);
    value_print_number(total, sum);
    g_free(folded);
    return g_string_free(total, false);
}

bool value_parse_amount(const struct value *value, double *number, GError **error)
{
    const struct setting *setting = value->setting;
    g_autofree char *digits = unicode_fold(value->text);
    if (setting->unit == UNIT_SECONDS &&
        g_regex_match(STATIC_REGEX("^\\d\\d?:\\d\\d$", 0), digits, 0, NULL)) {
        int large = (int)g_ascii_strtoll(digits, NULL, 10),
            small = (int)g_ascii_strtoll(strchr(digits, ':') + 1, NULL, 10);
        return refuse_text(error, value->text, "can be read two ways; write %dm %ds or %dh %dm",
                           large, small, large, small);
    }
    if (setting->unit == UNIT_SECONDS && *digits)
        digits = add_up_time(digits);
    double factor = take_unit(digits, setting->unit);
    if (may_group_thousands(digits) && setting->max >= 1000 * factor) {
        bool comma = strchr(digits, ',');
        double small = g_ascii_strtod(g_strdelimit(digits, ",", '.'), NULL);
        g_autoptr(GString) shown = g_string_new(NULL);
        value_print_number(shown, small);
        if (comma)
            return refuse_text(error, value->text, "can be read two ways; write %.0f or %s",
                               small * 1000, shown->str);
        value_warn(value, "is read as %s; write that, or else %.0f", shown->str, small * 1000);
    }
    return read_number(value->text, digits, factor, setting->min, setting->max, number, error);
}

static bool parse_number(const struct value *value, GError **error)
{
    const struct setting *setting = value->setting;
    int keyword = setting->choices ? keyword_find(value->text, setting->choices) : -1;
    double number = -1 - keyword;
    g_autoptr(GError) cause = NULL;
    if (keyword < 0 && !value_parse_amount(value, &number, &cause)) {
        g_autofree char *keywords = setting->choices ? list_words(setting->choices, "or") : NULL;
        g_set_error(error, cause->domain, cause->code, "%s%s%s", cause->message,
                    keywords ? ", or " : "", keywords ?: "");
        return false;
    }
    if (setting->whole && number != floor(number))
        return refuse_text(error, value->text, "is not a whole number");
    *(double *)value->field = number;
    return true;
}

static void print_number(const struct setting *setting, const void *field, GString *out)
{
    double number = *(const double *)field;
    if (setting->choices && number < 0)
        g_string_append(out, setting->choices[(int)(-1 - number)]);
    else
        value_print_number(out, number);
}

const struct value_type NUMBER_TYPE = {.parse = parse_number, .print = print_number};
