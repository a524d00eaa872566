#include "files/files-private.h"

#include <errno.h>
#include <sys/mman.h>

#include "base/lock.h"
#include "base/unicode.h"
#include "files/names.h"
#include "files/watcher.h"

static void verdict_destroy(void *data)
{
    struct verdict *verdict = data;
    g_clear_error(&verdict->error);
    g_free(verdict->remark);
    g_free(verdict);
}

static void record_destroy(void *data)
{
    struct record *record = data;
    g_clear_error(&record->timeout);
    g_strfreev(record->passed_over);
    g_hash_table_unref(record->verdicts);
    memory_file_unref(record->copy);
    g_free(record);
}

struct record *files_record(struct files *files, const char *source)
{
    struct record *record = g_hash_table_lookup(files->records, source);
    if (!record) {
        record = g_new0(struct record, 1);
        record->verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, verdict_destroy);
        g_hash_table_insert(files->records, g_strdup(source), record);
    }
    return record;
}

struct files *files_create(const struct files_setup *setup)
{
    struct files *files = g_atomic_rc_box_new0(struct files);
    files->limits = setup && setup->limits.seconds ? setup->limits : child_usual_limits();
    files->queue = queue_create();
    if (setup && setup->changed)
        files->watcher = watcher_create(setup->quiet_seconds, setup->changed, setup->data);
    g_mutex_init(&files->lock);
    files->records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, record_destroy);
    return files;
}

struct files *files_ref(struct files *files)
{
    return g_atomic_rc_box_acquire(files);
}

static void files_finish(void *data)
{
    struct files *files = data;
    g_hash_table_unref(files->records);
    g_mutex_clear(&files->lock);
    watcher_unref(files->watcher);
    queue_destroy(files->queue);
}

void files_unref(struct files *files)
{
    if (files)
        g_atomic_rc_box_release_full(files, files_finish);
}

void files_close(struct files *files)
{
    if (files && files->watcher)
        watcher_close(watcher_ref(files->watcher));
    files_unref(files);
}

void files_keep_only(struct files *files, GHashTable *sources)
{
    HOLD_LOCK(&files->lock);
    GHashTableIter records;
    g_hash_table_iter_init(&records, files->records);
    for (void *source, *record; g_hash_table_iter_next(&records, &source, &record);) {
        g_autofree char *path = g_canonicalize_filename(source, "/");
        if (g_hash_table_contains(sources, path) || ((struct record *)record)->listers > 0)
            continue;
        if (files->watcher)
            watcher_follow(files->watcher, source, NULL);
        g_hash_table_iter_remove(&records);
    }
}

void files_note_change(struct files *files, const char *source)
{
    if (files->watcher)
        watcher_note_change(files->watcher, source);
}

void files_blame(const char *lead, const char *path, GError **error)
{
    if (!error || !*error)
        return;
    g_autofree char *message = g_strconcat(lead, path, ": ", (*error)->message, NULL);
    g_free((*error)->message);
    (*error)->message = unicode_printable(message);
}

struct file file_copy(const struct file *file)
{
    return (struct file){g_strdup(file->source), g_strdup(file->path), file->stamp, file->time,
                         file->in_folder};
}

void file_finish(struct file *file)
{
    g_clear_pointer(&file->source, g_free);
    g_clear_pointer(&file->path, g_free);
}

static bool run_reader(struct files *files, struct child *child, GCancellable *cancellable,
                       GError **error)
{
    struct ticket *ticket =
        queue_enter(files->queue, LANE_READ, child->argv[2], cancellable, error);
    if (!ticket)
        return false;
    child->limits = files->limits;
    bool ended = child_run(child, cancellable, error);
    queue_leave(files->queue, ticket, child->stuck);
    return ended;
}

static GArray *parse_listing(struct files *files, GVariant *reply, const char *source)
{
    GArray *listing = g_array_new(false, false, sizeof(struct file));
    g_array_set_clear_func(listing, (GDestroyNotify)file_finish);
    gboolean is_folder;
    g_autoptr(GVariantIter) entries = NULL;
    GStrv passed_over;
    g_variant_get(reply, "(ba(aytx)^as)", &is_folder, &entries, &passed_over);
    g_mutex_lock(&files->lock);
    g_strfreev(files_record(files, source)->passed_over);
    files_record(files, source)->passed_over = passed_over;
    g_mutex_unlock(&files->lock);
    struct file file = {.in_folder = is_folder};
    while (g_variant_iter_next(entries, "(^aytx)", &file.path, &file.stamp, &file.time)) {
        file.source = g_strdup(source);
        g_array_append_val(listing, file);
    }
    return listing;
}

