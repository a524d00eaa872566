#include "app/config/document.h"

#include <string.h>

#include "app/config/builder.h"
#include "base/keyword.h"
#include "base/suggest.h"
#include "base/unicode.h"

#define WIDE_EQUALS "＝"
#define SAVE_AS_UTF8 "save it with the encoding UTF-8"

const char *const SECTION_WORDS[] = {"display", "input", "playlist", "schedule", "kiosk",
                                     "values",  "usb",   "card",     NULL};

struct reader {
    struct config *config;
    const char *at, *end;
    struct origin origin;
    char *text; /* of that line */
    GPtrArray *sections;
    GHashTable *by_title;
    struct section *section; /* NULL before the first, and after a header that can't be read */
    bool seen_header;
};

static void entry_finish(void *data)
{
    struct entry *entry = data;
    g_free(entry->key);
    g_free(entry->raw);
}

static void section_destroy(void *data)
{
    struct section *section = data;
    g_array_unref(section->entries);
    g_free(section->name);
    g_free(section);
}

static void report(struct reader *reader, const char *cause)
{
    builder_report(reader->config, SEVERITY_ERROR, reader->origin, "%s", cause);
}

/* Equal for two headers of one section. Free it. */
static char *title_of(enum section_kind kind, const char *name)
{
    g_autofree char *folded = unicode_fold(name ?: "");
    return g_strconcat(SECTION_WORDS[kind], " ", folded, NULL);
}

static struct section *open_section(struct reader *reader, enum section_kind kind, const char *name)
{
    g_autofree char *folded = unicode_fold(name), *title = title_of(kind, name);
    struct section *section = g_hash_table_lookup(reader->by_title, title);
    if (section && kind == SECTION_CARD && *folded) {
        builder_report(reader->config, SEVERITY_ERROR, reader->origin,
                       "[card %s] is given twice, first on line %d; give each card its own name",
                       name, section->origin.line);
        section->invalid = true;
    } else if (section) {
        return section;
    }
    struct section *opened = g_new(struct section, 1);
    *opened = (struct section){kind, *folded ? g_strdup(name) : NULL, reader->origin,
                               g_array_new(FALSE, FALSE, sizeof(struct entry)), section != NULL};
    g_array_set_clear_func(opened->entries, entry_finish);
    g_ptr_array_add(reader->sections, opened);
    if (!section)
        g_hash_table_insert(reader->by_title, g_steal_pointer(&title), opened);
    return opened;
}

/* Why a section of this kind can't have this name, or NULL. */
static const char *judge_name(enum section_kind kind, const char *name)
{
    g_autofree char *folded = unicode_fold(name);
    if (strlen(name) > CONFIG_MAX_NAME_BYTES)
        return "a section's name may have at most 40 bytes";
    if (kind != SECTION_DISPLAY && kind != SECTION_INPUT && kind != SECTION_CARD && *folded)
        return "only [card], [display] and [input] take a name";
    return unicode_has_control(name) ? "a section's name can't hold a control character" : NULL;
}

/* `title` is what stands between the brackets. */
static struct section *read_title(struct reader *reader, const char *title)
{
    const char *word_end = title;
    while (*word_end && unicode_skip_space(word_end) == word_end)
        word_end = g_utf8_next_char(word_end);
    size_t word_length = word_end - title;
    g_autofree char *word = g_strndup(title, word_length);
    int kind = keyword_find(word, SECTION_WORDS);
    if (kind < 0) {
        g_autofree char *unknown = suggest_for_unknown("section", word, SECTION_WORDS);
        g_autofree char *as_card = g_strdup_printf("%s; a card is written [card NAME]", unknown);
        report(reader, suggest_nearest(word, SECTION_WORDS) ? unknown : as_card);
        return NULL;
    }
    g_autofree char *name = unicode_trim(title + word_length, strlen(title + word_length));
    const char *objection = judge_name(kind, name);
    if (objection) {
        report(reader, objection);
        return NULL;
    }
    return open_section(reader, kind, name);
}

static void read_header(struct reader *reader, const char *line)
{
    reader->seen_header = true;
    reader->section = NULL;
    g_autofree char *tidy = unicode_tidy(line);
    const char *close = strchr(tidy, ']');
    if (!close) {
        report(reader, "this section's header has no closing ]");
        return;
    }
    g_autofree char *title = unicode_trim(tidy + 1, close - tidy - 1);
    reader->section = read_title(reader, title);
    g_autofree char *rest = unicode_fold(close + 1);
    if (*rest && *rest != ';' && *rest != '#') {
        report(reader, "only a comment may follow a section's header; start a new line");
        if (reader->section)
            reader->section->invalid = true;
    }
}

/* Reads the next line. One that is too long or not UTF-8 is an error, and is cut or repaired. */
static bool advance(struct reader *reader)
{
    const char *start = reader->at;
    while (reader->at < reader->end && *reader->at != '\n' && *reader->at != '\r')
        reader->at++;
    size_t length = reader->at - start;
    reader->at += reader->at < reader->end && *reader->at == '\r';
    reader->at += reader->at < reader->end && *reader->at == '\n';
    reader->origin.line++;

    const char *valid_end;
    bool valid = g_utf8_validate_len(start, MIN(length, CONFIG_MAX_LINE_BYTES), &valid_end);
    if (length > CONFIG_MAX_LINE_BYTES)
        report(reader, "this line is longer than the limit of 16 KiB");
    else if (!valid)
        report(reader, "the file isn't UTF-8; " SAVE_AS_UTF8);
    g_free(reader->text);
    reader->text = g_utf8_make_valid(start, MIN(length, CONFIG_MAX_LINE_BYTES));
    return valid && length <= CONFIG_MAX_LINE_BYTES;
}

