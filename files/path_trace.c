#include "files/path_trace.h"

enum { MAX_LINKS = 40 }; /* as in the kernel */

GStrv path_trace(const char *path)
{
    g_autoptr(GStrvBuilder) steps = g_strv_builder_new();
    g_autofree char *working_folder = g_get_current_dir();
    g_autofree char *ahead = g_build_filename(path[0] == '/' ? "/" : working_folder, path, NULL);
    g_autofree char *reached = g_strdup("/");
    int links = 0;
    for (const char *at = ahead; *(at += strspn(at, "/")) && links < MAX_LINKS;) {
        g_autofree char *name = g_strndup(at, strcspn(at, "/"));
        at += strlen(name);
        g_autofree char *step = g_canonicalize_filename(name, reached);
        g_strv_builder_add(steps, step);
        g_autofree char *target = g_file_read_link(step, NULL);
        if (!target && !g_file_test(step, G_FILE_TEST_EXISTS))
            break;
        if (target) {
            char *rest = g_strconcat(target, at, NULL);
            g_free(ahead);
            at = ahead = rest;
            links++;
        }
        if (!target || target[0] == '/') {
            g_free(reached);
            reached = g_strdup(target ? "/" : step);
        }
    }
    return g_strv_builder_end(steps);
}
