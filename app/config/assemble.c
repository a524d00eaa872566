#include "app/config/assemble.h"

#include "app/config/apply_settings.h"
#include "app/config/builder.h"
#include "app/config/cards.h"
#include "app/config/sections.h"
#include "base/unicode.h"

struct assembly {
    struct applier applier;
    struct config *config;
    GPtrArray *sections;
    bool zone_unknown;
};

static char *keep_name(struct config *config, const struct section *section)
{
    return builder_keep(config, g_strdup(section->name), g_free);
}

static void apply_section(struct assembly *assembly, struct section *section,
                          const struct setting *settings, void *fields)
{
    apply_entries(&assembly->applier, section, settings, fields);
    refuse_unknown_keys(&assembly->applier, section, (const struct setting *[]){settings, NULL});
}

/* The section of this kind that has no name, or NULL if the file has none. */
static struct section *find_unnamed(const GPtrArray *sections, enum section_kind kind)
{
    for (guint i = 0; i < sections->len; i++) {
        struct section *section = sections->pdata[i];
        if (section->kind == kind && !section->name)
            return section;
    }
    return NULL;
}

static struct section *apply_unnamed(struct assembly *assembly, enum section_kind kind,
                                     const struct setting *settings, void *fields)
{
    apply_defaults(&assembly->applier, settings, fields);
    struct section *section = find_unnamed(assembly->sections, kind);
    if (section)
        apply_section(assembly, section, settings, fields);
    return section;
}

static void read_displays(struct assembly *assembly)
{
    struct config *config = assembly->config;
    struct display_config plain = {0};
    apply_unnamed(assembly, SECTION_DISPLAY, DISPLAY_SETTINGS, &plain);
    g_ptr_array_add(config->displays, builder_keep_copy(config, &plain, sizeof plain));
    for (guint i = 0; i < assembly->sections->len; i++) {
        struct section *section = assembly->sections->pdata[i];
        if (section->kind != SECTION_DISPLAY || !section->name)
            continue;
        struct display_config *display = builder_keep_copy(config, &plain, sizeof plain);
        display->name = keep_name(config, section);
        display->origin = section->origin;
        apply_section(assembly, section, DISPLAY_SETTINGS, display);
        g_ptr_array_add(config->displays, display);
    }
}

static void read_inputs(struct assembly *assembly)
{
    struct config *config = assembly->config;
    struct input_config plain = {0};
    const struct section *all = apply_unnamed(assembly, SECTION_INPUT, INPUT_SETTINGS, &plain);
    if (plain.match) {
        builder_report(config, SEVERITY_FAULT, section_entry(all, "match")->origin,
                       "[input] is for every device; with match, name it, as in [input panel]");
        plain = (struct input_config){0};
        apply_defaults(&assembly->applier, INPUT_SETTINGS, &plain);
    }
    plain.origin = all ? all->origin : config_origin(config);
    g_ptr_array_add(config->inputs, builder_keep_copy(config, &plain, sizeof plain));
    for (guint i = 0; i < assembly->sections->len; i++) {
        struct section *section = assembly->sections->pdata[i];
        if (section->kind != SECTION_INPUT || !section->name)
            continue;
        struct input_config *input = builder_keep_copy(config, &plain, sizeof plain);
        input->label = keep_name(config, section);
        input->origin = section->origin;
        apply_section(assembly, section, INPUT_SETTINGS, input);
        if (input->match)
            g_ptr_array_add(config->inputs, input);
        else if (!section_entry(section, "match"))
            builder_report(config, SEVERITY_FAULT, section->origin,
                           "[input %s] needs a line like match = *Touch*; `vitrine devices` lists "
                           "the names",
                           section->name);
    }
}

static void read_schedule(struct assembly *assembly)
{
    struct schedule_config *schedule = &assembly->config->schedule;
    const struct section *section =
        apply_unnamed(assembly, SECTION_SCHEDULE, SCHEDULE_SETTINGS, schedule);
    if (section && section->invalid)
        schedule->timetable = (struct timetable){0};
    assembly->zone_unknown = section && section_entry(section, "timezone") && !schedule->zone;
}

/* The sections that are cards: none at all past the limit. */
static GPtrArray *list_cards(struct config *config, const GPtrArray *sections)
{
    GPtrArray *cards = g_ptr_array_new();
    for (guint i = 0; i < sections->len; i++) {
        struct section *section = sections->pdata[i];
        if (section->kind != SECTION_CARD || !section->name)
            continue;
        if (cards->len == CONFIG_MAX_CARDS) {
            builder_report(config, SEVERITY_FAULT, section->origin,
                           "more cards than the limit of 1,000; one card can show a whole folder");
            g_ptr_array_set_size(cards, 0);
            break;
        }
        g_ptr_array_add(cards, section);
    }
    return cards;
}

void assemble(struct config *config, const char *text, size_t length)
{
    g_autoptr(GPtrArray) sections = document_read(config, config->path, text, length);
    g_autoptr(GPtrArray) cards = list_cards(config, sections);
    g_autoptr(GPtrArray) built_in = NULL;
    bool borrows_cards = cards->len == 0 && !config_has_faults(config);
    if (borrows_cards) {
        built_in =
            document_read(config, NULL, config_default_text(), strlen(config_default_text()));
        g_ptr_array_unref(cards);
        cards = list_cards(config, built_in);
    }

    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cards->len; i++) {
        struct section *card = cards->pdata[i];
        g_hash_table_insert(names, unicode_fold(card->name), keep_name(config, card));
    }

    struct assembly assembly = {{config, names}, config, sections, false};
    read_displays(&assembly);
    read_inputs(&assembly);
    apply_unnamed(&assembly, SECTION_PLAYLIST, PLAYLIST_SETTINGS, &config->playlist);
    read_schedule(&assembly);
    apply_unnamed(&assembly, SECTION_KIOSK, KIOSK_SETTINGS, &config->kiosk);
    /* A file with faults and no cards may have had its cards swallowed by a fault, such as a
     * mistyped header. Its owner would not want the demo in the window. */
    if (borrows_cards && config_has_faults(config))
        return;
    config->demo = borrows_cards;
    cards_read(&assembly.applier, find_unnamed(sections, SECTION_CARD), cards,
               assembly.zone_unknown);
}
