#include "app/config/types/section_types.h"

#include <math.h>
#include <string.h>

#include "app/config/types/numbers.h"
#include "app/config/types/spellings.h"
#include "base/keyword.h"
#include "base/suggest.h"
#include "base/unicode.h"

static const char *const MODE_WORDS[] = {"auto", "preferred", NULL};

static struct spelling MODE_SPELLINGS[] = {
    SPELL("^720p", "1280x720@"),
    SPELL("^(?:1080p|full ?hd|fhd)", "1920x1080@"),
    SPELL("^1440p", "2560x1440@"),
    SPELL("^(?:2160p|4k|uhd)", "3840x2160@"),
    SPELL("(?<=\\d) ?(?:pixels|px|p)", "@"),
    SPELL("@[ @]+", "@"),
    SPELL("@$", ""),
    {0},
};

static bool parse_mode(const struct value *value, GError **error)
{
    struct mode_config *field = value->field;
    int word = keyword_find(value->text, MODE_WORDS);
    if (word >= 0) {
        *field = (struct mode_config){.kind = word};
        return true;
    }
    g_autofree char *folded = respell(value->text, MODE_SPELLINGS);
    g_auto(GStrv) parts = g_regex_split_simple(
        "^([0-9]+) *[x×*] *([0-9]+)(?: *@ *([0-9.,]+) *(?:hz)?)?$", folded, 0, 0);
    guint count = g_strv_length(parts);
    if (count < 4)
        return refuse_text(error, value->text,
                           "is not auto, preferred, or like 1280x720 or 1920x1080@50");
    double width, height, hertz = 0;
    if (!value_parse_number(parts[1], 16, 16384, &width, error) ||
        !value_parse_number(parts[2], 16, 16384, &height, error) ||
        (*parts[3] && !value_parse_number(parts[3], 1, 500, &hertz, error)))
        return false;
    *field = (struct mode_config){MODE_CONFIG_EXACT, width, height, hertz};
    return true;
}

static void print_mode(UNUSED_SETTING, const void *field, GString *out)
{
    const struct mode_config *mode = field;
    if (mode->kind == MODE_CONFIG_EXACT)
        g_string_append_printf(out, "%dx%d", mode->width, mode->height);
    else
        g_string_append(out, MODE_WORDS[mode->kind]);
    if (mode->hertz > 0)
        value_print_number(g_string_append_c(out, '@'), mode->hertz);
}

const struct value_type MODE_TYPE = {.parse = parse_mode, .print = print_mode};

static bool parse_rotation(const struct value *value, GError **error)
{
    static struct spelling spellings[] = {
        SPELL(" ?(?:°|deg(?:rees)?)$", ""),
        SPELL("^-90$", "270"),
        {0},
    };
    g_autofree char *degrees = respell(value->text, spellings);
    int index;
    if (!keyword_parse(degrees, value->setting->choices, &index, error))
        return false;
    *(int *)value->field = value_is(value, "auto")
                               ? ROTATE_AUTO
                               : g_ascii_strtoll(value->setting->choices[index], NULL, 10);
    return true;
}

static void print_rotation(UNUSED_SETTING, const void *field, GString *out)
{
    if (*(const int *)field == ROTATE_AUTO)
        g_string_append(out, "auto");
    else
        value_print_number(out, *(const int *)field);
}

const struct value_type ROTATION_TYPE = {.parse = parse_rotation, .print = print_rotation};

static bool parse_pixel_limit(const struct value *value, GError **error)
{
    double pixels = 0;
    g_autoptr(GError) refusal = NULL;
    if (!value_is(value, "none") && !value_parse_amount(value, &pixels, &refusal)) {
        g_set_error(error, refusal->domain, refusal->code, "%s, or none", refusal->message);
        return false;
    }
    if (pixels != floor(pixels))
        return refuse_text(error, value->text, "is not a whole number");
    *(int *)value->field = pixels;
    return true;
}

static void print_pixel_limit(UNUSED_SETTING, const void *field, GString *out)
{
    if (*(const int *)field == 0)
        g_string_append(out, "none");
    else
        value_print_number(out, *(const int *)field);
}

const struct value_type PIXEL_LIMIT_TYPE = {.parse = parse_pixel_limit, .print = print_pixel_limit};

const struct value_type GLOB_TYPE = {value_parse_word, value_print_string, .prose = true};

static bool parse_calibration(const struct value *value, GError **error)
{
    struct calibration_config calibration = {.given = !value_is(value, "auto")};
    g_autofree char *folded = unicode_fold(value->text);
    /* A comma parts the numbers unless spaces do, and then it is their decimal mark. */
    g_auto(GStrv) numbers = g_regex_split_simple(strchr(folded, ' ') ? ",? +" : ",", folded, 0, 0);
    if (calibration.given && g_strv_length(numbers) != G_N_ELEMENTS(calibration.matrix))
        return refuse_text(error, value->text, "is not auto or six numbers, like 1 0 0 0 1 0");
    for (int i = 0; calibration.given && numbers[i]; i++) {
        double number;
        if (!value_parse_number(numbers[i], -100, 100, &number, error))
            return false;
        calibration.matrix[i] = round(number * 1e6) / 1e6 + 0.0;
    }
    *(struct calibration_config *)value->field = calibration;
    return true;
}

static void print_calibration(UNUSED_SETTING, const void *field, GString *out)
{
    const struct calibration_config *calibration = field;
    if (!calibration->given)
        g_string_append(out, "auto");
    for (size_t i = 0; calibration->given && i < G_N_ELEMENTS(calibration->matrix); i++)
        value_print_number(g_string_append(out, i ? " " : ""),
                           round(calibration->matrix[i] * 1e6) / 1e6);
}

const struct value_type CALIBRATION_TYPE = {.parse = parse_calibration, .print = print_calibration};

static bool parse_connector(const struct value *value, GError **error)
{
    *(char **)value->field = NULL;
    return value_is(value, "auto") || value_parse_word(value, error);
}

static void print_connector(UNUSED_SETTING, const void *field, GString *out)
{
    g_string_append(out, *(char *const *)field ?: "auto");
}

const struct value_type CONNECTOR_TYPE = {.parse = parse_connector, .print = print_connector};

static bool parse_cec(const struct value *value, GError **error)
{
    struct value plain = *value;
    plain.text = value_is(value, "none") ? "none" : value->text;
    if (!value_is(value, "auto") && !value_is(value, "none") &&
        !g_str_has_prefix(value->text, "/dev/"))
        return refuse_text(error, value->text, "is not auto, none, or like /dev/cec0");
    return parse_connector(&plain, error);
}

const struct value_type CEC_TYPE = {.parse = parse_cec, .print = print_connector};

static bool parse_swipe(const struct value *value, GError **error)
{
    bool on = false;
    struct value as_switch = *value;
    as_switch.field = &on;
    bool is_auto = value_is(value, "auto");
    if (!is_auto &&
        !value_type_of(&(struct setting){.type = SETTING_BOOL})->parse(&as_switch, NULL))
        return refuse_text(error, value->text, "is not auto, yes or no");
    *(int *)value->field = is_auto ? SWIPE_AUTO : on ? SWIPE_YES : SWIPE_NO;
    return true;
}

const struct value_type SWIPE_TYPE = {.parse = parse_swipe, .print = value_print_choice};
