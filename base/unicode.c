#include "base/unicode.h"

enum {
    NO_BREAK_SPACE = 0xa0,
    ARABIC_DECIMAL_MARK = 0x66b,
    MINUS_SIGN = 0x2212,
    BYTE_ORDER_MARK = 0xfeff,
};

static bool is_space(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || character == BYTE_ORDER_MARK;
}

const char *unicode_skip_space(const char *text)
{
    while (is_space(text))
        text = g_utf8_next_char(text);
    return text;
}

char *unicode_trim(const char *text, size_t length)
{
    const char *end = text + length;
    while (end > text && is_space(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    const char *start = end > text ? unicode_skip_space(text) : text;
    return g_strndup(start, end - start);
}

bool unicode_has_control(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (*text != '\t' && g_unichar_iscntrl(g_utf8_get_char(text)))
            return true;
    return false;
}

char *unicode_tidy(const char *text)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    GString *tidy = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(tidy, character == NO_BREAK_SPACE || *at == '\t' ? ' ' : character);
    }
    return g_string_free(tidy, FALSE);
}

char *unicode_fold(const char *text)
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

char *unicode_printable(const char *bytes)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(printable, g_unichar_iscntrl(character) ? '?' : character);
    }
    return g_string_free(printable, FALSE);
}
