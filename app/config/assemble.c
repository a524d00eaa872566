#include "app/config/assemble.h"

#include "app/config/apply_settings.h"
#include "app/config/builder.h"
#include "app/config/sections.h"
#include "app/config/values/section_types.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "files/sandbox.h"

struct assembly {
    struct applier applier;
    struct config *config;
    GPtrArray *sections;
    double check_seconds;
    gint64 first_checked; /* monotonic; 0 until then */
    bool zone_unknown;
};

static void *keep_copy(struct config *config, const void *fields, size_t size)
{
    return builder_keep(config, g_memdup2(fields, size), g_free);
}

static char *keep_name(struct config *config, const struct section *section)
{
    return builder_keep(config, g_strdup(section->name), g_free);
}

static void apply_section(struct assembly *assembly, struct section *section,
                          const struct setting *settings, void *fields)
{
    apply_entries(&assembly->applier, section, settings, fields);
    refuse_unknown_keys(&assembly->applier, section, settings, NULL);
}

/* Returns the section of this kind that has no name, or NULL if the file has none. */
static struct section *apply_unnamed(struct assembly *assembly, enum section_kind kind,
                                     const struct setting *settings, void *fields)
{
    apply_defaults(&assembly->applier, settings, fields);
    for (guint i = 0; i < assembly->sections->len; i++) {
        struct section *section = assembly->sections->pdata[i];
        if (section->kind == kind && !section->name) {
            apply_section(assembly, section, settings, fields);
            return section;
        }
    }
    return NULL;
}