static GArray *list_afresh(struct files *files, const char *source, GCancellable *cancellable,
                           GError **error)
{
    g_autofree char *path = g_canonicalize_filename(source, "/");
    const char *verb = strlen(source) > 1 && g_str_has_suffix(source, "/") ? "tree" : "list";
    struct child child = {(const char *[]){READ_PROGRAM, verb, path, NULL},
                          .fd = files->watcher ? watcher_fd(files->watcher) : -1};
    bool ended = run_reader(files, &child, cancellable, error);
    g_autoptr(GPtrArray) replies = child.replies;
    GVariant *watches =
        replies ? child_reply(&child, replies->len > 2 ? 2 : 0, WATCHES_TYPE, NULL) : NULL;
    if (watches && files->watcher) {
        /* A copy, or it would keep the whole listing in memory. */
        g_autoptr(GBytes) bytes =
            g_bytes_new(g_variant_get_data(watches), g_variant_get_size(watches));
        watcher_follow(files->watcher, source,
                       g_variant_new_from_bytes(G_VARIANT_TYPE(WATCHES_TYPE), bytes, false));
    }
    GVariant *reply = ended ? child_reply(&child, 1, LISTING_TYPE, error) : NULL;
    files_blame("can't read ", path, error);
    return reply ? parse_listing(files, reply, source) : NULL;
}

static gboolean is_missing_from(void *path, void *verdict G_GNUC_UNUSED, void *paths)
{
    int page;
    g_autofree char *file = name_without_page(path, &page);
    return !g_hash_table_contains(paths, path) && !g_hash_table_contains(paths, file);
}

static void record_listing(struct files *files, const char *source, const GArray *listing,
                           const GError *error)
{
    struct record *record = files_record(files, source);
    if (record->listing == (listing ? LISTING_FAILED : LISTING_WORKED))
        files_note_change(files, source);
    record->listing = listing ? LISTING_WORKED : LISTING_FAILED;
    g_clear_error(&record->timeout);
    if (g_error_matches(error, FILES_ERROR, FILES_ERROR_OVER_LIMIT))
        record->timeout = g_error_copy(error);
    if (!listing)
        return;
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < listing->len; i++)
        g_hash_table_add(paths, g_array_index(listing, struct file, i).path);
    g_hash_table_foreach_remove(record->verdicts, is_missing_from, paths);
}

