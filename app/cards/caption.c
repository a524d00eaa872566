#include "app/cards/caption.h"

#include "base/regex.h"
#include "base/unicode.h"
#include "effects/text/text.h"
#include "files/names.h"

#define REPLACE(text, pattern, replacement)                                                        \
    g_regex_replace_literal(STATIC_REGEX(pattern, 0), text, -1, 0, replacement, 0, NULL)

static char *words_of_name(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    name[strlen(name) - strlen(name_extension(name) ?: "")] = '\0';
    /* A number is a place in the order only if a separator follows it: "1970s" is a word. */
    return REPLACE(name, "^\\d+([-_.]\\d+)*([-_.)\\s]+|$)|[_\\n\\r]+", " ");
}

static char *words_of_file(const struct child *reader, guint index, GError **error)
{
    GVariant *bytes = child_reply(reader, index, "ay", error);
    size_t length = 0;
    const char *text = bytes ? g_variant_get_fixed_array(bytes, &length, 1) : NULL;
    if (length > 0 && !g_utf8_validate_len(text, length, NULL)) {
        g_set_error_literal(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                            "it isn't UTF-8; save it with the encoding UTF-8");
        return NULL;
    }
    return g_strndup(text, length);
}

static char *tidy(const char *typed)
{
    g_autofree char *lines = REPLACE(typed, "\\r\\n?", "\n");
    g_autofree char *plain = REPLACE(lines, "[^\\P{Cc}\\n]", " ");
    g_autofree char *trimmed = unicode_trim(plain, strlen(plain));
    return unicode_tidy(trimmed);
}

static bool can_be_shown(const char *words, PangoContext *fonts, GError **error)
{
    if (g_utf8_strlen(words, -1) > CONFIG_MAX_TEXT_CHARACTERS) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            "it is longer than the limit of 2,000 characters");
        return false;
    }
    return text_has_glyphs(fonts, words, error);
}

/* The words of one picture, whose text file is that of the reader's replies. */
static struct caption make(const char *path, const struct child *reader, guint index,
                           PangoContext *fonts, GError **error)
{
    g_autofree char *typed = *error            ? NULL
                             : reader->replies ? words_of_file(reader, index, error)
                                               : words_of_name(path);
    g_autofree char *words = tidy(typed ?: "");
    if (!*words || !can_be_shown(words, fonts, error)) {
        g_autofree char *name = unicode_printable(path);
        g_prefix_error(error, "leaving out the caption of %s: ", name);
        return (struct caption){0};
    }
    size_t first_line = strcspn(words, "\n");
    const char *rest = unicode_skip_space(words + first_line);
    return (struct caption){unicode_trim(words, first_line), *rest ? g_strdup(rest) : NULL};
}

void captions_find(struct files *files, const struct card_config *card, const struct file *pictures,
                   guint count, const struct memory_file *font, GCancellable *cancellable,
                   struct caption *captions, GError **errors)
{
    if (card->captions == CAPTIONS_NO)
        return;
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(list, name_without_page(pictures[i].path, &(int){0}));
    g_ptr_array_add(list, NULL);
    char **paths = (char **)list->pdata;
    struct child reader = {0};
    if (card->captions == CAPTIONS_FILES &&
        !files_read_captions(files, paths, &reader, cancellable, errors))
        count = 1;
    g_autoptr(Fonts) fonts = fonts_open(font ? font->path : card->words.font, card->words.language);
    for (guint i = 0; i < count; i++)
        captions[i] = make(paths[i], &reader, i, fonts, &errors[i]);
    g_clear_pointer(&reader.replies, g_ptr_array_unref);
}

void caption_finish(struct caption *caption)
{
    g_clear_pointer(&caption->text, g_free);
    g_clear_pointer(&caption->detail, g_free);
}
