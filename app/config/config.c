#include "app/config/config.h"

#include <fnmatch.h>
#include <math.h>

#include "base/suggest.h"
#include "base/unicode.h"

static const char DEFAULT_TEXT[] = {
#include "config/vitrine.ini.inc"
};

const char *config_default_text(void)
{
    return DEFAULT_TEXT;
}

struct config *config_ref(struct config *config)
{
    return g_atomic_rc_box_acquire(config);
}

static void config_finish(void *data)
{
    struct config *config = data;
    g_array_unref(config->owned);
}

void config_unref(struct config *config)
{
    if (config)
        g_atomic_rc_box_release_full(config, config_finish);
}

bool config_has_errors(const struct config *config)
{
    return finding_list_count(config->findings, SEVERITY_ERROR) > 0;
}

const struct display_config *config_display(const struct config *config, const char *name)
{
    for (guint i = 1; name && i < config->displays->len; i++) {
        const struct display_config *display = config->displays->pdata[i];
        if (g_ascii_strcasecmp(display->name, name) == 0)
            return display;
    }
    return config->displays->pdata[0];
}

bool config_input_matches(const struct input_config *input, const char *name_or_path)
{
    /* A name pasted whole matches even when it has brackets in it. */
    return name_or_path && (g_str_equal(input->match, name_or_path) ||
                            fnmatch(input->match, name_or_path, FNM_CASEFOLD) == 0);
}

const struct input_config *config_input(const struct config *config, const char *device_name,
                                        char *const *device_paths)
{
    for (guint i = 1; i < config->inputs->len; i++) {
        const struct input_config *input = config->inputs->pdata[i];
        bool matches = config_input_matches(input, device_name);
        for (char *const *path = device_paths; path && *path; path++)
            matches |= config_input_matches(input, *path);
        if (matches)
            return input;
    }
    return config->inputs->pdata[0];
}

static const struct card_config *card_named_exactly(const struct config *config, const char *name)
{
    for (guint i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        if (g_str_equal(card->name, name))
            return card;
    }
    return NULL;
}

const struct card_config *config_card(const struct config *config, const char *name)
{
    const struct card_config *exact = card_named_exactly(config, name);
    if (exact || !g_utf8_validate(name, -1, NULL))
        return exact;
    g_autofree char *wanted = unicode_fold(name);
    for (guint i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        g_autofree char *folded = unicode_fold(card->name);
        if (g_str_equal(folded, wanted))
            return card;
    }
    return NULL;
}

const struct card_config *config_require_card(const struct config *config, const char *name,
                                              GError **error)
{
    const struct card_config *card = config_card(config, name);
    if (card)
        return card;
    for (guint i = 0; i < config->declared->len; i++) {
        card = config->declared->pdata[i];
        if (g_ascii_strcasecmp(card->name, name) != 0)
            continue;
        g_set_error(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_GROUP_NOT_FOUND, "[card %s] %s",
                    card->name, card->enabled ? "has nothing to show" : "has enabled = no");
        return NULL;
    }
    g_autofree const char **names = g_new0(const char *, config->cards->len + 1);
    for (guint i = 0; i < config->cards->len; i++)
        names[i] = ((struct card_config *)config->cards->pdata[i])->name;
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *unknown = suggest_for_unknown("card", valid, names);
    g_set_error_literal(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_GROUP_NOT_FOUND, unknown);
    return NULL;
}

static gboolean has_gone(void *name, void *value G_GNUC_UNUSED, void *config)
{
    return !config_card(config, name);
}

void config_prune_table(const struct config *config, GHashTable *table)
{
    g_hash_table_foreach_remove(table, has_gone, (void *)config);
}

struct origin config_card_origin(const struct card_config *card, const char *key)
{
    const struct origin *origin = key ? g_hash_table_lookup(card->origins, key) : NULL;
    return origin ? *origin : card->origin;
}

GPtrArray *config_display_cards(const struct config *config, const struct display_config *display)
{
    if (!display->cards)
        return g_ptr_array_copy(config->cards, NULL, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < config->cards->len; i++) {
        struct card_config *card = config->cards->pdata[i];
        g_hash_table_insert(by_name, card->name, card);
    }
    GPtrArray *cards = g_ptr_array_new();
    for (char **name = display->cards; *name; name++) {
        struct card_config *card = g_hash_table_lookup(by_name, *name);
        if (card)
            g_ptr_array_add(cards, card);
    }
    return cards;
}

GTimeZone *config_zone(const struct config *config)
{
    GTimeZone *zone = config->schedule.zone;
    return zone ? g_time_zone_ref(zone) : g_time_zone_new_local();
}

char *config_format_time(const struct config *config, double date, const char *format)
{
    g_autoptr(GTimeZone) zone = config_zone(config);
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(floor(date));
    g_autoptr(GDateTime) local = utc ? g_date_time_to_timezone(utc, zone) : NULL;
    return local ? g_date_time_format(local, format) : g_strdup("?");
}
