#include "base/suggest.h"

#include "base/keyword.h"
#include "base/unicode.h"

enum { CITED_CHARACTERS = 60, COMPARED_BYTES = 48, LISTED_WORDS = 24 };

char *quote_text(const char *text)
{
    bool cut = g_utf8_strlen(text, -1) > CITED_CHARACTERS;
    int bytes = cut ? g_utf8_offset_to_pointer(text, CITED_CHARACTERS) - text : (int)strlen(text);
    return g_strdelimit(g_strdup_printf("\"%.*s%s\"", bytes, text, cut ? "..." : ""), "\t", ' ');
}

int compare_words(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

char *list_words(const char *const *words, const char *conjunction)
{
    GString *list = g_string_new(words[0]);
    for (int i = 1; words[0] && words[i]; i++) {
        if (i == LISTED_WORDS) {
            g_string_append(list, ", ...");
            break;
        }
        if (words[i + 1])
            g_string_append_printf(list, ", %s", words[i]);
        else
            g_string_append_printf(list, " %s %s", conjunction, words[i]);
    }
    return g_string_free(list, FALSE);
}

/* Between the words' beginnings: each letter added, dropped, changed or swapped counts 1. */
static int edit_distance(const char *a, const char *b)
{
    int a_length = strnlen(a, COMPARED_BYTES), b_length = strnlen(b, COMPARED_BYTES);
    int slips[COMPARED_BYTES + 1][COMPARED_BYTES + 1];
    int last = 0;
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            last = i + j;
            if (i > 0 && j > 0) {
                last = MIN(slips[i - 1][j], slips[i][j - 1]) + 1;
                bool differ = keyword_letter(a[i - 1]) != keyword_letter(b[j - 1]);
                last = MIN(last, slips[i - 1][j - 1] + differ);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                last = MIN(last, slips[i - 2][j - 2] + 1);
            slips[i][j] = last;
        }
    }
    return last;
}

const char *suggest_nearest(const char *text, const char *const *known)
{
    g_autofree char *folded = unicode_fold(text);
    const char *best = NULL;
    int fewest = (int)strnlen(folded, COMPARED_BYTES) / 3 + 2;
    /* Numbers that look alike, such as -90 and 90, don't mean alike. */
    bool is_number = !folded[strspn(folded, "0123456789-+.")];
    for (; *known && !is_number; known++) {
        int slips = edit_distance(folded, *known);
        /* A part of a word, as "color" is of "text_color", counts as two slips at most. */
        if (strlen(folded) >= 3 && strcasestr(*known, folded))
            slips = MIN(slips, 2);
        if (slips < fewest) {
            fewest = slips;
            best = *known;
        }
    }
    return best;
}

char *suggest_for_unknown(const char *kind, const char *text, const char *const *known)
{
    g_autofree char *cited = quote_text(text);
    const char *near = suggest_nearest(text, known);
    if (near)
        return g_strdup_printf("unknown %s %s; did you mean \"%s\"?", kind, cited, near);
    g_autofree char *list = list_words(known, "or");
    return g_strdup_printf("unknown %s %s%s%s", kind, cited, *list ? "; use " : "", list);
}

bool refuse_text(GError **error, const char *text, const char *complaint, ...)
{
    va_list arguments;
    va_start(arguments, complaint);
    g_autofree char *rest = g_strdup_vprintf(complaint, arguments);
    va_end(arguments);
    g_autofree char *cited = quote_text(text);
    g_set_error(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE, "%s %s", cited, rest);
    return false;
}