/* The first `=` or `:`, or NULL. A Japanese or Chinese keyboard types a wide `=`. */
static const char *find_separator(const char *line)
{
    const char *plain = strpbrk(line, "=:"), *wide = strstr(line, WIDE_EQUALS);
    return wide && (!plain || wide < plain) ? wide : plain;
}

static void read_entry(struct reader *reader, const char *line)
{
    const char *separator = find_separator(line);
    g_autofree char *typed = g_strndup(line, separator ? (size_t)(separator - line) : strlen(line));
    g_autofree char *key = unicode_fold(typed);
    /* In "on mon 9:00", which lacks its `=`, the colon belongs to the time. */
    bool has_key =
        separator && *key && (*separator != ':' || !strchr(key, ' ') || strchr(line, '='));
    if (!has_key && (*key || separator)) {
        g_autofree char *cited = quote_text(line);
        builder_report(reader->config, SEVERITY_ERROR, reader->origin,
                       "%s is not a \"key = value\", a [section] or a ; comment", cited);
        if (reader->section)
            reader->section->invalid = true;
    } else if (has_key && reader->section) {
        GString *spelled = g_string_new(key);
        if (reader->section->kind == SECTION_CARD)
            g_string_replace(spelled, "colour", "color", 0);
        struct entry entry = {g_string_free(spelled, false),
                              g_strstrip(g_strdup(g_utf8_next_char(separator))), reader->origin};
        g_array_append_val(reader->section->entries, entry);
    } else if (has_key && !reader->seen_header) {
        report(reader, "a setting needs a section above it, such as [display] or [card NAME]");
    }
}

static void read_line(struct reader *reader)
{
    bool valid = advance(reader);
    const char *line = unicode_skip_space(reader->text);
    if (*line == ';' || *line == '#')
        return;
    if (*line == '[')
        read_header(reader, line);
    else
        read_entry(reader, line);
    if (!valid && reader->section)
        reader->section->invalid = true;
}

/* Why none of it can be read, or NULL. */
static const char *judge_file(const char *text, size_t length)
{
    if (length >= 5 && (memcmp(text, "{\\rtf", 5) == 0 || memcmp(text, "PK\3\4", 4) == 0))
        return "the file is rich text; save it as plain text (in TextEdit, Format > Make Plain "
               "Text; on Windows, use Notepad)";
    return memchr(text, '\0', length)
               ? "the file isn't UTF-8 text (UTF-16, or \"Unicode\", won't do); " SAVE_AS_UTF8
               : NULL;
}

GPtrArray *document_read(struct config *config, const char *file, const char *text, size_t length)
{
    GPtrArray *sections = g_ptr_array_new_with_free_func(section_destroy);
    const char *objection = judge_file(text, length);
    if (objection) {
        builder_report(config, SEVERITY_ERROR, ((struct origin){file, 1}), "%s", objection);
        return sections;
    }
    g_autoptr(GHashTable) by_title = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct reader reader = {.config = config,
                            .at = text,
                            .end = text + length,
                            .origin.file = file,
                            .sections = sections,
                            .by_title = by_title};
    while (reader.at < reader.end)
        read_line(&reader);
    g_free(reader.text);
    return sections;
}

static void overlay_section(struct section *section, struct section *over)
{
    g_autoptr(GHashTable) replaced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < over->entries->len; i++)
        g_hash_table_add(replaced,
                         keyword_spelling(g_array_index(over->entries, struct entry, i).key));
    for (guint i = 0; i < section->entries->len; i++) {
        struct entry *entry = &g_array_index(section->entries, struct entry, i);
        g_autofree char *key = keyword_spelling(entry->key);
        if (g_hash_table_contains(replaced, key))
            continue;
        g_array_append_vals(over->entries, entry, 1);
        *entry = (struct entry){0};
    }
    g_array_unref(section->entries);
    section->entries = g_array_ref(over->entries);
    section->invalid |= over->invalid;
}

void document_overlay(GPtrArray *sections, GPtrArray *over)
{
    g_autoptr(GHashTable) by_title = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < sections->len; i++) {
        struct section *section = sections->pdata[i];
        g_hash_table_insert(by_title, title_of(section->kind, section->name), section);
    }
    for (guint i = 0; i < over->len; i++) {
        struct section *section = over->pdata[i];
        g_autofree char *title = title_of(section->kind, section->name);
        struct section *under = g_hash_table_lookup(by_title, title);
        if (under) {
            overlay_section(under, section);
            section_destroy(section);
        } else {
            g_ptr_array_add(sections, section);
        }
    }
    g_ptr_array_set_free_func(over, NULL);
    g_ptr_array_unref(over);
}

struct section *document_unnamed(const GPtrArray *sections, enum section_kind kind)
{
    for (guint i = 0; i < sections->len; i++) {
        struct section *section = sections->pdata[i];
        if (section->kind == kind && !section->name)
            return section;
    }
    return NULL;
}

const struct entry *section_entry(const struct section *section, const char *key)
{
    for (guint i = 0; i < section->entries->len; i++) {
        const struct entry *entry = &g_array_index(section->entries, struct entry, i);
        if (keyword_is(entry->key, key))
            return entry;
    }
    return NULL;
}
