#include "effects/picture/picture.h"

#include "effects/picture/folder.h"

/* Reads no more headers than it must, so that the first turn comes at once in a large folder. */
static struct folder_entry *entry_for_turn(const struct folder *folder, unsigned turn)
{
    g_autoptr(GPtrArray) good = g_ptr_array_new();
    for (unsigned i = 0; i < folder->entries->len && (good->len <= turn || good->len < 2); i++)
        if (folder_entry_is_good(folder->entries->pdata[i]))
            g_ptr_array_add(good, folder->entries->pdata[i]);
    if (!good->len)
        return NULL;
    unsigned index = turn % good->len;
    struct folder_entry *entry = good->pdata[index];
    /* The count has changed since the last turn. A step back, unlike one forward, isn't in the way
     * of the next turn, so signs that share a clock come together again. */
    if (g_strcmp0(entry->path, folder->prior) == 0)
        return good->pdata[(index + good->len - 1) % good->len];
    return entry;
}

static void begin_turn(struct folder *folder, unsigned turn)
{
    if (turn == folder->turn)
        return;
    g_clear_pointer(&folder->prior, g_free);
    if (turn == folder->turn + 1)
        folder->prior = g_steal_pointer(&folder->shown);
    g_clear_pointer(&folder->shown, g_free);
    folder->turn = turn;
}

static void name_bad_entries(const struct folder *folder, struct findings *findings, bool again)
{
    for (unsigned i = 0; i < folder->entries->len; i++) {
        struct folder_entry *entry = folder->entries->pdata[i];
        if (entry->verdict != ENTRY_BAD || !entry->error || (entry->named && !again))
            continue;
        findings_report(findings, SEVERITY_WARNING, "picture", "skipping %s",
                        entry->error->message);
        entry->named = true;
    }
}

static void fail_as_empty(const char *path, GError **error)
{
    g_set_error(error, PICTURE_ERROR, PICTURE_ERROR_NONE_IN_FOLDER,
                "the folder has no picture that can be shown (its subfolders don't count)");
    picture_blame(path, error);
}

static cairo_surface_t *load_from_folder(const struct picture_request *request,
                                         struct findings *findings, GError **error)
{
    struct folder *folder = folder_open(request->path, error);
    if (!folder)
        return NULL;
    begin_turn(folder, request->turn);
    cairo_surface_t *picture = NULL;
    for (struct folder_entry *entry; !picture && (entry = entry_for_turn(folder, request->turn));) {
        GError *failure = NULL;
        picture = picture_file_load(entry->path, request, &failure);
        if (picture) {
            g_free(folder->shown);
            folder->shown = g_strdup(entry->path);
        } else {
            folder_entry_reject(entry, failure);
        }
    }
    name_bad_entries(folder, findings, false);
    folder_close(folder);
    if (!picture)
        fail_as_empty(request->path, error);
    return picture;
}

cairo_surface_t *picture_load(const struct picture_request *request, struct findings *findings,
                              GError **error)
{
    if (g_file_test(request->path, G_FILE_TEST_IS_DIR))
        return load_from_folder(request, findings, error);
    return picture_file_load(request->path, request, error);
}

static void check_folder(const char *path, struct findings *findings, GError **error)
{
    struct folder *folder = folder_open(path, error);
    if (!folder)
        return;
    bool any = false;
    for (unsigned i = 0; i < folder->entries->len; i++)
        any |= folder_entry_is_good(folder->entries->pdata[i]);
    name_bad_entries(folder, findings, true);
    folder_close(folder);
    if (!any)
        fail_as_empty(path, error);
}

void picture_check(const char *path, struct findings *findings)
{
    g_autoptr(GError) error = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        check_folder(path, findings, &error);
    else
        folder_verify_lone_file(path, &error);
    if (error)
        findings_report(findings, SEVERITY_FAULT, "picture", "%s", error->message);
}
