#include "effects/picture/folder.h"

/* A failure may have been the machine's, such as a network folder's or a lack of memory. */
static const gint64 second_chance_after = 10 * G_TIME_SPAN_MINUTE;

/* Several configs' worth, at the most cards that one may have. */
enum { MOST_PATHS_REMEMBERED = 4000 };

/* The process's memory of its folders: it has to outlast every card. */
static GMutex lock;
static GHashTable *folders;

static const char *extension_of(const char *path)
{
    const char *name = strrchr(path, '/');
    return strrchr(name ? name : path, '.');
}

/* By name, since a camera's raw files and unfinished downloads pass for pictures by content. */
static bool may_be_picture(const char *name)
{
    static const char *const extensions[] = {".jpg",  ".jpeg", ".jpe",  ".jfif", ".png", ".webp",
                                             ".heic", ".heif", ".hif",  ".avif", ".gif", ".tif",
                                             ".tiff", ".svg",  ".svgz", NULL};
    if (!extension_of(name))
        return true;
    g_autofree char *extension = g_ascii_strdown(extension_of(name), -1);
    return name[0] != '.' && g_strv_contains(extensions, extension);
}

static struct folder_entry *entry_create(const char *path, const struct stat *status)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    struct folder_entry *entry = g_new0(struct folder_entry, 1);
    entry->path = g_strdup(path);
    entry->sort_key = g_utf8_collate_key_for_filename(folded, -1);
    entry->status = *status;
    return entry;
}

static void entry_destroy(void *data)
{
    struct folder_entry *entry = data;
    g_clear_error(&entry->error);
    g_free(entry->sort_key);
    g_free(entry->path);
    g_free(entry);
}

static int compare_entries(const void *first, const void *second)
{
    const struct folder_entry *a = *(void *const *)first, *b = *(void *const *)second;
    int order = strcmp(a->sort_key, b->sort_key);
    return order ? order : strcmp(a->path, b->path);
}

/* The change time also moves with a file's permissions, and copying tools cannot set it back. */
static bool is_unchanged(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static void list_entries(struct folder *folder, const char *path, GDir *listing)
{
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entry_destroy);
    while (folder->entries->len) {
        struct folder_entry *entry = g_ptr_array_steal_index_fast(folder->entries, 0);
        g_hash_table_replace(known, entry->path, entry);
    }
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        struct stat status = {0};
        if (!may_be_picture(name) || (stat(file, &status) == 0 && S_ISDIR(status.st_mode)))
            continue;
        struct folder_entry *entry = g_hash_table_lookup(known, file);
        if (entry && is_unchanged(&entry->status, &status))
            g_hash_table_steal(known, file);
        else
            entry = entry_create(file, &status);
        g_ptr_array_add(folder->entries, entry);
    }
    g_ptr_array_sort(folder->entries, compare_entries);
}

static void folder_destroy(void *data)
{
    struct folder *folder = data;
    g_ptr_array_set_free_func(folder->entries, entry_destroy);
    g_ptr_array_unref(folder->entries);
    g_free(folder->shown);
    g_free(folder->prior);
    g_free(folder);
}

static struct folder *lock_and_recall(const char *path)
{
    g_mutex_lock(&lock);
    if (!folders)
        folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, folder_destroy);
    struct folder *folder = g_hash_table_lookup(folders, path);
    if (folder)
        return folder;
    if (g_hash_table_size(folders) == MOST_PATHS_REMEMBERED)
        g_hash_table_remove_all(folders);
    folder = g_new0(struct folder, 1);
    folder->entries = g_ptr_array_new();
    g_hash_table_insert(folders, g_strdup(path), folder);
    return folder;
}

struct folder *folder_open(const char *path, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, error);
    if (!listing)
        return NULL;
    struct folder *folder = lock_and_recall(path);
    list_entries(folder, path, listing);
    return folder;
}

bool folder_verify_lone_file(const char *path, GError **error)
{
    struct stat status = {0};
    struct folder *folder = lock_and_recall(path);
    bool good = (stat(path, &status) == 0 && is_unchanged(&folder->verified, &status)) ||
                picture_file_verify(path, error);
    if (good)
        folder->verified = status;
    folder_close(folder);
    return good;
}

void folder_close(struct folder *folder)
{
    if (folder)
        g_mutex_unlock(&lock);
}

void folder_entry_reject(struct folder_entry *entry, GError *error)
{
    g_clear_error(&entry->error);
    entry->error = error;
    entry->verdict = ENTRY_BAD;
    entry->judged_at = g_get_monotonic_time();
    if (!extension_of(entry->path) &&
        g_error_matches(error, PICTURE_ERROR, PICTURE_ERROR_NOT_A_PICTURE))
        g_clear_error(&entry->error);
}

bool folder_entry_is_good(struct folder_entry *entry)
{
    bool again = entry->verdict == ENTRY_BAD &&
                 g_get_monotonic_time() - entry->judged_at > second_chance_after;
    if (entry->verdict == ENTRY_UNSEEN || again) {
        GError *error = NULL;
        if ((again ? picture_file_verify : picture_file_glance)(entry->path, &error))
            entry->verdict = ENTRY_GOOD;
        else
            folder_entry_reject(entry, error);
    }
    return entry->verdict == ENTRY_GOOD;
}
