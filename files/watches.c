#include "files/watches.h"

#include <sys/inotify.h>

#include "files/path_trace.h"
#include "files/protocol.h"

enum { RENAMING = IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB, WRITING = RENAMING | IN_MODIFY };

static void add(GVariantBuilder *watches, int inotify, const char *folder, const char *name,
                uint32_t events)
{
    int watch = inotify_add_watch(inotify, folder, events | IN_ONLYDIR | IN_MASK_ADD);
    if (watch >= 0)
        g_variant_builder_add(watches, "(i^ay)", watch, name);
}

GVariant *watches_add(int inotify, const char *path, const GPtrArray *subfolders)
{
    GVariantBuilder watches;
    g_variant_builder_init(&watches, G_VARIANT_TYPE(WATCHES_TYPE));
    g_auto(GStrv) steps = path_trace(path);
    for (char **step = steps; *step; step++) {
        g_autofree char *folder = g_path_get_dirname(*step), *name = g_path_get_basename(*step);
        add(&watches, inotify, folder, name, step[1] ? RENAMING : WRITING);
    }
    add(&watches, inotify, path, "", WRITING);
    for (guint i = 0; subfolders && i < subfolders->len; i++)
        add(&watches, inotify, subfolders->pdata[i], "", WRITING);
    return g_variant_builder_end(&watches);
}
