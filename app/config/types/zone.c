#include "app/config/types/zone.h"

#include <stdio.h>

#include "app/config/builder.h"
#include "base/keyword.h"
#include "base/suggest.h"
#include "base/unicode.h"

/* What people call a zone, and the places that they may mean. */
static const char *const PLACES[][2] = {
    {"^(cest|mez|mesz|central europe.*)$", "Europe/Berlin or Europe/Paris"},
    {"^(eest|eastern europe.*)$", "Europe/Athens or Europe/Helsinki"},
    {"^(gmt|bst|uk|british.*)$", "Europe/London"},
    {"^(e[sd]?t|eastern.*)$", "America/New_York"},
    {"^(c[sd]?t|central.*)$", "America/Chicago, or for China Asia/Shanghai"},
    {"^(m[sd]?t|mountain.*)$", "America/Denver or America/Phoenix"},
    {"^(p[sd]?t|pacific( .*)?)$", "America/Los_Angeles"},
    {"^ae[sd]?t$", "Australia/Sydney or Australia/Brisbane"},
    {"^nz[sd]?t$", "Pacific/Auckland"},
    {"^ist$", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"},
    {"india$|mumbai|delhi|bangalore", "Asia/Kolkata"},
    {"^jst$", "Asia/Tokyo"},
};

/* The names of tzdata's zones and links. GLib has no list, and would also take a file's path, or
 * "UTC+2" in POSIX's sense, which is two hours behind. */
static GStrv list_zones(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, "UTC");
    FILE *index = fopen("/usr/share/zoneinfo/tzdata.zi", "re");
    for (char line[256], name[64]; index && fgets(line, sizeof line, index);)
        if ((*line == 'Z' && sscanf(line, "%*s %63s", name) == 1) ||
            (*line == 'L' && sscanf(line, "%*s %*s %63s", name) == 1))
            g_strv_builder_add(names, name);
    if (index)
        fclose(index);
    return g_strv_builder_end(names);
}

static const char *places_called(const char *text)
{
    g_autofree char *folded = unicode_fold(text);
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++)
        if (g_regex_match_simple(PLACES[i][0], folded, 0, 0))
            return PLACES[i][1];
    return NULL;
}

/* Whether its clocks go by this abbreviation, in winter or in summer. */
static bool goes_by(GTimeZone *zone, const struct value *value)
{
    enum { QUARTER_SECONDS = 91 * 24 * 60 * 60 };
    gint64 now = g_get_real_time() / G_USEC_PER_SEC;
    bool found = false;
    for (gint64 quarter = 0; quarter < 4; quarter++) {
        int interval =
            g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, now + quarter * QUARTER_SECONDS);
        found |= value_is(value, g_time_zone_get_abbreviation(zone, interval));
    }
    return found && g_ascii_isalpha(*value->text) && !value_is(value, "utc");
}

/* Not one that is only spelt alike: Mumbai is not Dubai. */
static const char *zone_of_city(const char *text, char **names)
{
    g_autofree char *city = g_str_to_ascii(strrchr(text, '/') ? strrchr(text, '/') + 1 : text, "C");
    for (; *names; names++)
        if (strchr(*names, '/') && !g_str_has_prefix(*names, "Etc/") &&
            keyword_find(city, (const char *[]){strrchr(*names, '/') + 1, NULL}) == 0)
            return *names;
    return NULL;
}

static bool parse_zone(const struct value *value, GError **error)
{
    g_auto(GStrv) names = list_zones();
    g_autoptr(GTimeZone) local = g_time_zone_new_local();
    const char *own = g_time_zone_get_identifier(local), *places = places_called(value->text);
    bool is_own = goes_by(local, value) && g_strv_contains((const char **)names, own);
    int index = keyword_find(is_own ? own : value->text, (const char **)names);
    GTimeZone *zone = index >= 0 ? g_time_zone_new_identifier(names[index]) : NULL;
    if (!zone && !names[1])
        return refuse_text(error, value->text, "needs the package tzdata, which is not installed");
    if (!zone)
        return refuse_text(error, value->text,
                           "is not a zone; write a place, like %s. `timedatectl list-timezones` lists them",
                           places ?: zone_of_city(value->text, names) ?: "Europe/Berlin or America/New_York");
    if (places && !is_own)
        value_warn(value, "never changes to summer time; write a place, like %s", places);
    int hours = g_time_zone_get_offset(zone, 0) / 3600;
    if (hours && g_str_has_prefix(names[index], "Etc/GMT"))
        value_warn(value,
                   "is %d:00 %s UTC all year, since these names have their sign reversed; "
                   "write a place, like Europe/Berlin",
                   abs(hours), hours > 0 ? "ahead of" : "behind");
    *(GTimeZone **)value->field =
        builder_keep(value->config, zone, (GDestroyNotify)g_time_zone_unref);
    return true;
}

static void print_zone(UNUSED_SETTING, const void *field, GString *out)
{
    GTimeZone *zone = *(GTimeZone *const *)field;
    g_string_append(out, zone ? g_time_zone_get_identifier(zone) : "");
}

const struct value_type ZONE_TYPE = {.parse = parse_zone, .print = print_zone};
