#include "files/pictures.h"

#include "base/clock.h"
#include "base/lock.h"
#include "base/unicode.h"
#include "files/files-private.h"
#include "files/names.h"

/* A failure may have been the machine's, such as a network folder's or a lack of memory. */
static const double RETRY_SECONDS = 600, LONGEST_RETRY_SECONDS = 24 * 3600;
/* libvips takes longer to start than to read this many headers. */
enum { BATCH = 500 };

/* With the lock held. NULL unless it is of this version. */
static struct verdict *find_verdict(struct files *files, const struct file *picture)
{
    struct verdict *verdict =
        g_hash_table_lookup(files_record(files, picture->source)->verdicts, picture->path);
    return verdict && verdict->stamp == picture->stamp ? verdict : NULL;
}

enum standing { UNTRIED, GOOD, BAD };

static enum standing standing_of(struct files *files, const struct file *picture, GError **error)
{
    HOLD_LOCK(&files->lock);
    const struct verdict *verdict = find_verdict(files, picture);
    if (!verdict || (verdict->error && clock_seconds() > verdict->expires))
        return UNTRIED;
    if (verdict->error && error)
        *error = g_error_copy(verdict->error);
    return verdict->error ? BAD : GOOD;
}

bool picture_is_bad(struct files *files, const struct file *picture, GError **error)
{
    bool bad = standing_of(files, picture, error) == BAD;
    if (error && picture->in_folder && !name_extension(picture->path) &&
        g_error_matches(*error, FILES_ERROR, FILES_ERROR_NOT_A_PICTURE))
        g_clear_error(error);
    return bad;
}

char *picture_remark(struct files *files, const struct file *picture)
{
    HOLD_LOCK(&files->lock);
    const struct verdict *verdict = picture->path ? find_verdict(files, picture) : NULL;
    g_autofree char *line =
        verdict && verdict->remark ? g_strconcat(picture->path, ": ", verdict->remark, NULL) : NULL;
    return line ? unicode_printable(line) : NULL;
}

static bool is_its_own_fault(const GError *error)
{
    return error->domain == FILES_ERROR && error->code != FILES_ERROR_UNAVAILABLE;
}

/* `error` is NULL for a good one. */
static void remember(struct files *files, const struct file *picture, int pages, const char *remark,
                     const GError *error)
{
    HOLD_LOCK(&files->lock);
    const struct verdict *old = find_verdict(files, picture);
    if ((old && old->error) != (error != NULL))
        files_note_change(files, picture->source);
    /* Each try of one that reaches a limit costs the machine that much again. */
    bool costly = old && old->error && g_error_matches(error, FILES_ERROR, FILES_ERROR_OVER_LIMIT);
    double wait = costly ? MIN(4 * old->wait, LONGEST_RETRY_SECONDS) : RETRY_SECONDS;
    struct verdict verdict = {picture->stamp,
                              error ? g_error_copy(error) : NULL,
                              pages,
                              *remark ? g_strdup(remark) : NULL,
                              clock_seconds() + wait,
                              wait};
    g_hash_table_insert(files_record(files, picture->source)->verdicts, g_strdup(picture->path),
                        g_memdup2(&verdict, sizeof verdict));
}

void pictures_try_again(struct files *files, bool costly_too)
{
    HOLD_LOCK(&files->lock);
    GHashTableIter records, verdicts;
    g_hash_table_iter_init(&records, files->records);
    for (struct record *record; g_hash_table_iter_next(&records, NULL, (void **)&record);) {
        g_hash_table_iter_init(&verdicts, record->verdicts);
        for (struct verdict *verdict; g_hash_table_iter_next(&verdicts, NULL, (void **)&verdict);)
            if (costly_too || !g_error_matches(verdict->error, FILES_ERROR, FILES_ERROR_OVER_LIMIT))
                verdict->expires = 0;
    }
}

static cairo_surface_t *surface_of(GVariant *reply, cairo_format_t format, char **remark,
                                   GError **error)
{
    static const cairo_user_data_key_t OWNER = {0};
    int width, height;
    GVariant *rows;
    g_variant_get(reply, "(ii@ays)", &width, &height, &rows, remark);
    if (width < 1 || height < 1 || g_variant_get_size(rows) != 4 * (guint64)width * height) {
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED, "its pixels were cut short");
        g_variant_unref(rows);
        return NULL;
    }
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)g_variant_get_data(rows), format, width, height, 4 * width);
    cairo_surface_set_user_data(surface, &OWNER, rows, (cairo_destroy_func_t)g_variant_unref);
    return surface;
}

cairo_surface_t *picture_decode(struct files *files, const struct file *picture,
                                const struct picture_request *request, GCancellable *cancellable,
                                GError **error)
{
    g_autofree char *numbers = g_strdup_printf("%d %d %d %u", request->width, request->height,
                                               request->fit, request->ground);
    struct child child = {(const char *[]){DECODE_PROGRAM, "decode", numbers, picture->path, NULL},
                          .fd = -1, .limits = files->limits};
    GError *failure = NULL;
    cairo_surface_t *surface = NULL;
    struct ticket *ticket =
        queue_enter(files->queue, LANE_DECODE, picture->path, cancellable, &failure);
    files_blame("", picture->path, &failure);
    /* Only now, since the helper that it waited for may have been on the same picture. */
    if (ticket && standing_of(files, picture, &failure) != BAD) {
        GVariant *reply = child_run(&child, cancellable, &failure)
                              ? child_reply(&child, 0, PIXELS_TYPE, &failure)
                              : NULL;
        g_autofree char *remark = NULL;
        bool clear = request->fit == PICTURE_CUT_OUT;
        surface = reply ? surface_of(reply, clear ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                     &remark, &failure)
                        : NULL;
        g_ptr_array_unref(child.replies);
        files_blame("", picture->path, &failure);
        if (!failure || is_its_own_fault(failure))
            remember(files, picture, !failure, remark ?: "", failure);
    }
    if (ticket)
        queue_leave(files->queue, ticket, child.stuck);
    if (failure)
        g_propagate_error(error, failure);
    return surface;
}

