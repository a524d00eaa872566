#include "files/helpers/walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>

#include "base/regex.h"
#include "base/unicode.h"
#include "files/names.h"
#include "files/protocol.h"

enum { DEEPEST_FOLDER = 16, MOST_SUBFOLDERS = 5000, PASSED_NAMED = 3 };

struct found {
    char *path, *sort_key;
    guint64 stamp;
    gint64 time;
};

enum passed { PASSED_SUBFOLDER, PASSED_TOO_DEEP, PASSED_UNREADABLE, PASSED_FILE, PASSED_KINDS };

struct walk {
    const char *root;
    GArray *pictures;      /* of struct found */
    GPtrArray *subfolders; /* in the order in which they are read; NULL to keep out of them */
    GHashTable *visited;   /* devices and inodes, so that a loop of links ends */
    GPtrArray *passed[PASSED_KINDS];
};

static void found_finish(void *data)
{
    struct found *found = data;
    g_free(found->path);
    g_free(found->sort_key);
}

/* The change time also moves with a file's permissions, and copying tools cannot set it back. */
static guint64 stamp_of(const struct stat *status)
{
    const guint64 parts[] = {status->st_ino, status->st_size, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    guint64 stamp = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        stamp = (stamp ^ stamp >> 29 ^ parts[i]) * 0x9e3779b97f4a7c15u;
    return stamp;
}

static const char *within_root(const struct walk *walk, const char *path)
{
    return path + strlen(walk->root) + strspn(path + strlen(walk->root), "/");
}

static void add_picture(struct walk *walk, const char *path, const struct stat *status)
{
    g_autofree char *name = g_filename_display_name(within_root(walk, path));
    g_autofree char *folded = g_utf8_casefold(name, -1);
    /* Taken apart, so that an accented letter sorts beside the plain one. */
    g_autofree char *letters = g_utf8_normalize(folded, -1, G_NORMALIZE_NFD);
    struct found found = {g_strdup(path), g_utf8_collate_key_for_filename(letters, -1),
                          stamp_of(status), status->st_mtime};
    g_array_append_val(walk->pictures, found);
}

static int compare_found(const void *first, const void *second)
{
    const struct found *a = first, *b = second;
    return strcmp(a->sort_key, b->sort_key) ?: strcmp(a->path, b->path);
}

static void pass_over(struct walk *walk, enum passed kind, const char *path)
{
    g_ptr_array_add(walk->passed[kind], unicode_printable(within_root(walk, path)));
}

/* What computers, cameras and file servers leave in a folder, and the sign's own files. */
static bool is_litter(const char *name)
{
    const GRegex *litter = STATIC_REGEX(
        "^[.@$]|^(#recycle|#snapshot|__macosx|lost\\+found|lost\\.dir|found\\.\\d+|recycler|"
        "system volume information|thumbs|thumbnails)$|"
        "\\.(txt|ini|db|xmp|aae|thm|[ot]tf)$",
        G_REGEX_CASELESS | G_REGEX_RAW);
    return g_regex_match(litter, name, 0, NULL);
}

static bool is_first_visit(struct walk *walk, const struct stat *status)
{
    return g_hash_table_add(walk->visited, g_strdup_printf("%ju %ju", (uintmax_t)status->st_dev,
                                                           (uintmax_t)status->st_ino));
}

static void add_subfolder(struct walk *walk, const char *path, const struct stat *status)
{
    int depth = 1;
    for (const char *at = within_root(walk, path); *at; at++)
        depth += *at == '/';
    if (!walk->subfolders || depth > DEEPEST_FOLDER)
        pass_over(walk, walk->subfolders ? PASSED_TOO_DEEP : PASSED_SUBFOLDER, path);
    else if (is_first_visit(walk, status))
        g_ptr_array_add(walk->subfolders, g_strdup(path));
}

/* The same for a picture and for what comes with it: a Live Photo's clip, a raw file, a sidecar. */
static char *stem_of(const char *name)
{
    return g_ascii_strdown(name, (gssize)strcspn(name, "."));
}

/* False, with errno, on failure. */
static bool add_folder(struct walk *walk, const char *folder)
{
    struct dirent **entries;
    /* Sorted, so that of two links to one folder every sign takes the same. */
    int count = scandir(folder, &entries, NULL, alphasort);
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < count; i++)
        if (name_extension(entries[i]->d_name) && name_may_be_picture(entries[i]->d_name))
            g_hash_table_add(stems, stem_of(entries[i]->d_name));
    for (int i = 0; i < count; i++) {
        g_autofree char *stem = stem_of(entries[i]->d_name);
        g_autofree struct dirent *entry = entries[i];
        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        struct stat status = {0};
        bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
        if (!is_folder && name_may_be_picture(entry->d_name))
            add_picture(walk, path, &status);
        else if (is_litter(entry->d_name))
            continue;
        else if (is_folder)
            add_subfolder(walk, path, &status);
        else if (!g_hash_table_contains(stems, stem))
            pass_over(walk, PASSED_FILE, path);
    }
    if (count >= 0)
        free(entries);
    return count >= 0;
}

