#include "app/config/types/types.h"

#include <pango/pango.h>
#include <string.h>

#include "app/config/builder.h"
#include "app/config/types/cells.h"
#include "app/config/types/numbers.h"
#include "app/config/types/quotes.h"
#include "app/config/types/spellings.h"
#include "base/keyword.h"
#include "base/regex.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "effects/text/table.h"

#define DIGITS "0123456789"

bool value_is(const struct value *value, const char *keyword)
{
    return keyword_find(value->text, (const char *const[]){keyword, NULL}) == 0;
}

void value_warn(const struct value *value, const char *complaint, ...)
{
    va_list arguments;
    va_start(arguments, complaint);
    g_autofree char *rest = g_strdup_vprintf(complaint, arguments),
                    *cited = quote_text(value->text);
    va_end(arguments);
    builder_report(value->config, SEVERITY_WARNING, value->origin, "%s: %s %s", value->setting->key,
                   cited, rest);
}

GArray *value_array(const struct value *value, size_t item_size)
{
    GArray **field = value->field;
    if (!*field)
        *field = builder_keep(value->config, g_array_sized_new(FALSE, FALSE, item_size, 1),
                              (GDestroyNotify)g_array_unref);
    return *field;
}

static bool parse_bool(const struct value *value, GError **error)
{
    static const char *const NO_AND_YES[] = {"no", "yes", "false", "true", "off", "on",
                                             "0",  "1",   "n",     "y",    NULL};
    int index = keyword_find(value->text, NO_AND_YES);
    if (index < 0)
        return refuse_text(error, value->text, "is not yes or no");
    *(bool *)value->field = index % 2;
    return true;
}

static void print_bool(const struct setting *setting G_GNUC_UNUSED, const void *field, GString *out)
{
    g_string_append(out, *(const bool *)field ? "yes" : "no");
}

static bool parse_rgb(const char *folded, PangoColor *color)
{
    g_auto(GStrv) parts = g_regex_split(
        STATIC_REGEX("^(?:rgb)? ?\\(? ?(\\d+)[, ]+(\\d+)[, ]+(\\d+) ?\\)?$", 0), folded, 0);
    guint64 levels[3];
    for (int i = 0; i < 3; i++)
        if (g_strv_length(parts) != 5 ||
            !g_ascii_string_to_unsigned(parts[i + 1], 10, 0, 255, &levels[i], NULL))
            return false;
    *color = (PangoColor){levels[0] << 8, levels[1] << 8, levels[2] << 8};
    return true;
}

static bool parse_color(const struct value *value, GError **error)
{
    static struct spelling spellings[] = {SPELL("^(#[0-9a-f]{6})ff$", "\\1"), {0}};
    g_autofree char *folded = respell(value->text, spellings);
    bool lacks_hash = strlen(folded) == 6 && strspn(folded, DIGITS "abcdef") == 6;
    g_autofree char *spec = g_strconcat(lacks_hash ? "#" : "", folded, NULL);
    bool fits = spec[0] != '#' || strlen(spec) == 4 || strlen(spec) == 7;
    PangoColor color;
    if (!parse_rgb(folded, &color) &&
        (!fits || strpbrk(spec, "+-") || !pango_color_parse(&color, spec)))
        return refuse_text(error, value->text,
                           "is not a colour; write it like #66bfff, #6bf or skyblue");
    *(struct color *)value->field = (struct color){
        (color.red >> 8) / 255.0f, (color.green >> 8) / 255.0f, (color.blue >> 8) / 255.0f};
    return true;
}

static void print_color(const struct setting *setting G_GNUC_UNUSED, const void *field,
                        GString *out)
{
    g_string_append_printf(out, "#%06x", color_pack(*(const struct color *)field));
}

static bool parse_auto_color(const struct value *value, GError **error)
{
    struct auto_color color = {.given = !value_is(value, "auto")};
    struct value inner = *value;
    inner.field = &color.color;
    if (color.given && !parse_color(&inner, error))
        return false;
    *(struct auto_color *)value->field = color;
    return true;
}

static void print_auto_color(const struct setting *setting, const void *field, GString *out)
{
    const struct auto_color *color = field;
    if (color->given)
        print_color(setting, &color->color, out);
    else
        g_string_append(out, "auto");
}

