#include "app/config/types/card_types.h"

#include "app/config/builder.h"
#include "app/config/types/spellings.h"
#include "base/keyword.h"
#include "base/suggest.h"
#include "base/unicode.h"

static void refuse_card_name(const struct value *value, const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    GHashTableIter cards;
    g_hash_table_iter_init(&cards, value->card_names);
    /* Comparing a thousand names for each of thousands of errors would take seconds. */
    for (void *card;
         value->config->findings->len < 100 && g_hash_table_iter_next(&cards, NULL, &card);)
        g_ptr_array_add(known, card);
    g_ptr_array_sort(known, compare_words);
    g_ptr_array_add(known, NULL);
    g_autofree char *unknown = suggest_for_unknown("card", name, (const char **)known->pdata);
    g_set_error_literal(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE, unknown);
}

/* With an unknown name the others stay: "all" might show cards that are meant for elsewhere. */
static bool parse_card_names(const struct value *value, GError **error)
{
    if (value_is(value, "all")) {
        *(char ***)value->field = NULL;
        return true;
    }
    g_auto(GStrv) typed = g_strsplit(value->text, ",", -1);
    char **names = builder_keep(value->config, g_new0(char *, g_strv_length(typed) + 1), g_free);
    *(char ***)value->field = names;
    const char *unknown = NULL;
    for (char **name = typed; *name; name++) {
        g_autofree char *folded = unicode_fold(*name);
        char *known = g_hash_table_lookup(value->card_names, folded);
        if (known)
            *names++ = known;
        else if (*folded && !unknown)
            unknown = g_strstrip(*name);
    }
    if (unknown)
        refuse_card_name(value, unknown, error);
    return !unknown &&
           (names > *(char ***)value->field || refuse_text(error, value->text, "lists nothing"));
}

static void print_card_names(UNUSED_SETTING, const void *field, GString *out)
{
    char **names = *(char **const *)field;
    g_autofree char *list = names ? g_strjoinv(", ", names) : g_strdup("all");
    g_string_append(out, list);
    if (names && keyword_find(list, (const char *const[]){"all", NULL}) == 0)
        g_string_append_c(out, ','); /* one card of that name */
}

const struct value_type CARD_NAMES_TYPE = {
    .parse = parse_card_names, .print = print_card_names, .list = true};

static char *find_card(const struct value *value, const char *typed, GError **error)
{
    g_autofree char *folded = unicode_fold(typed), *trimmed = unicode_trim(typed, strlen(typed));
    char *name = g_hash_table_lookup(value->card_names, folded);
    if (!name)
        refuse_card_name(value, trimmed, error);
    return name;
}

static bool parse_card_name(const struct value *value, GError **error)
{
    *(char **)value->field = find_card(value, value->text, error);
    return *(char **)value->field != NULL;
}

const struct value_type CARD_NAME_TYPE = {.parse = parse_card_name, .print = value_print_string};

static bool parse_button(const struct value *value, GError **error)
{
    GArray **buttons = value->field;
    size_t length = strcspn(value->text, "|");
    const char *rest = value->text + length + (value->text[length] != '\0');
    g_autofree char *name = g_strndup(value->text, length),
                    *typed = unicode_trim(rest, strlen(rest));
    if (g_utf8_strlen(typed, -1) > CONFIG_MAX_LABEL_CHARACTERS)
        return refuse_text(error, typed, "is longer than the limit of 100 characters");
    if (*buttons && (*buttons)->len == CONFIG_MAX_BUTTONS)
        return refuse_text(error, value->text, "takes the card past the limit of 500 buttons");
    struct button_config button = {find_card(value, name, error),
                                   *typed ? builder_keep(value->config, unicode_tidy(typed), g_free)
                                          : NULL};
    if (!button.card)
        return false;
    if (!*buttons)
        *buttons = builder_keep(value->config, g_array_new(false, false, sizeof button),
                                (GDestroyNotify)g_array_unref);
    g_array_append_val(*buttons, button);
    return true;
}

static void print_buttons(UNUSED_SETTING, const void *field, GString *out)
{
    const GArray *buttons = *(GArray *const *)field;
    for (guint i = 0; buttons && i < buttons->len; i++) {
        const struct button_config *button = &g_array_index(buttons, struct button_config, i);
        g_string_append_printf(out, "%s%s%s%s", i ? "\n" : "", button->card,
                               button->label ? " | " : "", button->label ?: "");
    }
}

const struct value_type BUTTONS_TYPE = {parse_button, print_buttons, .repeats = true, .prose = true,
                                        .shown = true};

static GStrv effect_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const struct effect *const *effect = EFFECTS; *effect; effect++)
        g_strv_builder_add(names, (*effect)->name);
    return g_strv_builder_end(names);
}

static bool parse_effect(const struct value *value, GError **error)
{
    g_auto(GStrv) names = effect_names();
    int index;
    if (!keyword_parse(value->text, (const char **)names, &index, error))
        return false;
    *(const struct effect **)value->field = EFFECTS[index];
    return true;
}

static void print_effect(UNUSED_SETTING, const void *field, GString *out)
{
    const struct effect *effect = *(const struct effect *const *)field;
    g_string_append(out, effect ? effect->name : "");
}

const struct value_type EFFECT_TYPE = {.parse = parse_effect, .print = print_effect};

/* Kept byte for byte, since it may be a password. */
static bool parse_qr(const struct value *value, GError **error)
{
    if (strlen(value->text) > CONFIG_MAX_QR_BYTES)
        return refuse_text(error, value->text, "is longer than the limit of 1,000 bytes");
    *(char **)value->field = builder_keep(value->config, g_strdup(value->text), g_free);
    return true;
}

const struct value_type QR_TYPE = {parse_qr, value_print_string, .prose = true, .shown = true};

static bool parse_optional_path(const struct value *value, GError **error)
{
    if (!value_is(value, "none"))
        return value_parse_path(value, error);
    *(char **)value->field = NULL;
    return true;
}

static void print_optional_path(UNUSED_SETTING, const void *field, GString *out)
{
    g_string_append(out, *(char *const *)field ?: "none");
}

const struct value_type OPTIONAL_PATH_TYPE = {parse_optional_path, print_optional_path,
                                              .prose = true};

static bool parse_order(const struct value *value, GError **error)
{
    static struct spelling spellings[] = {
        SPELL("^(?:random|shuffled)$", "shuffle"),
        SPELL("^alphabetical$", "name"),
        SPELL("^(?:newest|latest) first$", "newest"),
        {0},
    };
    g_autofree char *spelled = respell(value->text, spellings);
    return keyword_parse(spelled, value->setting->choices, value->field, error);
}

const struct value_type ORDER_TYPE = {.parse = parse_order, .print = value_print_choice};