static bool add_tree(struct walk *walk, GError **error)
{
    if (!add_folder(walk, walk->root))
        return false;
    for (guint i = 0; walk->subfolders && i < walk->subfolders->len; i++) {
        if (walk->subfolders->len > MOST_SUBFOLDERS) {
            g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED,
                                "it has more subfolders than the limit of 5,000");
            g_ptr_array_set_size(walk->subfolders, 0);
            return false;
        }
        if (!add_folder(walk, walk->subfolders->pdata[i]))
            pass_over(walk, PASSED_UNREADABLE, walk->subfolders->pdata[i]);
    }
    return true;
}

static void describe_passed(GVariantBuilder *notes, enum passed kind, const GPtrArray *names)
{
    static const char *const REASONS[] = {
        [PASSED_SUBFOLDER] = "subfolders are shown only with \"subfolders = yes\"",
        [PASSED_TOO_DEEP] = "the limit is 16 folders deep",
        [PASSED_UNREADABLE] = "the folder can't be read",
        [PASSED_FILE] = "only pictures and PDFs can be shown",
    };
    if (names->len == 0)
        return;
    g_autoptr(GString) note = g_string_new("passing over");
    for (guint i = 0; i < MIN(names->len, PASSED_NAMED); i++)
        g_string_append_printf(note, "%s %s", i ? "," : "", (char *)names->pdata[i]);
    if (names->len > PASSED_NAMED)
        g_string_append_printf(note, " and %u more", names->len - PASSED_NAMED);
    g_string_append_printf(note, ": %s", REASONS[kind]);
    g_variant_builder_add(notes, "s", note->str);
}

static GVariant *listing_of(const struct walk *walk, bool is_folder)
{
    GVariantBuilder entries, notes;
    g_variant_builder_init(&entries, G_VARIANT_TYPE("a(aytx)"));
    g_array_sort(walk->pictures, compare_found);
    for (guint i = 0; i < walk->pictures->len; i++) {
        const struct found *found = &g_array_index(walk->pictures, struct found, i);
        g_variant_builder_add(&entries, "(^aytx)", found->path, found->stamp, found->time);
    }
    g_variant_builder_init(&notes, G_VARIANT_TYPE_STRING_ARRAY);
    for (int kind = 0; kind < PASSED_KINDS; kind++)
        describe_passed(&notes, kind, walk->passed[kind]);
    return g_variant_new(LISTING_TYPE, is_folder, &entries, &notes);
}

GVariant *walk_path(const char *path, const struct stat *status, GPtrArray *subfolders,
                    GError **error)
{
    struct walk walk = {path, g_array_new(false, false, sizeof(struct found)), subfolders,
                        .visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_array_set_clear_func(walk.pictures, found_finish);
    for (int kind = 0; kind < PASSED_KINDS; kind++)
        walk.passed[kind] = g_ptr_array_new_with_free_func(g_free);
    is_first_visit(&walk, status);
    bool is_folder = S_ISDIR(status->st_mode);
    if (!is_folder)
        add_picture(&walk, path, status);
    GVariant *listing = !is_folder || add_tree(&walk, error) ? listing_of(&walk, is_folder) : NULL;
    int number = errno;
    for (int kind = 0; kind < PASSED_KINDS; kind++)
        g_ptr_array_unref(walk.passed[kind]);
    g_hash_table_unref(walk.visited);
    g_array_unref(walk.pictures);
    errno = number;
    return listing;
}