static void read_displays(struct assembly *assembly)
{
    struct config *config = assembly->config;
    struct display_config plain = {0};
    apply_unnamed(assembly, SECTION_DISPLAY, DISPLAY_SETTINGS, &plain);
    g_ptr_array_add(config->displays, keep_copy(config, &plain, sizeof plain));
    for (guint i = 0; i < assembly->sections->len; i++) {
        struct section *section = assembly->sections->pdata[i];
        if (section->kind != SECTION_DISPLAY || !section->name)
            continue;
        struct display_config *display = keep_copy(config, &plain, sizeof plain);
        display->name = keep_name(config, section);
        display->line = section->line;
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
        builder_report(config, SEVERITY_FAULT, section_entry(all, "match")->line,
                       "[input] is for every device; with match, name it, as in [input panel]");
        plain = (struct input_config){0};
        apply_defaults(&assembly->applier, INPUT_SETTINGS, &plain);
    }
    plain.line = all ? all->line : 0;
    g_ptr_array_add(config->inputs, keep_copy(config, &plain, sizeof plain));
    for (guint i = 0; i < assembly->sections->len; i++) {
        struct section *section = assembly->sections->pdata[i];
        if (section->kind != SECTION_INPUT || !section->name)
            continue;
        struct input_config *input = keep_copy(config, &plain, sizeof plain);
        input->label = keep_name(config, section);
        input->line = section->line;
        apply_section(assembly, section, INPUT_SETTINGS, input);
        if (input->match)
            g_ptr_array_add(config->inputs, input);
        else if (!section_entry(section, "match"))
            builder_report(config, SEVERITY_FAULT, section->line,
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

/* Takes an effect's findings to the lines of its card. */
struct card_findings {
    struct findings findings;
    struct config *config;
    struct section *section;
};

static void add_card_finding(struct findings *findings, enum severity severity, const char *key,
                             const char *cause)
{
    struct card_findings *card = (struct card_findings *)findings;
    const struct entry *entry = key ? section_entry(card->section, key) : NULL;
    builder_report(card->config, severity, entry ? entry->line : card->section->line, "%s", cause);
    card->section->invalid |= severity == SEVERITY_FAULT;
}

/* NULL if it is there. */
static char *explain_absence(const char *path)
{
    enum { MOST_COMPARED = 200 };
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *neighbour;
    for (int i = 0; listing && i < MOST_COMPARED && (neighbour = g_dir_read_name(listing)); i++)
        if (g_utf8_validate(neighbour, -1, NULL))
            g_strv_builder_add(builder, neighbour);
    g_auto(GStrv) neighbours = g_strv_builder_end(builder);
    const char *near =
        g_utf8_validate(name, -1, NULL) ? suggest_nearest(name, (const char **)neighbours) : NULL;
    if (!near || strpbrk(name, "*,"))
        return g_strdup(
            "No such file or directory; name one file or one folder, from where the config is");
    g_autofree char *cited = quote_text(near);
    return g_strdup_printf("No such file or directory; did you mean %s?", cited);
}

/* Whether the files from `first` on are in reach. An effect could only say that they are not. */
static bool reach_files(struct config *config, guint first)
{
    bool reached = true;
    for (guint i = first; i < config->files->len; i++) {
        const struct config_file *file = config->files->pdata[i];
        g_autofree char *hindrance =
            sandbox_explain_failure(file->path) ?: explain_absence(file->path);
        if (hindrance)
            builder_report(config, SEVERITY_FAULT, file->line, "can't read %s: %s", file->path,
                           hindrance);
        reached &= !hindrance;
    }
    return reached;
}

/* The first card's time doesn't count: it starts libraries that its first frame needs anyway. */
static bool has_time_to_check(const struct assembly *assembly)
{
    gint64 spent = assembly->first_checked ? g_get_monotonic_time() - assembly->first_checked : 0;
    return spent < assembly->check_seconds * G_USEC_PER_SEC;
}

static void check_card(struct config *config, struct section *section,
                       const struct card_config *card, guint first_file)
{
    struct card_findings findings = {{add_card_finding}, config, section};
    if (!reach_files(config, first_file))
        section->invalid = true;
    else if (card->effect->check)
        card->effect->check(card->settings, &findings.findings);
}

static bool read_common_settings(struct assembly *assembly, struct section *section,
                                 struct card_config *card)
{
    apply_entries(&assembly->applier, section, CARD_SETTINGS, card);
    const struct timetable *timetable = &card->timetable;
    if (timetable->until && timetable->until < timetable->from) {
        builder_report(assembly->config, SEVERITY_FAULT, section_entry(section, "until")->line,
                       "until is earlier than from");
        section->invalid = true;
    }
    if (!section_entry(section, "effect")) {
        g_auto(GStrv) names = effect_names();
        g_autofree char *list = list_words((const char **)names, "or");
        builder_report(assembly->config, SEVERITY_FAULT, section->line,
                       "[card %s] needs a line effect = %s", section->name, list);
    }
    return card->effect != NULL;
}

static void read_card(struct assembly *assembly, struct section *section)
{
    struct config *config = assembly->config;
    struct card_config card = {.line = section->line, .seconds = config->playlist.seconds};
    if (!read_common_settings(assembly, section, &card))
        return;
    const struct effect *effect = card.effect;
    guint first_file = config->files->len;
    card.name = keep_name(config, section);
    card.settings = builder_keep(config, g_malloc0(effect->settings_size), g_free);
    apply_defaults(&assembly->applier, effect->settings, card.settings);
    apply_entries(&assembly->applier, section, effect->settings, card.settings);
    refuse_unknown_keys(&assembly->applier, section, CARD_SETTINGS, effect->settings);
    if (has_time_to_check(assembly))
        check_card(config, section, &card, first_file);
    else
        config->partly_checked = true;
    assembly->first_checked = assembly->first_checked ?: g_get_monotonic_time();
    bool at_unknown_times = assembly->zone_unknown && !timetable_is_always(&card.timetable);
    if (!section->invalid && !at_unknown_times)
        g_ptr_array_add(config->cards, keep_copy(config, &card, sizeof card));
}

/* The sections that are cards: none at all past the limit. */
static GPtrArray *list_cards(struct config *config, const GPtrArray *sections)
{
    GPtrArray *cards = g_ptr_array_new();
    for (guint i = 0; i < sections->len; i++) {
        struct section *section = sections->pdata[i];
        if (section->kind != SECTION_CARD)
            continue;
        if (cards->len == CONFIG_MAX_CARDS) {
            builder_report(config, SEVERITY_FAULT, section->line,
                           "more cards than the limit of 1,000; one card can show a whole folder");
            g_ptr_array_set_size(cards, 0);
            break;
        }
        g_ptr_array_add(cards, section);
    }
    return cards;
}

void assemble(struct config *config, const char *text, size_t length, double check_seconds)
{
    g_autoptr(GPtrArray) sections = document_read(config, text, length);
    g_autoptr(GPtrArray) cards = list_cards(config, sections);
    g_autoptr(GPtrArray) built_in = NULL;
    bool borrows_cards = cards->len == 0 && !config_has_faults(config);
    if (borrows_cards) {
        built_in = document_read(config, config_default_text(), strlen(config_default_text()));
        g_ptr_array_unref(cards);
        cards = list_cards(config, built_in);
    }

    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cards->len; i++) {
        struct section *card = cards->pdata[i];
        g_hash_table_insert(names, unicode_fold(card->name), keep_name(config, card));
        if (borrows_cards)
            card->line = 0;
    }

    struct assembly assembly = {{config, names}, config, sections, .check_seconds = check_seconds};
    read_displays(&assembly);
    read_inputs(&assembly);
    apply_unnamed(&assembly, SECTION_PLAYLIST, PLAYLIST_SETTINGS, &config->playlist);
    read_schedule(&assembly);
    /* The owner's cards may be hidden in the fault, and ours are not what they want shown. */
    if (borrows_cards && config_has_faults(config))
        return;
    for (guint i = 0; i < cards->len; i++)
        read_card(&assembly, cards->pdata[i]);
}
