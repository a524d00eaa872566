#include "files/helpers/list.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/suggest.h"
#include "files/names.h"
#include "files/protocol.h"
#include "files/sandbox.h"

static char *find_in_folder(const char *folder, const char *name)
{
    /* The last also turns a no-break space, as pasted from a web page, into a plain one. */
    static const GNormalizeMode FORMS[] = {G_NORMALIZE_NFC, G_NORMALIZE_NFD, G_NORMALIZE_NFKC,
                                           G_NORMALIZE_NFKD};
    g_autofree char *typed = g_build_filename(folder, name, NULL);
    if (g_str_is_ascii(name) || !g_utf8_validate(name, -1, NULL) || access(typed, F_OK) == 0)
        return g_steal_pointer(&typed);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        g_autofree char *spelling = g_utf8_normalize(name, -1, FORMS[i]);
        g_autofree char *path = g_build_filename(folder, spelling, NULL);
        if (access(path, F_OK) == 0)
            return g_steal_pointer(&path);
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
    g_autofree char *cause = sandbox_explain_failure(path, number);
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

/* The change time also moves with a file's permissions, and copying tools cannot set it back. */
static guint64 stamp_of(const struct stat *status)
{
    const guint64 parts[] = {status->st_ino, status->st_size, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    guint64 stamp = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        stamp = (stamp ^ stamp >> 29 ^ parts[i]) * 0x9e3779b97f4a7c15u;
    return stamp;
}

struct found {
    char *path, *sort_key;
    guint64 stamp;
};

static void found_finish(void *data)
{
    struct found *found = data;
    g_free(found->path);
    g_free(found->sort_key);
}

static void add_found(GArray *all, const char *path, const struct stat *status)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    struct found found = {g_strdup(path), g_utf8_collate_key_for_filename(folded, -1),
                          stamp_of(status)};
    g_array_append_val(all, found);
}

static int compare_found(const void *first, const void *second)
{
    const struct found *a = first, *b = second;
    return strcmp(a->sort_key, b->sort_key) ?: strcmp(a->path, b->path);
}

/* False, with errno, on failure. */
static bool add_folder(GArray *all, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (errno = 0, entry = readdir(folder));) {
        struct stat status = {0};
        if (!name_may_be_picture(entry->d_name) ||
            (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode)))
            continue;
        g_autofree char *file = g_build_filename(path, entry->d_name, NULL);
        add_found(all, file, &status);
    }
    int number = errno;
    closedir(folder);
    errno = number;
    return number == 0;
}

GVariant *list_path(const char *path, GError **error)
{
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(struct found));
    g_array_set_clear_func(all, found_finish);
    struct stat status;
    if (stat(path, &status) < 0 || access(path, R_OK) < 0 ||
        (S_ISDIR(status.st_mode) && !add_folder(all, path)))
        return fail(path, errno, error);
    if (!S_ISDIR(status.st_mode))
        add_found(all, path, &status);
    g_array_sort(all, compare_found);

    GVariantBuilder entries;
    g_variant_builder_init(&entries, G_VARIANT_TYPE("a(ayt)"));
    for (guint i = 0; i < all->len; i++) {
        const struct found *found = &g_array_index(all, struct found, i);
        g_variant_builder_add(&entries, "(^ayt)", found->path, found->stamp);
    }
    return g_variant_new(LISTING_TYPE, S_ISDIR(status.st_mode), &entries);
}