static bool parse_choice(const struct value *value, GError **error)
{
    const struct setting *setting = value->setting;
    g_autofree char *folded = unicode_fold(value->text);
    guint64 last = g_strv_length((char **)setting->choices) - 1, number;
    if (setting->numbered && g_ascii_string_to_unsigned(folded, 10, 0, last, &number, NULL)) {
        *(int *)value->field = number;
        return true;
    }
    return keyword_parse(value->text, setting->choices, value->field, error);
}

void value_print_choice(const struct setting *setting, const void *field, GString *out)
{
    g_string_append(out, setting->choices[*(const int *)field]);
}

static bool parse_choice_list(const struct value *value, GError **error)
{
    g_autofree char *folded = unicode_fold(value->text);
    g_auto(GStrv) words = g_strsplit_set(folded, ",; ", -1);
    struct choice_list list = {0};
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (list.count == CHOICE_LIST_MAX)
            return refuse_text(error, value->text, "lists more than %d", CHOICE_LIST_MAX);
        if (!keyword_parse(*word, value->setting->choices, &list.items[list.count++], error))
            return false;
    }
    if (list.count == 0)
        return refuse_text(error, value->text, "lists nothing");
    *(struct choice_list *)value->field = list;
    return true;
}

static void print_choice_list(const struct setting *setting, const void *field, GString *out)
{
    const struct choice_list *list = field;
    for (int i = 0; i < list->count; i++)
        g_string_append_printf(out, "%s%s", i ? ", " : "", setting->choices[list->items[i]]);
}

static bool keep_string(const struct value *value, char *string)
{
    *(char **)value->field = builder_keep(value->config, string, g_free);
    return true;
}

bool value_parse_word(const struct value *value, GError **error G_GNUC_UNUSED)
{
    return keep_string(value, unicode_tidy(value->text));
}

void value_print_string(const struct setting *setting G_GNUC_UNUSED, const void *field,
                        GString *out)
{
    g_string_append(out, *(char *const *)field ?: "");
}

/* Pango takes any word, and would pass over "japanese" or "jp" in silence. */
static bool parse_language(const struct value *value, GError **error)
{
    static const char *const COUNTRIES[] = {"jp", "cn", "gr", "ua", "cz", "dk", NULL};
    g_autofree char *tag = g_strdelimit(unicode_fold(value->text), "_", '-');
    if (!g_regex_match_simple("^[a-z]{2,3}(-[a-z0-9]{2,8})*$", tag, 0, 0) ||
        g_strv_contains(COUNTRIES, tag))
        return refuse_text(error, value->text, "is not a language's code, like ja, ar or zh-tw");
    return keep_string(value, g_steal_pointer(&tag));
}

/* The lines so far, and this one. Free it. */
static char *add_line(const struct value *value, const char *line)
{
    const char *above = value->repeated ? *(char **)value->field : NULL;
    return above ? g_strjoin("\n", above, line, NULL) : g_strdup(line);
}

static bool parse_text(const struct value *value, GError **error)
{
    g_autofree char *line = unicode_tidy(value->text), *text = add_line(value, line);
    if (g_utf8_strlen(text, -1) > CONFIG_MAX_TEXT_CHARACTERS)
        return refuse_text(error, value->text, "takes the card past the limit of 2,000 characters");
    return keep_string(value, g_steal_pointer(&text));
}

/* A short row's last cell is set at the far side, which under headings may be the wrong one. */
static void warn_of_short_row(const struct value *value, const char *first_row, guint cell_count)
{
    g_auto(GStrv) headings = g_strsplit(first_row, "\t", -1);
    guint columns = g_strv_length(headings);
    if (cell_count > 1 && cell_count < columns && !strpbrk(first_row, "0123456789"))
        value_warn(value,
                   "has fewer cells than the first row, so its last goes under \"%s\"; add a | for "
                   "each empty cell",
                   headings[columns - 1]);
}

