/* Finds a config's files and reads them. */
#include <errno.h>
#include <sys/stat.h>

#include "app/config/assemble.h"
#include "app/config/builder.h"
#include "app/config/config.h"
#include "app/config/document.h"
#include "app/config/sign_file.h"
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

/* Returns its sections, and sets `hash` unless the file is too large. */
static GPtrArray *read_text(struct config *config, const char *file, const char *text,
                            size_t length, char **hash)
{
    const struct origin whole = {file, 0};
    if (length > CONFIG_MAX_BYTES) {
        builder_report(config, SEVERITY_ERROR, whole, "the file is larger than the limit of 1 MiB");
        return document_read(config, file, "", 0);
    }
    *hash = builder_keep(
        config, g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, length),
        g_free);
    bool zeros = length > 0 && !text[0] && memcmp(text, text + 1, length - 1) == 0;
    if (file == config->path)
        config->empty = zeros || is_blank(text, length);
    if (zeros)
        builder_report(config, SEVERITY_ERROR, whole,
                       "the file is empty but for zero bytes, as a power cut can leave it");
    return document_read(config, file, text, zeros ? 0 : length);
}

struct config *config_parse(const char *path, const char *text, size_t length)
{
    struct config *config = builder_create(path);
    g_autoptr(GPtrArray) sections = read_text(config, config->path, text, length, &config->hash);
    assemble(config, sections);
    finding_list_sort(config->findings);
    return config;
}

struct config *config_parse_stick(struct config *own, const char *folder, const char *path,
                                  const char *text, size_t length)
{
    struct config *config = builder_create(path);
    builder_keep(config, config_ref(own), (GDestroyNotify)config_unref);
    config->stick = builder_keep(config, g_strdup(folder), g_free);
    g_autoptr(GPtrArray) sections =
        read_text(config, config->path, text ?: "", length, &config->hash);
    assemble_stick(config, own, sections);
    finding_list_sort(config->findings);
    return config;
}

static GPtrArray *read_file(struct config *config, const char *file, char **hash)
{
    size_t length;
    g_autofree char *text = read_file_up_to(file, CONFIG_MAX_BYTES, &length);
    if (text)
        return read_text(config, file, text, length, hash);
    int problem = errno;
    g_autofree char *hindrance = sandbox_explain_failure(file, problem);
    builder_report(config, SEVERITY_ERROR, ((struct origin){file, 0}), "can't read the file: %s",
                   hindrance ?: g_strerror(problem));
    return document_read(config, file, "", 0);
}

static struct config *read_files(const char *path, const char *sign)
{
    if (!path)
        return config_parse(NULL, config_default_text(), strlen(config_default_text()));
    struct config *config = builder_create(path);
    g_autoptr(GPtrArray) sections = read_file(config, config->path, &config->hash);
    config->sign_path = builder_keep(config, sign_file_find(config, sign), g_free);
    if (config->sign_path)
        document_overlay(sections, read_file(config, config->sign_path, &config->sign_hash));
    assemble(config, sections);
    return config;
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

struct config *config_load(const struct config_choice *choice)
{
    const char *const only[] = {choice->path, NULL};
    const char *const *places = choice->path ? only : choice->places ?: CONFIG_PLACES, *const *place = places;
    while (!choice->path && *place && !config_is_at(*place))
        place++;
    struct config *config = read_files(*place, choice->sign);
    for (const char *const *other = places; *other; other++) {
        warn_of_txt(config, *other);
        if (other > place && g_file_test(*other, G_FILE_TEST_EXISTS))
            builder_report(config, SEVERITY_WARNING, config_origin(config),
                           "this file hides %s, which is not read", *other);
    }
    finding_list_sort(config->findings);
    return config;
}
