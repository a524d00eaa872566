#include "files/helpers/list.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/suggest.h"
#include "files/fat.h"
#include "files/helpers/walk.h"
#include "files/protocol.h"
#include "files/sandbox.h"

/* A Mac stores accents apart from their letters, and puts a narrow space in a screenshot's name.
 * What is pasted from a web page may have a no-break space. */
static char *find_in_folder(const char *folder, const char *name)
{
    g_autofree char *typed = g_build_filename(folder, name, NULL);
    if (access(typed, F_OK) == 0 || errno != ENOENT || !g_utf8_validate(name, -1, NULL))
        return g_steal_pointer(&typed);
    g_autofree char *wanted = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *other; listing && (other = g_dir_read_name(listing));) {
        g_autofree char *plain =
            g_utf8_validate(other, -1, NULL) ? g_utf8_normalize(other, -1, G_NORMALIZE_NFKC) : NULL;
        if (g_strcmp0(plain, wanted) == 0)
            return g_build_filename(folder, other, NULL);
    }
    return g_steal_pointer(&typed);
}

char *list_find_spelling(const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    char *found = g_strdup("/");
    for (char **name = names; *name; name++) {
        g_autofree char *folder = found;
        found = find_in_folder(folder, *name);
    }
    return found;
}

/* The name beside `path` that was most likely meant, or NULL. Free it. */
static char *find_near_name(const char *path)
{
    enum { MOST_COMPARED = 200 };
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (!g_utf8_validate(name, -1, NULL) || strpbrk(name, "*,"))
        return NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *other;
    for (int i = 0; listing && i < MOST_COMPARED && (other = g_dir_read_name(listing)); i++)
        if (g_utf8_validate(other, -1, NULL) && !g_str_equal(other, name))
            g_strv_builder_add(builder, other);
    g_auto(GStrv) others = g_strv_builder_end(builder);
    return g_strdup(suggest_nearest(name, (const char **)others));
}

static GVariant *fail(const char *path, int number, GError **error)
{
    g_autofree char *cause = sandbox_explain_failure(path, number) ?: fat_explain_name(path);
    if (!cause && number == ENOENT) {
        g_autofree char *near = find_near_name(path), *quoted = near ? quote_text(near) : NULL;
        cause = near ? g_strdup_printf("%s; did you mean %s?", g_strerror(number), quoted)
                     : g_strdup_printf("%s; name one file or one folder, from where the config is",
                                       g_strerror(number));
    }
    g_set_error_literal(error, FILES_ERROR,
                        number == ENOENT ? FILES_ERROR_MISSING : FILES_ERROR_FAILED,
                        cause ?: g_strerror(number));
    return NULL;
}

GVariant *list_path(const char *path, GPtrArray *subfolders, GError **error)
{
    struct stat status;
    GVariant *listing = stat(path, &status) == 0 && access(path, R_OK) == 0
                            ? walk_path(path, &status, subfolders, error)
                            : NULL;
    return listing || *error ? listing : fail(path, errno, error);
}
