#include "base/read_file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>

char *read_file_up_to(const char *path, size_t limit, size_t *length)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *bytes = g_malloc(limit + 1);
    *length = fread(bytes, 1, limit + 1, file);
    int cause = errno;
    if (ferror(file))
        g_clear_pointer(&bytes, g_free);
    fclose(file);
    errno = cause;
    return bytes;
}
