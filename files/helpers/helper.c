#include "files/helpers/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files/fat.h"

void helper_init(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    /* The parent enforces the limits, so a helper must not outlive it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* If the machine runs out of memory first, the kernel is to kill this and not the sign. */
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score) {
        fputs("1000", score);
        fclose(score);
    }
}

void helper_reply(GVariant *value, GError *error)
{
    if (!value) {
        g_autofree char *cause = g_utf8_make_valid(error->message, -1);
        value = g_variant_new(FAILURE_TYPE, error->code, cause);
    }
    g_clear_error(&error);
    g_autoptr(GVariant) reply = g_variant_ref_sink(g_variant_new_variant(value));
    const guint64 length = g_variant_get_size(reply), padding = 0;
    fwrite(&length, sizeof length, 1, stdout);
    fwrite(g_variant_get_data(reply), 1, length, stdout);
    fwrite(&padding, 1, -length % sizeof padding, stdout);
    fflush(stdout);
}

int helper_open(const char *path, GError **error)
{
    g_autofree char *ambiguity = strchr(path, '?') ? fat_explain_name(path) : NULL;
    if (ambiguity) {
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED, ambiguity);
        return -1;
    }
    /* O_NONBLOCK, or opening a FIFO would wait for a writer. */
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED, g_strerror(errno));
    else if (!S_ISREG(status.st_mode) || status.st_size == 0)
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_NOT_A_PICTURE,
                            S_ISREG(status.st_mode) ? "the file is empty" : "not a regular file");
    else
        return fd;
    if (fd >= 0)
        close(fd);
    return -1;
}
