#include "app/config/read/words.h"

#include <string.h>

enum {
    NO_BREAK_SPACE = 0xa0,
    ARABIC_DECIMAL_MARK = 0x66b,
    MINUS_SIGN = 0x2212,
    BYTE_ORDER_MARK = 0xfeff,
    CITED_CHARACTERS = 60,
    COMPARED_BYTES = 48,
    LISTED_WORDS = 24,
};

static bool is_space(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || character == BYTE_ORDER_MARK;
}

const char *words_skip_space(const char *text)
{
    while (is_space(text))
        text = g_utf8_next_char(text);
    return text;
}

char *words_trim(const char *text, size_t length)
{
    const char *end = text + length;
    while (end > text && is_space(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    const char *start = end > text ? words_skip_space(text) : text;
    return g_strndup(start, end - start);
}

char *words_tidy(const char *text)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    GString *tidy = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(tidy, character == NO_BREAK_SPACE || *at == '\t' ? ' ' : character);
    }
    return g_string_free(tidy, FALSE);
}

char *words_fold(const char *text)
{
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *lower = g_utf8_casefold(plain, -1);
    GString *folded = g_string_new(NULL);
    for (const char *at = lower; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(character);
        if (g_unichar_isspace(character))
            g_string_append_c(folded, ' ');
        else if (type == G_UNICODE_DASH_PUNCTUATION || character == MINUS_SIGN)
            g_string_append_c(folded, '-');
        else if (character == ARABIC_DECIMAL_MARK)
            g_string_append_c(folded, '.');
        else if (type == G_UNICODE_DECIMAL_NUMBER)
            g_string_append_c(folded, '0' + g_unichar_digit_value(character));
        else if (type != G_UNICODE_FORMAT) /* such as the marks of right-to-left editors */
            g_string_append_unichar(folded, character);
    }
    return g_strstrip(g_string_free(folded, FALSE));
}

static char comparable(char letter)
{
    return letter == '_' || letter == ' ' ? '-' : g_ascii_tolower(letter);
}

bool words_is(const char *folded, const char *keyword)
{
    for (; *folded && *keyword; folded++, keyword++)
        if (comparable(*folded) != comparable(*keyword))
            return false;
    return *folded == *keyword;
}

int words_find(const char *text, const char *const *keywords)
{
    g_autofree char *folded = words_fold(text);
    for (int i = 0; keywords[i]; i++)
        if (words_is(folded, keywords[i]))
            return i;
    return -1;
}

char *words_cite(const char *text)
{
    if (g_utf8_strlen(text, -1) <= CITED_CHARACTERS)
        return g_strdup_printf("\"%s\"", text);
    int bytes = g_utf8_offset_to_pointer(text, CITED_CHARACTERS) - text;
    return g_strdup_printf("\"%.*s...\"", bytes, text);
}

char *words_list(const char *const *words, const char *conjunction)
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

/* Slips of the finger between the words' beginnings: a letter added, dropped, changed or swapped.
 */
static int count_slips(const char *a, const char *b)
{
    int a_length = strnlen(a, COMPARED_BYTES), b_length = strnlen(b, COMPARED_BYTES);
    int slips[COMPARED_BYTES + 1][COMPARED_BYTES + 1];
    int last = 0;
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            last = i + j;
            if (i > 0 && j > 0) {
                last = MIN(slips[i - 1][j], slips[i][j - 1]) + 1;
                bool differ = comparable(a[i - 1]) != comparable(b[j - 1]);
                last = MIN(last, slips[i - 1][j - 1] + differ);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                last = MIN(last, slips[i - 2][j - 2] + 1);
            slips[i][j] = last;
        }
    }
    return last;
}

const char *words_nearest(const char *text, const char *const *known)
{
    g_autofree char *folded = words_fold(text);
    const char *best = NULL;
    int fewest = (int)strnlen(folded, COMPARED_BYTES) / 3 + 2;
    /* Numbers that look alike, such as -90 and 90, don't mean alike. */
    bool is_number = !folded[strspn(folded, "0123456789-+.")];
    for (; *known && !is_number; known++) {
        int slips = count_slips(folded, *known);
        /* A part of a word is near it, as "color" is near "text_color", but no nearer than a slip.
         */
        if (strlen(folded) >= 3 && strcasestr(*known, folded))
            slips = MIN(slips, 2);
        if (slips < fewest) {
            fewest = slips;
            best = *known;
        }
    }
    return best;
}

char *words_unknown(const char *kind, const char *text, const char *const *known)
{
    g_autofree char *cited = words_cite(text);
    const char *near = words_nearest(text, known);
    if (near)
        return g_strdup_printf("unknown %s %s; did you mean \"%s\"?", kind, cited, near);
    g_autofree char *list = words_list(known, "or");
    return g_strdup_printf("unknown %s %s%s%s", kind, cited, *list ? "; use " : "", list);
}

bool words_refuse(GError **error, const char *text, const char *complaint, ...)
{
    va_list arguments;
    va_start(arguments, complaint);
    g_autofree char *rest = g_strdup_vprintf(complaint, arguments);
    va_end(arguments);
    g_autofree char *cited = words_cite(text);
    g_set_error(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE, "%s %s", cited, rest);
    return false;
}