GArray *files_list(struct files *files, const char *source, GCancellable *cancellable,
                   GError **error)
{
    g_mutex_lock(&files->lock);
    struct record *record = files_record(files, source);
    /* While one caller waits on a dead mount, the others need not wait again to learn of it. */
    GError *failure = record->timeout && record->listers ? g_error_copy(record->timeout) : NULL;
    GArray *listing = NULL;
    if (!failure) {
        record->listers++;
        g_mutex_unlock(&files->lock);
        listing = list_afresh(files, source, cancellable, &failure);
        g_mutex_lock(&files->lock);
        record->listers--;
        if (!g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
            record_listing(files, source, listing, failure);
    }
    g_mutex_unlock(&files->lock);
    if (failure)
        g_propagate_error(error, failure);
    return listing;
}

GStrv files_passed_over(struct files *files, const char *source)
{
    HOLD_LOCK(&files->lock);
    return g_strdupv(files_record(files, source)->passed_over ?: (char *[]){NULL});
}

bool files_read_captions(struct files *files, char *const *pictures, struct child *child,
                         GCancellable *cancellable, GError **error)
{
    guint count = g_strv_length((char **)pictures);
    const char **argv = g_new0(const char *, count + 3);
    argv[0] = READ_PROGRAM;
    argv[1] = "caption";
    memcpy(argv + 2, pictures, count * sizeof *argv);
    *child = (struct child){argv, .fd = -1};
    bool ended = run_reader(files, child, cancellable, error);
    child->argv = NULL;
    g_free(argv);
    if (!ended)
        g_clear_pointer(&child->replies, g_ptr_array_unref);
    return ended;
}

GBytes *files_read_start(struct files *files, const char *path, size_t most,
                         GCancellable *cancellable, GError **error)
{
    g_autofree char *count = g_strdup_printf("%zu", most);
    struct child child = {(const char *[]){READ_PROGRAM, "head", path, count, NULL}, .fd = -1};
    GVariant *reply =
        run_reader(files, &child, cancellable, error) ? child_reply(&child, 0, "ay", error) : NULL;
    GBytes *bytes = reply ? g_variant_get_data_as_bytes(reply) : NULL;
    g_clear_pointer(&child.replies, g_ptr_array_unref);
    files_blame("can't read ", path, error);
    return bytes;
}

bool files_timed_out(struct files *files, const char *source)
{
    HOLD_LOCK(&files->lock);
    g_autofree char *tree = g_strconcat(source, "/", NULL);
    const struct record *of_tree = g_hash_table_lookup(files->records, tree);
    return files_record(files, source)->timeout || (of_tree && of_tree->timeout);
}

struct memory_file *memory_file_ref(struct memory_file *file)
{
    return file ? g_atomic_rc_box_acquire(file) : NULL;
}

static void memory_file_finish(void *data)
{
    struct memory_file *file = data;
    close(file->fd);
    g_free(file->path);
}

void memory_file_unref(struct memory_file *file)
{
    if (file)
        g_atomic_rc_box_release_full(file, memory_file_finish);
}

/* Cairo caches fonts by path, and a descriptor's number is soon used again. So the stamp is spelt
 * out in steps that lead nowhere, and another file never has the same path. */
static char *unique_path(int fd, guint64 stamp)
{
    GString *path = g_string_new("/proc/self/fd/");
    for (; stamp; stamp >>= 1)
        g_string_append(path, stamp & 1 ? "./" : "../fd/");
    g_string_append_printf(path, "%d", fd);
    return g_string_free(path, false);
}

static struct memory_file *copy_afresh(struct files *files, const struct file *file,
                                       GCancellable *cancellable, GError **error)
{
    int fd = memfd_create("copy", MFD_CLOEXEC);
    if (fd < 0) {
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_UNAVAILABLE, g_strerror(errno));
        return NULL;
    }
    struct memory_file *copy = g_atomic_rc_box_new(struct memory_file);
    *copy = (struct memory_file){unique_path(fd, file->stamp >> 32), file->stamp, fd};
    struct child child = {(const char *[]){READ_PROGRAM, "copy", file->path, NULL}, .fd = fd};
    if (!run_reader(files, &child, cancellable, error) || !child_reply(&child, 0, "()", error))
        g_clear_pointer(&copy, memory_file_unref);
    g_clear_pointer(&child.replies, g_ptr_array_unref);
    return copy;
}

bool files_find(struct files *files, const char *source, struct file *found,
                GCancellable *cancellable, GError **error)
{
    g_autoptr(GArray) listing = files_list(files, source, cancellable, error);
    if (!listing)
        return false;
    if (listing->len != 1 || g_array_index(listing, struct file, 0).in_folder) {
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED, "it is a folder");
        files_blame("can't read ", source, error);
        return false;
    }
    *found = file_copy(&g_array_index(listing, struct file, 0));
    return true;
}

struct memory_file *files_read(struct files *files, const char *source, GCancellable *cancellable,
                               GError **error)
{
    g_auto(File) found = {0};
    const struct file *file = &found;
    if (!files_find(files, source, &found, cancellable, error))
        return NULL;
    g_mutex_lock(&files->lock);
    struct memory_file *copy = files_record(files, source)->copy;
    copy = copy && copy->stamp == file->stamp ? memory_file_ref(copy) : NULL;
    g_mutex_unlock(&files->lock);
    if (copy)
        return copy;

    copy = copy_afresh(files, file, cancellable, error);
    files_blame("can't read ", source, error);
    HOLD_LOCK(&files->lock);
    struct record *record = files_record(files, source);
    memory_file_unref(record->copy);
    record->copy = memory_file_ref(copy);
    return copy;
}
