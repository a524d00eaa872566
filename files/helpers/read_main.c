/* vitrine-read: lists and copies an owner's files. It is apart from vitrine-decode because it runs
 * at every turn of a card, and libvips's hundred libraries are slow to load. */
#include <errno.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/memory.h"
#include "files/helpers/helper.h"
#include "files/helpers/list.h"
#include "files/names.h"
#include "files/watches.h"

enum { MOST_MEBIBYTES_COPIED = 256, LONGEST_CAPTION = 16 << 10 };

static GVariant *copy(const char *path, GError **error)
{
    int fd = helper_open(path, error);
    if (fd < 0)
        return NULL;
    off_t length = lseek(fd, 0, SEEK_END), done = 0;
    ssize_t count = 0;
    if (length > MOST_MEBIBYTES_COPIED * MEBIBYTE)
        g_set_error(error, FILES_ERROR, FILES_ERROR_FAILED,
                    "the file is larger than the limit of %d MiB", MOST_MEBIBYTES_COPIED);
    while (!*error && done < length && (count = sendfile(HELPER_FD, fd, &done, length - done)) > 0)
        continue;
    if (count < 0)
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED, g_strerror(errno));
    close(fd);
    return *error ? NULL : g_variant_new("()");
}

/* The last is how Windows, which hides extensions, saves a file that is named after a picture. */
static char *find_caption(const char *picture)
{
    const char *extension = name_extension(picture) ?: "";
    g_autofree char *stem = g_strndup(picture, strlen(picture) - strlen(extension));
    const char *const names[][2] = {{stem, ".txt"}, {stem, ".TXT"}, {picture, ".txt"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat(names[i][0], names[i][1], NULL);
        if (access(path, F_OK) == 0)
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* With NULL for `path` there are none. */
static GVariant *first_bytes(const char *path, size_t most, GError **error)
{
    int fd = path ? helper_open(path, error) : -1;
    if (g_error_matches(*error, FILES_ERROR, FILES_ERROR_NOT_A_PICTURE))
        g_clear_error(error); /* it is empty */
    char *bytes = g_malloc(most);
    ssize_t count = fd >= 0 ? read(fd, bytes, most) : 0;
    if (count < 0)
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED, g_strerror(errno));
    if (fd >= 0)
        close(fd);
    GVariant *value =
        *error ? NULL : g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, count, 1);
    g_free(bytes);
    return value;
}

static GVariant *caption(const char *picture, GError **error)
{
    g_autofree char *path = find_caption(picture);
    g_autoptr(GVariant) text = first_bytes(path, LONGEST_CAPTION + 1, error);
    if (text && g_variant_get_size(text) > LONGEST_CAPTION)
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED,
                            "it is longer than the limit of 16 KiB");
    return *error ? NULL : g_steal_pointer(&text);
}

static void head(const char *path, const char *count)
{
    GError *error = NULL;
    if (access(path, F_OK) < 0 && (errno == ENOENT || errno == ENOTDIR))
        g_set_error_literal(&error, FILES_ERROR, FILES_ERROR_MISSING, g_strerror(errno));
    GVariant *bytes = error ? NULL : first_bytes(path, strtoul(count, NULL, 10), &error);
    helper_reply(bytes, error);
}

static void list(const char *typed, bool with_subfolders)
{
    g_autofree char *path = list_find_spelling(typed);
    g_autoptr(GPtrArray) subfolders =
        with_subfolders ? g_ptr_array_new_with_free_func(g_free) : NULL;
    /* Watches come first, so that a change during the listing is not lost. */
    helper_reply(watches_add(HELPER_FD, path, NULL), NULL);
    GError *error = NULL;
    GVariant *listing = list_path(path, subfolders, &error);
    helper_reply(listing, error);
    if (subfolders)
        helper_reply(watches_add(HELPER_FD, path, subfolders), NULL);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return EXIT_FAILURE;
    helper_init();
    if (g_str_equal(argv[1], "list") || g_str_equal(argv[1], "tree")) {
        list(argv[2], g_str_equal(argv[1], "tree"));
        return EXIT_SUCCESS;
    }
    if (g_str_equal(argv[1], "head") && argc == 4) {
        head(argv[2], argv[3]);
        return EXIT_SUCCESS;
    }
    for (int i = 2; i < argc; i++) {
        GError *error = NULL;
        GVariant *value = (g_str_equal(argv[1], "copy") ? copy : caption)(argv[i], &error);
        helper_reply(value, error);
    }
    return EXIT_SUCCESS;
}
