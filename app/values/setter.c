#include "app/values/setter.h"

#include "app/config/declared_values.h"
#include "app/config/template.h"
#include "base/job.h"
#include "base/suggest.h"
#include "effects/text/fonts.h"
#include "effects/text/text.h"

struct change {
    char *name, *text;
    void (*done)(const char *failure, void *data);
    void *data;
};

struct setter {
    struct values *values;
    const struct loaded *loaded;
    GQueue changes; /* the first is being tried */
    struct job *trial;
};

struct trial {
    struct config *configs[2]; /* the sign's own and the playing one, which may be a stick's */
    struct files *files;
    GHashTable *set;
    char *name;
    GError *error;
};

static bool uses_value(const struct trial *trial, const struct config *config,
                       const struct card_config *card)
{
    struct expansion expansion = {.config = config, .sought = trial->name};
    template_card_fits(card, &expansion, NULL);
    return expansion.found;
}

/* Where the installed fonts lack a character, a card's own font file may have it. */
static bool has_own_glyphs(const struct trial *trial, const struct card_config *card,
                           const char *text, GCancellable *cancellable)
{
    struct memory_file *font =
        card->font_file ? files_read(trial->files, card->font_file, cancellable, NULL) : NULL;
    PangoContext *fonts = font ? fonts_open(font->path, card->words.language) : NULL;
    bool has = fonts && text_has_glyphs(fonts, text, NULL);
    g_clear_pointer(&fonts, fonts_close);
    memory_file_unref(font);
    return has;
}

static void try_on_cards(struct trial *trial, const struct config *config,
                         GCancellable *cancellable)
{
    const char *text = g_hash_table_lookup(trial->set, trial->name) ?: "";
    g_autoptr(Fonts) installed = fonts_open(NULL, NULL);
    g_autoptr(GError) lacking = NULL;
    text_has_glyphs(installed, text, &lacking);
    int users = 0, able = 0;
    for (guint i = 0; i < config->cards->len && !trial->error; i++) {
        const struct card_config *card = config->cards->pdata[i];
        if (!card->has_placeholders || !uses_value(trial, config, card))
            continue;
        const struct live_values live = {trial->set, .date = NAN, .date_sure = true};
        template_card_fits(card, &(struct expansion){.config = config, .live = &live},
                           &trial->error);
        able += lacking && able == users && has_own_glyphs(trial, card, text, cancellable);
        users++;
    }
    if (lacking && !trial->error && able < MAX(users, 1))
        trial->error = g_steal_pointer(&lacking);
}

static void run_trial(void *data, GCancellable *cancellable)
{
    struct trial *trial = data;
    for (int i = 0; i < 1 + (trial->configs[0] != trial->configs[1]) && !trial->error; i++)
        if (g_hash_table_contains(trial->configs[i]->values, trial->name))
            try_on_cards(trial, trial->configs[i], cancellable);
}

static void trial_destroy(void *data)
{
    struct trial *trial = data;
    g_clear_error(&trial->error);
    g_free(trial->name);
    g_hash_table_unref(trial->set);
    files_unref(trial->files);
    config_unref(trial->configs[0]);
    config_unref(trial->configs[1]);
    g_free(trial);
}

static void end_first(struct setter *setter, const char *failure)
{
    struct change *change = g_queue_pop_head(&setter->changes);
    if (!failure)
        values_set(setter->values, change->name, change->text);
    change->done(failure, change->data);
    g_free(change->name);
    g_free(change->text);
    g_free(change);
}

static void try_next(struct setter *setter);

static void on_tried(void *data)
{
    struct setter *setter = data;
    const GError *error = ((struct trial *)job_result(setter->trial))->error;
    end_first(setter, error ? error->message : NULL);
    g_clear_pointer(&setter->trial, job_destroy);
    try_next(setter);
}

static void refuse_name(struct setter *setter, const char *name)
{
    g_autofree const char **names = declared_values_names(setter->loaded->playing);
    g_autofree char *unknown = suggest_for_unknown("value", name, names);
    g_autofree char *cause =
        g_strconcat(unknown, *names ? NULL : "; declare it under [values] in the config", NULL);
    end_first(setter, cause);
}

static void try_next(struct setter *setter)
{
    static const struct job_type TYPE = {run_trial, trial_destroy};
    const struct loaded *loaded = setter->loaded;
    for (const struct change *change;
         !setter->trial && (change = g_queue_peek_head(&setter->changes));) {
        /* The sign's own values go on being set behind a stick's show. */
        if (!g_hash_table_contains(loaded->playing->values, change->name) &&
            !g_hash_table_contains(loaded->own->values, change->name)) {
            refuse_name(setter, change->name);
            continue;
        }
        struct trial trial = {{config_ref(loaded->own), config_ref(loaded->playing)},
                              files_ref(loaded->files),
                              values_with(setter->values->set, change->name, change->text),
                              .name = g_strdup(change->name)};
        setter->trial = job_start(&TYPE, g_memdup2(&trial, sizeof trial), on_tried, setter);
    }
}

void setter_request(struct setter *setter, const char *name, const char *text,
                    void (*done)(const char *failure, void *data), void *data)
{
    const struct change change = {template_name(name) ?: g_strdup(name), g_strdup(text), done,
                                  data};
    g_queue_push_tail(&setter->changes, g_memdup2(&change, sizeof change));
    try_next(setter);
}

struct setter *setter_create(struct values *values, const struct loaded *loaded)
{
    struct setter *setter = g_new(struct setter, 1);
    *setter = (struct setter){values, loaded, .changes = G_QUEUE_INIT};
    return setter;
}

void setter_destroy(struct setter *setter)
{
    job_destroy(setter->trial);
    while (setter->changes.length > 0)
        end_first(setter, "the sign is stopping");
    g_free(setter);
}
