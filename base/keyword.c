#include "base/keyword.h"

#include "base/suggest.h"
#include "base/unicode.h"

bool keyword_is(const char *folded, const char *keyword)
{
    for (; *folded && *keyword; folded++, keyword++)
        if (keyword_letter(*folded) != keyword_letter(*keyword))
            return false;
    return *folded == *keyword;
}

char *keyword_spelling(const char *folded)
{
    return g_strdelimit(g_strdup(folded), "- ", '_');
}

int keyword_find(const char *text, const char *const *keywords)
{
    g_autofree char *folded = unicode_fold(text);
    for (int i = 0; keywords[i]; i++)
        if (keyword_is(folded, keywords[i]))
            return i;
    return -1;
}

bool keyword_parse(const char *text, const char *const *keywords, int *index, GError **error)
{
    int found = keyword_find(text, keywords);
    if (found < 0) {
        g_autofree char *list = list_words(keywords, "or");
        const char *near = g_ascii_isdigit(*text) ? NULL : suggest_nearest(text, keywords);
        return near ? refuse_text(error, text, "is not %s; did you mean \"%s\"?", list, near)
                    : refuse_text(error, text, "is not %s", list);
    }
    *index = found;
    return true;
}
