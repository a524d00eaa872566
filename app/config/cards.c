#include "app/config/cards.h"

#include "app/config/builder.h"
#include "app/config/sections.h"
#include "app/config/template.h"
#include "app/config/types/types.h"
#include "base/keyword.h"
#include "base/regex.h"
#include "effects/brick-reveal/settings.h"

static void note_origins(struct config *config, struct card_config *card,
                         const struct section *section, const struct setting *settings)
{
    for (const struct setting *setting = settings; setting->key; setting++) {
        const struct entry *entry = section_entry(section, setting->key);
        if (entry)
            g_hash_table_insert(card->origins, (char *)setting->key,
                                builder_keep_copy(config, &entry->origin, sizeof entry->origin));
    }
}

static void use_picture_effect(const struct applier *applier, struct card_config *card,
                               const struct effect *effect)
{
    card->picture_effect = effect;
    card->settings = builder_keep(applier->config, g_malloc0(effect->settings_size), g_free);
    apply_defaults(applier, effect->settings, card->settings);
}

/* Lays a section over what the card has already, which may be shared with other cards. */
static void apply_section(const struct applier *applier, struct section *section,
                          struct card_config *card)
{
    struct config *config = applier->config;
    apply_entries(applier, section, CARD_SETTINGS, card);
    if (card->effect && card->effect != &PIXEL_SCAN && card->effect != card->picture_effect)
        use_picture_effect(applier, card, card->effect);
    const struct effect *effect = card->picture_effect;
    card->settings = builder_keep_copy(config, card->settings, effect->settings_size);
    apply_entries(applier, section, SCAN_SETTINGS, &card->words);
    apply_entries(applier, section, effect->settings, card->settings);
    const struct setting *const tables[] = {CARD_SETTINGS, SCAN_SETTINGS, effect->settings, NULL};
    refuse_unknown_keys(applier, section, tables);

    GHashTable *inherited = card->origins;
    card->origins = builder_keep(config, g_hash_table_new(g_str_hash, g_str_equal),
                                 (GDestroyNotify)g_hash_table_unref);
    GHashTableIter each;
    g_hash_table_iter_init(&each, inherited);
    for (void *key, *origin; g_hash_table_iter_next(&each, &key, &origin);)
        g_hash_table_insert(card->origins, key, origin);
    for (const struct setting *const *table = tables; *table; table++)
        note_origins(config, card, section, *table);
}

static char *fingerprint_of(struct config *config, const char *seed, const struct setting *settings,
                            const void *fields)
{
    g_autoptr(GString) text = g_string_new(seed);
    settings_print(text, settings, fields);
    return builder_keep(config, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1),
                        g_free);
}

static void summarize(struct config *config, struct card_config *card)
{
    const char *font = card->words.font;
    bool captioned = card->picture && card->captions != CAPTIONS_NO;
    if (font && g_path_is_absolute(font) && (card_has_words(card) || captioned || card->buttons))
        card->font_file = font;
    card->source = card->picture && card->subfolders
                       ? builder_keep(config, g_strconcat(card->picture, "/", NULL), g_free)
                       : card->picture;
    card->words_fingerprint = fingerprint_of(config, "", SCAN_SETTINGS, &card->words);
    card->picture_fingerprint =
        fingerprint_of(config, "", card->picture_effect->settings, card->settings);
    g_autofree char *both = g_strconcat(card->words_fingerprint, card->picture_fingerprint, NULL);
    card->fingerprint = fingerprint_of(config, both, CARD_SETTINGS, card);
}

static bool check_placeholders(struct config *config, struct card_config *card)
{
    g_autoptr(GString) note = g_string_new(NULL);
    struct expansion expansion = {config, .notes = note};
    g_autoptr(GError) error = NULL;
    if (!template_card_fits(card, &expansion, &error))
        builder_report(config, SEVERITY_ERROR, card->origin, "%s", error->message);
    card->has_placeholders = expansion.has_placeholders;
    for (guint i = 0; card->buttons && i < card->buttons->len; i++)
        g_free(template_expand(g_array_index(card->buttons, struct button_config, i).label,
                               &expansion));
    config->has_clocks |= expansion.period > 0;
    if (note->len)
        builder_report(config, SEVERITY_WARNING, card->origin, "%s", note->str);
    return !error;
}

