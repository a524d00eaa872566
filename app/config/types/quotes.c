#include "app/config/types/quotes.h"

#include <string.h>

#include "base/regex.h"
#include "base/unicode.h"

/* Editors that "smarten" quotes write the later pairs. */
static const struct pair {
    const char *open, *close;
} PAIRS[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}};

static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_space(const char *at)
{
    return g_unichar_isspace(g_utf8_get_char(at));
}

/* The quote that closes the one at `opening`, or NULL. One in front of a letter is an apostrophe
 * or opens an inner pair. */
static const char *find_closing(const char *opening, const struct pair *pair)
{
    int depth = 1;
    for (const char *at = g_utf8_next_char(opening); *at; at = g_utf8_next_char(at)) {
        bool before_letter = g_unichar_isalnum(g_utf8_get_char(g_utf8_next_char(at)));
        if (before_letter && starts(at, pair->open) && is_space(g_utf8_prev_char(at)))
            depth++;
        else if (!before_letter && starts(at, pair->close) && --depth == 0)
            return at;
    }
    return NULL;
}

/* As find_closing(), for whichever quote is there. A kind that was left open once is not searched
 * for again, which keeps a long line from being read over and over. */
static const char *skip_quoted(const char *at, unsigned *left_open)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        if (*left_open & 1u << i || !starts(at, PAIRS[i].open))
            continue;
        const char *closing = find_closing(at, &PAIRS[i]);
        if (closing)
            return closing;
        *left_open |= 1u << i;
    }
    return NULL;
}

static const char *find_comment(const char *value, bool prose)
{
    unsigned left_open = 0;
    const char *at = value;
    for (; *at; at = g_utf8_next_char(at)) {
        if (at > value && !is_space(g_utf8_prev_char(at)))
            continue;
        if (at > value && (prose ? *at == ';' && is_space(at + 1) : *at == ';' || *at == '#'))
            break;
        at = skip_quoted(at, &left_open) ?: at;
    }
    return at;
}

/* After a closing quote nothing needs protecting, so any comment will do there. */
static bool only_comment_follows(const char *rest)
{
    const char *next = unicode_skip_space(rest);
    return !*next ||
           (next > rest && (*next == ';' || *next == '#') && (!next[1] || is_space(next + 1)));
}

char *quotes_unwrap(const char *raw, bool prose, bool *cut)
{
    const char *start = unicode_skip_space(raw);
    const char *end = find_comment(start, prose);
    unsigned left_open = 0;
    const char *closing = skip_quoted(start, &left_open);
    bool whole = closing && (unicode_skip_space(g_utf8_next_char(closing)) == end ||
                             only_comment_follows(g_utf8_next_char(closing)));
    if (cut)
        *cut = !whole && *end;
    if (whole)
        return g_strndup(g_utf8_next_char(start), closing - g_utf8_next_char(start));
    return unicode_trim(start, end - start);
}

const char *quotes_doubt(const char *raw, const char *value)
{
    bool quoted = !g_str_has_prefix(unicode_skip_space(raw), value);
    if (quoted)
        return g_regex_match(STATIC_REGEX("^\\s*['‘](?:tis|twas|til|em|n|cause|bout|\\d\\ds?)\\b",
                                          G_REGEX_CASELESS),
                             raw, 0, NULL)
                   ? "is shown without the ' at each end; to show them, put \" round the line"
                   : NULL;
    if (g_regex_match(STATIC_REGEX("\\s#\\s+\\pL", 0), value, 0, NULL))
        return "is shown with all that follows the #; move a comment to a line of its own, or else "
               "put the line in quotes";
    return strstr(value, "\\n") ||
                   g_regex_match(STATIC_REGEX("<br ?/?>", G_REGEX_CASELESS), value, 0, NULL)
               ? "is shown as typed; for a new line give the key again, or else put the line in "
                 "quotes"
               : NULL;
}

static bool reads_back(const char *raw, const char *value, bool prose)
{
    g_autofree char *read = quotes_unwrap(raw, prose, NULL);
    return g_str_equal(read, value);
}

char *quotes_wrap(const char *value, bool prose)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS) &&
                       !(*value && reads_back(value, value, prose) && !quotes_doubt(value, value));
         i++) {
        g_autofree char *quoted = g_strconcat(PAIRS[i].open, value, PAIRS[i].close, NULL);
        if (reads_back(quoted, value, prose))
            return g_steal_pointer(&quoted);
    }
    return g_strdup(value);
}