/* It is split here, so that a bar in a value that is put in later is only text. */
static bool parse_rows(const struct value *value, GError **error)
{
    g_auto(GStrv) cells = row_cells(value->text);
    if (g_strv_length(cells) > MOST_CELLS)
        return refuse_text(error, value->text, "has more cells than the limit of %d", MOST_CELLS);
    g_autofree char *row = g_strjoinv("\t", cells), *rows = add_line(value, row);
    g_auto(GStrv) lines = g_strsplit(rows, "\n", -1);
    if (g_strv_length(lines) > CONFIG_MAX_ROWS ||
        g_utf8_strlen(rows, -1) > CONFIG_MAX_ROW_CHARACTERS)
        return refuse_text(error, value->text,
                           "takes the card past the limit of 100 rows or 5,000 characters in them");
    warn_of_short_row(value, lines[0] ?: "", g_strv_length(cells));
    return keep_string(value, g_steal_pointer(&rows));
}

static void print_rows(const struct setting *setting, const void *field, GString *out)
{
    value_print_string(setting, field, out);
    g_string_replace(out, "\t", " | ", 0);
}

static char *resolve_path(const char *typed, const char *config_path)
{
    g_autofree char *file = g_canonicalize_filename(config_path ?: CONFIG_FILE_NAME, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *slashed = g_strdelimit(g_strdelimit(g_strdup(typed), "\\", '/'), "\t", ' ');
    return g_canonicalize_filename(slashed, folder);
}

bool value_parse_path(const struct value *value, GError **error)
{
    const char *text = value->text;
    if (g_ascii_isalpha(text[0]) && text[1] == ':' && (text[2] == '\\' || text[2] == '/'))
        return refuse_text(error, text,
                           "is on another computer; copy it next to the config and give its name");
    if (strstr(text, "://"))
        return refuse_text(error, text,
                           "is a web address; save it next to the config and give its name");
    g_autofree char *path = resolve_path(text, value->config->path);
    const char *stick = value->config->stick;
    if (stick && !(g_str_has_prefix(path, stick) && strchr("/", path[strlen(stick)])))
        return refuse_text(error, text,
                           "is not on the stick; give its path from where the config is");
    keep_string(value, g_steal_pointer(&path));
    struct config_file *file = g_new(struct config_file, 1);
    *file = (struct config_file){*(char **)value->field, value->origin};
    g_ptr_array_add(value->config->files, file);
    return true;
}

static bool parse_font(const struct value *value, GError **error)
{
    static const char *const SUFFIXES[] = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
    g_autofree char *folded = unicode_fold(value->text);
    bool is_file = strpbrk(folded, "/\\");
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++)
        is_file |= g_str_has_suffix(folded, SUFFIXES[i]);
    return is_file ? value_parse_path(value, error) : value_parse_word(value, error);
}

const struct value_type *value_type_of(const struct setting *setting)
{
    static const struct value_type TYPES[] = {
        [SETTING_BOOL] = {.parse = parse_bool, .print = print_bool},
        [SETTING_COLOR] = {.parse = parse_color, .print = print_color},
        [SETTING_AUTO_COLOR] = {.parse = parse_auto_color, .print = print_auto_color},
        [SETTING_CHOICE] = {.parse = parse_choice, .print = value_print_choice},
        [SETTING_CHOICE_LIST] = {.parse = parse_choice_list,
                                 .print = print_choice_list,
                                 .list = true},
        [SETTING_LANGUAGE] = {.parse = parse_language, .print = value_print_string},
        [SETTING_TEXT] = {parse_text, value_print_string, .repeats = true, .prose = true,
                          .shown = true},
        [SETTING_ROWS] = {parse_rows, print_rows, .repeats = true, .prose = true, .shown = true},
        [SETTING_PATH] = {value_parse_path, value_print_string, .prose = true},
        [SETTING_FONT] = {parse_font, value_print_string, .prose = true},
    };
    return setting->type == SETTING_CUSTOM   ? setting->custom
           : setting->type == SETTING_NUMBER ? &NUMBER_TYPE
                                             : &TYPES[setting->type];
}

void settings_print(GString *out, const struct setting *settings, const void *fields)
{
    for (const struct setting *setting = settings; setting->key; setting++) {
        const struct value_type *type = value_type_of(setting);
        g_autoptr(GString) value = g_string_new(NULL);
        type->print(setting, (const char *)fields + setting->offset, value);
        g_auto(GStrv) lines = g_strsplit(value->str, "\n", -1);
        for (char **line = lines; *line; line++) {
            g_autofree char *wrapped = quotes_wrap(*line, type->prose);
            g_string_append_printf(out, "%s = %s\n", setting->key, wrapped);
        }
    }
}
