/* Finds the config's file and reads it. */
#include <errno.h>
#include <sys/stat.h>

#include "app/config/assemble.h"
#include "app/config/builder.h"
#include "app/config/config.h"
#include "base/read_file.h"
#include "base/unicode.h"
#include "files/sandbox.h"

const char *const CONFIG_PLACES[] = {CONFIG_BOOT_FOLDER "/" CONFIG_FILE_NAME,
                                     CONFIG_SYSTEM_FOLDER "/" CONFIG_FILE_NAME, NULL};

static bool is_blank(const char *text, size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(text, length);
    return !*unicode_skip_space(valid);
}

static void read_text(struct config *config, const char *text, size_t length)
{
    if (length > CONFIG_MAX_BYTES) {
        builder_report(config, SEVERITY_FAULT, config_origin(config),
                       "the file is larger than the limit of 1 MiB");
        assemble(config, "", 0);
        return;
    }
    config->hash = builder_keep(
        config, g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, length),
        g_free);
    bool zeros = length > 0 && !text[0] && memcmp(text, text + 1, length - 1) == 0;
    config->empty = zeros || is_blank(text, length);
    if (zeros)
        builder_report(config, SEVERITY_FAULT, config_origin(config),
                       "the file is empty but for zero bytes, as a power cut can leave it");
    assemble(config, text, zeros ? 0 : length);
}

struct config *config_parse(const char *path, const char *text, size_t length)
{
    struct config *config = builder_create(path);
    read_text(config, text, length);
    finding_list_sort(config->findings);
    return config;
}

static void read_file(struct config *config)
{
    size_t length;
    g_autofree char *text = read_file_up_to(config->path, CONFIG_MAX_BYTES, &length);
    if (text) {
        read_text(config, text, length);
        return;
    }
    int problem = errno;
    g_autofree char *hindrance = sandbox_explain_failure(config->path, problem);
    builder_report(config, SEVERITY_FAULT, config_origin(config), "can't read the file: %s",
                   hindrance ?: g_strerror(problem));
    assemble(config, "", 0);
}

/* Notepad adds ".txt", and Windows then hides it. */
static void warn_of_txt(struct config *config, const char *path)
{
    g_autofree char *misnamed = g_strconcat(path, ".txt", NULL);
    if (g_file_test(misnamed, G_FILE_TEST_EXISTS))
        builder_report(config, SEVERITY_WARNING, config_origin(config),
                       "%s is not read; if it is the config, take \".txt\" off its name", misnamed);
}

bool config_is_at(const char *place)
{
    struct stat status;
    if (lstat(place, &status) == 0)
        return true;
    /* A folder of ours that is shut most likely holds a config, and reading says what to do. */
    bool shut = errno == EACCES;
    g_autofree char *folder = g_path_get_dirname(place);
    return shut && stat(folder, &status) == 0;
}

struct config *config_load_first(const char *const *places)
{
    const char *const *place = places;
    while (*place && !config_is_at(*place))
        place++;
    struct config *config = builder_create(*place);
    if (*place)
        read_file(config);
    else
        read_text(config, config_default_text(), strlen(config_default_text()));
    for (const char *const *other = places; *other; other++) {
        warn_of_txt(config, *other);
        if (other > place && g_file_test(*other, G_FILE_TEST_EXISTS))
            builder_report(config, SEVERITY_WARNING, config_origin(config),
                           "this file hides %s, which is not read", *other);
    }
    finding_list_sort(config->findings);
    return config;
}

struct config *config_load(const char *path)
{
    if (!path)
        return config_load_first(CONFIG_PLACES);
    struct config *config = builder_create(path);
    read_file(config);
    warn_of_txt(config, path);
    finding_list_sort(config->findings);
    return config;
}
