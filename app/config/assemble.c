#include "app/config/assemble.h"

#include "app/config/apply_settings.h"
#include "app/config/builder.h"
#include "app/config/cards.h"
#include "app/config/declared_values.h"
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

static struct section *apply_unnamed(struct assembly *assembly, enum section_kind kind,
                                     const struct setting *settings, void *fields)
{
    apply_defaults(&assembly->applier, settings, fields);
    struct section *section = document_unnamed(assembly->sections, kind);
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
        builder_report(config, SEVERITY_ERROR, section_entry(all, "match")->origin,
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
            builder_report(config, SEVERITY_ERROR, section->origin,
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
            builder_report(config, SEVERITY_ERROR, section->origin,
                           "more cards than the limit of 1,000; one card can show a whole folder");
            g_ptr_array_set_size(cards, 0);
            break;
        }
        g_ptr_array_add(cards, section);
    }
    return cards;
}

static GPtrArray *read_built_in(struct config *config, const char *text)
{
    return document_read(config, NULL, text, strlen(text));
}

/* As struct applier has them. Unref it. */
static GHashTable *index_names(struct config *config, const GPtrArray *cards)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cards->len; i++) {
        struct section *card = cards->pdata[i];
        g_hash_table_insert(names, unicode_fold(card->name), keep_name(config, card));
    }
    return names;
}

/* All that a stick may have of its own, but for its cards. */
static void read_show(struct assembly *assembly)
{
    struct config *config = assembly->config;
    apply_unnamed(assembly, SECTION_PLAYLIST, PLAYLIST_SETTINGS, &config->playlist);
    apply_unnamed(assembly, SECTION_KIOSK, KIOSK_SETTINGS, &config->kiosk);
    declared_values_read(config, document_unnamed(assembly->sections, SECTION_VALUES));
    cards_read_defaults(&assembly->applier, document_unnamed(assembly->sections, SECTION_CARD));
}

void assemble(struct config *config, GPtrArray *sections)
{
    g_autoptr(GPtrArray) cards = list_cards(config, sections), built_in = NULL;
    bool borrows_cards = cards->len == 0 && !config_has_errors(config);
    if (borrows_cards) {
        built_in = read_built_in(config, config_default_text());
        g_ptr_array_unref(cards);
        cards = list_cards(config, built_in);
    }
    g_autoptr(GHashTable) names = index_names(config, cards);
    struct assembly assembly = {{config, names}, config, sections, false};
    read_displays(&assembly);
    read_inputs(&assembly);
    read_schedule(&assembly);
    const struct section *usb = apply_unnamed(&assembly, SECTION_USB, USB_SETTINGS, &config->usb);
    /* A mistyped label must not let every stick in. */
    config->usb.play &= usb && !usb->invalid;
    read_show(&assembly);
    /* A file with errors and no cards may have had its cards swallowed by an error, such as a
     * mistyped header. Its owner would not want the demo in the window. */
    if (borrows_cards && config_has_errors(config))
        return;
    config->demo = borrows_cards;
    cards_read(&assembly.applier, cards, assembly.zone_unknown);
}

/* A sign's whole folder may have been copied to the stick, so the rest of these is no error. */
static void keep_own_machine(struct assembly *assembly, const struct config *own)
{
    struct config *config = assembly->config;
    struct display_config wished = {0};
    struct section *display = document_unnamed(assembly->sections, SECTION_DISPLAY);
    const struct setting *cards = DISPLAY_SETTINGS;
    while (!g_str_equal(cards->key, "cards"))
        cards++;
    if (display)
        apply_entries(&assembly->applier, display, (const struct setting[]){*cards, {0}}, &wished);
    for (guint i = 0; i < own->displays->len; i++) {
        struct display_config *copy =
            builder_keep_copy(config, own->displays->pdata[i], sizeof *copy);
        copy->cards = wished.cards;
        g_ptr_array_add(config->displays, copy);
    }
    g_ptr_array_extend(config->inputs, own->inputs, NULL, NULL);
    config->schedule = own->schedule;
    config->usb = own->usb;
    for (guint i = 0; i < assembly->sections->len; i++) {
        const struct section *section = assembly->sections->pdata[i];
        enum section_kind kind = section->kind;
        bool of_machine = kind == SECTION_DISPLAY || kind == SECTION_INPUT ||
                          kind == SECTION_SCHEDULE || kind == SECTION_USB;
        if (of_machine &&
            section->entries->len > (section == display && section_entry(section, "cards")))
            builder_report(config, SEVERITY_WARNING, section->origin, "a stick can't change [%s]%s",
                           SECTION_WORDS[kind], section == display ? ", but for its cards" : "");
    }
}

void assemble_stick(struct config *config, const struct config *own, GPtrArray *sections)
{
    g_autoptr(GPtrArray) cards = list_cards(config, sections), built_in = NULL;
    if (cards->len == 0) {
        g_autofree char *text = g_strdup_printf("[card " CONFIG_STICK_CARD
                                                "]\npicture = %s\nsubfolders = yes\nenabled = yes",
                                                config->stick);
        built_in = read_built_in(config, text);
        g_ptr_array_extend(cards, built_in, NULL, NULL);
    }
    g_autoptr(GHashTable) names = index_names(config, cards);
    struct assembly assembly = {{config, names}, config, sections, false};
    keep_own_machine(&assembly, own);
    read_show(&assembly);
    if (!config->path) {
        config->playlist = own->playlist;
        config->card_defaults = own->card_defaults;
        config->kiosk.swipe = config_takes_swipes(own) ? SWIPE_YES : SWIPE_NO;
        config->kiosk.idle_seconds = own->kiosk.idle_seconds;
    }
    config->demo = built_in != NULL;
    cards_read(&assembly.applier, cards, false);
}
