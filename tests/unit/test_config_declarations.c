/* The shipped INI and the manual against the declarations, and what holds for seeded random files.
 */
#include "tests/support/configs.h"
#include "tests/support/expect.h"

static char *read_source(const char *name)
{
    g_autofree char *path = g_build_filename(SOURCE_DIR, name, NULL);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

/* From `start` up to the next `end`, or the end of the text. */
static char *excerpt(const char *text, const char *start, const char *end)
{
    const char *from = strstr(text, start);
    assert_contains(text, start);
    const char *to = from ? strstr(from + strlen(start), end) : NULL;
    return to ? g_strndup(from, to - from) : g_strdup(from);
}

static void assert_valid(const char *text)
{
    g_autoptr(Config) config = configs_read(text, -1);
    g_autofree char *findings = configs_findings(config);
    assert_string_equal(findings, "");
}

static void the_shipped_ini_shows_every_default(void **state G_GNUC_UNUSED)
{
    g_autofree char *uncommented = replace(config_default_text(), "^;(\\w+ =)", "\\1");
    g_autoptr(Config) shown = configs_read(uncommented, -1);
    g_autoptr(Config) declared =
        configs_read("[card word]\ntext = scanline\n[card lake]\neffect = brick-reveal", -1);
    g_autofree char *printed = config_print(shown), *expected = config_print(declared);
    assert_false(config_has_errors(shown));
    assert_string_equal(printed, expected);

    g_autoptr(GArray) all = configs_declared();
    for (guint i = 0; i < all->len; i++) {
        const struct setting *setting = g_array_index(all, struct declared, i).setting;
        g_autofree char *line = setting->initial
                                    ? g_strdup_printf("\n%s = %s\n", setting->key, setting->initial)
                                    : g_strdup_printf("%s = ", setting->key);
        assert_contains(uncommented, line);
    }
}

static void assert_documented(const char *section, const struct setting *setting)
{
    g_autofree char *opening = g_strdup_printf(
        "\n- `%s%s%s`: ", setting->key, setting->initial ? " = " : "", setting->initial ?: "");
    g_autofree char *item = excerpt(section, opening, "\n");
    assert_contains(item, setting->help);
    g_autofree char *range = g_strdup_printf(" %g to %g", setting->min, setting->max);
    assert_contains(item, setting->max > setting->min ? range : "");
    for (const char *const *choice = setting->choices; choice && *choice; choice++) {
        g_autofree char *quoted = g_strdup_printf("`%s`", *choice);
        assert_contains(item, quoted);
    }
}

static void the_manual_has_every_setting_and_no_other(void **state G_GNUC_UNUSED)
{
    g_autofree char *source = read_source("docs/config.md");
    g_autofree char *unwrapped = replace(source, "\n  (?=\\S)", " ");
    g_autofree char *reference = excerpt(unwrapped, "\n## Settings", "\n## ");
    g_autoptr(GArray) all = configs_declared();
    for (guint i = 0; i < all->len; i++) {
        const struct declared *declared = &g_array_index(all, struct declared, i);
        g_autofree char *heading = g_strdup_printf("\n### %s\n", declared->title);
        g_autofree char *section = excerpt(reference, heading, "\n#");
        assert_documented(section, declared->setting);
    }
    g_auto(GStrv) items = g_strsplit(reference, "\n- `", -1);
    assert_int_equal(g_strv_length(items) - 1, all->len);

    g_auto(GStrv) examples = g_strsplit(source, "```ini\n", -1);
    assert_true(g_strv_length(examples) > 1);
    for (char **example = examples + 1; *example; example++) {
        g_autofree char *text = excerpt(*example, "[", "```");
        assert_valid(text);
    }
}

static const char *const PIECES[] = {
    " ", "\"",  "'",   "“",   "”",     ";",    " ; ",    "#",      ",",  ".",  "-",  "\\",
    "/", "=",   "[",   "]",   "\n",    "\r",   "\t",     "\xff",   "é",  "0",  "9",  "e",
    "a", "sun", "all", "1e9", "24:00", "auto", "\u00a0", "\u0301", "日", "%s", "..", "\033"};

static const char *random_piece(GRand *random)
{
    return PIECES[g_rand_int_range(random, 0, G_N_ELEMENTS(PIECES))];
}

static void damaged_files_behave_and_valid_ones_read_back(void **state G_GNUC_UNUSED)
{
    g_autofree char *seed = read_source("tests/fuzz/seeds/everything.ini");
    assert_valid(seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int valid = 0, rounds = 600;
    for (int round = 0; round < rounds; round++) {
        g_autoptr(GString) text = g_string_new(seed);
        for (int edits = g_rand_int_range(random, 1, 3); edits > 0; edits--) {
            int at = g_rand_int_range(random, 0, text->len - 1);
            g_string_erase(text, at, g_rand_int_range(random, 0, 2));
            g_string_insert(text, at, random_piece(random));
        }
        g_autoptr(Config) config = configs_read(text->str, text->len);
        assert_true(configs_behaves(config));
        valid += !config_has_errors(config);
    }
    assert_in_range(valid, rounds / 50, rounds - 1);
}

static void any_value_of_any_setting_behaves(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) all = configs_declared();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (guint round = 0; round < 100 * all->len; round++) {
        const struct declared *declared = &g_array_index(all, struct declared, round % all->len);
        const struct setting *setting = declared->setting;
        g_autoptr(GString) text = g_string_new(declared->opening);
        g_string_append_printf(text, "%s = ", setting->key);
        bool in_range = setting->type == SETTING_NUMBER && g_rand_boolean(random);
        if (in_range)
            g_string_append_printf(text, setting->whole ? "%.0f" : "%.17g",
                                   g_rand_double_range(random, setting->min, setting->max));
        for (int count = in_range ? 0 : g_rand_int_range(random, 1, 7); count > 0; count--)
            g_string_append(text, random_piece(random));
        g_autoptr(Config) config = configs_read(text->str, text->len);
        assert_true(configs_behaves(config));
        assert_false(in_range && config_has_errors(config));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_ini_shows_every_default),
        cmocka_unit_test(the_manual_has_every_setting_and_no_other),
        cmocka_unit_test(damaged_files_behave_and_valid_ones_read_back),
        cmocka_unit_test(any_value_of_any_setting_behaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