/* A card has one headline, one table and one run of details, whatever the order of its lines. */
static void warn_of_mixed_words(struct config *config, const struct section *section)
{
    static const char *const PARTS[] = {"text", "row", "detail", NULL};
    int first_lines[G_N_ELEMENTS(PARTS)] = {0}, last = -1;
    for (guint i = 0; i < section->entries->len; i++) {
        const struct entry *entry = &g_array_index(section->entries, struct entry, i);
        int part = keyword_find(entry->key, PARTS);
        if (part < 0 || part == last)
            continue;
        if (first_lines[part]) {
            builder_report(
                config, SEVERITY_WARNING, entry->origin,
                "this %s is shown with the one on line %d, since a card has its text first, then "
                "its rows, then its details; write them in that order, or use a second card",
                PARTS[part], first_lines[part]);
            return;
        }
        first_lines[part] = entry->origin.line;
        last = part;
    }
}

/* Quotes round a value are taken off, but those before "– The Times" were meant to be seen. */
static void warn_of_quotation(struct config *config, const struct section *section)
{
    for (guint i = 1; i < section->entries->len; i++) {
        const struct entry *source = &g_array_index(section->entries, struct entry, i),
                           *words = source - 1;
        if (keyword_is(source->key, "detail") &&
            g_regex_match(STATIC_REGEX("^\\s*[-–—~]+\\s*\\pL", 0), source->raw, 0, NULL) &&
            g_regex_match(STATIC_REGEX("^\\s*[\"“„][^\"“”]*[\"”“]\\s*$", 0), words->raw, 0, NULL))
            builder_report(
                config, SEVERITY_WARNING, words->origin,
                "%s is shown without its quotation marks; to show them, put ' round the line",
                words->key);
    }
}

static bool check_dates(struct config *config, const struct card_config *card)
{
    int from = card->timetable.from, until = card->timetable.until;
    struct origin origin = config_card_origin(card, until ? "until" : "from");
    const char *cause = !from || !until ? NULL
                        : date_is_yearly(from) != date_is_yearly(until)
                            ? "give both from and until a year, or neither for every year"
                        : !date_is_yearly(from) && until < from ? "until is earlier than from"
                                                                : NULL;
    if (cause)
        builder_report(config, SEVERITY_ERROR, origin, "%s", cause);
    else if ((!from || !until) && date_is_yearly(from ?: until))
        builder_report(
            config, SEVERITY_WARNING, origin,
            "without a year this card is shown every year, %s; add the year, or give \"%s\" too",
            from ? "until Dec 31" : "from Jan 1", from ? "until" : "from");
    return !cause;
}

static void read_card(const struct applier *applier, struct section *section,
                      struct card_config card, bool zone_unknown)
{
    struct config *config = applier->config;
    guint files_before = config->files->len;
    card.name = builder_keep(config, g_strdup(section->name), g_free);
    card.origin = section->origin;
    apply_section(applier, section, &card);
    if (!card.enabled)
        g_ptr_array_set_size(config->files, files_before);
    warn_of_mixed_words(config, section);
    warn_of_quotation(config, section);
    section->invalid |= !check_dates(config, &card);
    section->invalid |= !check_placeholders(config, &card);
    if (section->invalid || (zone_unknown && !timetable_is_always(&card.timetable)))
        return;
    summarize(config, &card);
    config->has_buttons |= card.enabled && card.buttons;
    struct card_config *kept = builder_keep_copy(config, &card, sizeof card);
    g_ptr_array_add(config->declared, kept);
    if (card.enabled &&
        (card_has_picture(&card) || card_has_words(&card) || card.qr || card.buttons))
        g_ptr_array_add(config->cards, kept);
    else if (card.enabled)
        builder_report(config, SEVERITY_WARNING, card.origin,
                       "[card %s] has nothing to show, and is skipped; give it a text or a picture",
                       card.name);
}

void cards_read_defaults(const struct applier *applier, struct section *section)
{
    struct config *config = applier->config;
    struct card_config *plain = &config->card_defaults;
    *plain = (struct card_config){.seconds = config->playlist.seconds,
                                  .origins = builder_keep(config,
                                                          g_hash_table_new(g_str_hash, g_str_equal),
                                                          (GDestroyNotify)g_hash_table_unref)};
    apply_defaults(applier, CARD_SETTINGS, plain);
    apply_defaults(applier, SCAN_SETTINGS, &plain->words);
    use_picture_effect(applier, plain, &BRICK_REVEAL);
    if (section)
        apply_section(applier, section, plain);
}

void cards_read(const struct applier *applier, const GPtrArray *sections, bool zone_unknown)
{
    for (guint i = 0; i < sections->len; i++)
        read_card(applier, sections->pdata[i], applier->config->card_defaults, zone_unknown);
}
