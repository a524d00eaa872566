/* vitrine-read: lists and copies an owner's files. It is apart from vitrine-decode because it runs
 * at every turn of a card, and libvips's hundred libraries are slow to load. */
#include <errno.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/memory.h"
#include "files/helpers/helper.h"
#include "files/helpers/list.h"
#include "files/watches.h"

enum { MOST_MEBIBYTES_COPIED = 256 };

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

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    helper_init();
    GError *error = NULL;
    GVariant *value;
    if (g_str_equal(argv[1], "copy")) {
        value = copy(argv[2], &error);
    } else {
        g_autofree char *path = list_find_spelling(argv[2]);
        /* Watches come first, so that a change during the listing is not lost. */
        helper_reply(watches_add(HELPER_FD, path), NULL);
        value = list_path(path, &error);
    }
    helper_reply(value, error);
    return EXIT_SUCCESS;
}