/* A helper that dies is blamed only on the file that it began with. Any later one may have met a
 * limit that the earlier ones used up, and comes first in the next batch. */
static bool judge_batch(struct files *files, struct child *child, const GPtrArray *batch,
                        GCancellable *cancellable, GError **error)
{
    g_autoptr(GError) death = NULL;
    child_run(child, cancellable, &death);
    g_autoptr(GPtrArray) replies = child->replies;
    for (guint i = 0; i < CLAMP(replies->len, 1, batch->len); i++) {
        const struct file *picture = batch->pdata[i];
        g_autoptr(GError) failure = i < replies->len ? NULL : g_steal_pointer(&death);
        GVariant *verdict = failure ? NULL : child_reply(child, i, VERDICT_TYPE, &failure);
        files_blame("", picture->path, &failure);
        if (failure && !is_its_own_fault(failure)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        guint32 pages = 0;
        const char *remark = "";
        if (verdict)
            g_variant_get(verdict, "(u&s)", &pages, &remark);
        remember(files, picture, (int)pages, remark, failure);
    }
    return true;
}

static bool check_batch(struct files *files, const GPtrArray *batch, GCancellable *cancellable,
                        GError **error)
{
    const struct file *first = batch->pdata[0];
    struct ticket *ticket = queue_enter(files->queue, LANE_CHECK, first->path, cancellable, error);
    if (!ticket) {
        files_blame("", first->path, error);
        return false;
    }
    const char **argv = g_new0(const char *, batch->len + 3);
    argv[0] = DECODE_PROGRAM;
    argv[1] = first->in_folder ? "headers" : "verify";
    for (guint i = 0; i < batch->len; i++)
        argv[i + 2] = ((const struct file *)batch->pdata[i])->path;
    struct child child = {argv, .fd = -1, .limits = files->limits};
    bool done = standing_of(files, first, NULL) != UNTRIED ||
                judge_batch(files, &child, batch, cancellable, error);
    queue_leave(files->queue, ticket, child.stuck);
    g_free(argv);
    return done;
}

static bool has_good(struct files *files, const GArray *listing)
{
    for (guint i = 0; i < listing->len; i++)
        if (standing_of(files, &g_array_index(listing, struct file, i), NULL) == GOOD)
            return true;
    return false;
}

bool pictures_check(struct files *files, const GArray *listing, bool all, GCancellable *cancellable,
                    GError **error)
{
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    for (guint first = 0, most = all ? BATCH : 1; all || !has_good(files, listing);
         most = MIN(2 * most, BATCH)) {
        g_ptr_array_set_size(batch, 0);
        for (guint i = first; i < listing->len && batch->len < most; i++) {
            struct file *picture = &g_array_index(listing, struct file, i);
            if (standing_of(files, picture, NULL) == UNTRIED)
                g_ptr_array_add(batch, picture);
            else if (batch->len == 0)
                first++;
        }
        if (batch->len == 0)
            break;
        if (!check_batch(files, batch, cancellable, error))
            return false;
    }
    return true;
}

static int pages_of(struct files *files, const struct file *document)
{
    HOLD_LOCK(&files->lock);
    const struct verdict *verdict = find_verdict(files, document);
    return verdict ? verdict->pages : 0;
}

GArray *pictures_list(struct files *files, const char *source, GCancellable *cancellable,
                      GError **error)
{
    g_autoptr(GArray) listing = files_list(files, source, cancellable, error);
    g_autoptr(GArray) documents = g_array_new(false, false, sizeof(struct file));
    for (guint i = 0; listing && i < listing->len; i++)
        if (name_has_extension(g_array_index(listing, struct file, i).path, ".pdf"))
            g_array_append_val(documents, g_array_index(listing, struct file, i));
    if (!listing || documents->len == 0)
        return g_steal_pointer(&listing);
    if (!pictures_check(files, documents, true, cancellable, error))
        return NULL;

    GArray *pictures = g_array_new(false, false, sizeof(struct file));
    g_array_set_clear_func(pictures, (GDestroyNotify)file_finish);
    for (guint i = 0; i < listing->len; i++) {
        const struct file *file = &g_array_index(listing, struct file, i);
        int pages = name_has_extension(file->path, ".pdf") ? pages_of(files, file) : 1;
        for (int number = 1; number <= MAX(pages, 1); number++) {
            g_autofree char *path = g_strdup_printf("%s/%d", file->path, number);
            struct file page = {file->source, path, file->stamp, file->time, true};
            page = file_copy(pages > 1 ? &page : file);
            g_array_append_val(pictures, page);
        }
    }
    return pictures;
}

void pictures_explain_none(struct files *files, const char *source, const GArray *listing,
                           GError **error)
{
    const struct file *first = &g_array_index(listing, struct file, 0);
    if (listing->len > 0 && !first->in_folder && picture_is_bad(files, first, error))
        return;
    g_set_error_literal(
        error, FILES_ERROR, listing->len > 0 ? FILES_ERROR_FAILED : FILES_ERROR_MISSING,
        g_str_has_suffix(source, "/") ? "the folder has no picture that can be shown"
                                      : "the folder has no picture that can be shown (its "
                                        "subfolders count only with \"subfolders = yes\")");
    files_blame("", source, error);
}
