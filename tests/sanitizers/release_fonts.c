/* Linked into every program that is built with ASan. fontconfig finds the parts of a pattern by an
 * offset, so LeakSanitizer takes any pattern that is still in use at exit for a leak. A suppression
 * could only name the whole library, and would hide real leaks. Instead its own config
 * is released before the check, so that whatever is left has really leaked. */
#include <fontconfig/fontconfig.h>
#include <glib.h>
#include <pango/pangocairo.h>
#include <stdbool.h>

static bool pango_has_a_thread(void)
{
    g_autoptr(GDir) tasks = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *task; tasks && (task = g_dir_read_name(tasks));) {
        g_autofree char *path = g_build_filename("/proc/self/task", task, "comm", NULL);
        g_autofree char *name = NULL;
        if (g_file_get_contents(path, &name, NULL, NULL) && g_str_has_prefix(name, "[pango]"))
            return true;
    }
    return false;
}

__attribute__((destructor)) static void release_fonts(void)
{
    pango_cairo_font_map_set_default(NULL); /* which librsvg uses */
    /* Pango sorts fonts in the background, and a new thread takes a moment to name itself. */
    int tries = 500;
    do
        g_usleep(10000);
    while (pango_has_a_thread() && tries-- > 0);
    FcConfig *empty = FcConfigCreate();
    FcConfigSetCurrent(empty);
    FcConfigDestroy(empty);
}
