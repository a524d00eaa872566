/* The files that a config names, reached only through helpers, so that none can hang or kill this
 * process. It remembers what was found of each. Calls that take a GCancellable block, and are for
 * any thread but the one that draws. Errors name the file. */
#pragma once

#include "files/child.h"

/* One version of one file. */
struct file {
    char *source; /* as it was listed: this file, or its folder */
    char *path;
    guint64 stamp; /* differs once the file has changed */
    gint64 time;   /* when it was written */
    bool in_folder;
};

struct files_setup {
    struct child_limits limits; /* zero for the usual */
    /* If set, it is called from the default main context when something that was listed has changed
     * and then been quiet, or has begun or ceased to fail. */
    void (*changed)(void *data);
    void *data;
    double quiet_seconds;
};

/* `setup` may be NULL. */
struct files *files_create(const struct files_setup *setup);
struct files *files_ref(struct files *files);
void files_unref(struct files *files);
/* Ends the calls of `changed`, and unrefs it. */
void files_close(struct files *files);
typedef struct files Files; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Files, files_unref)

/* Drops what is remembered of all but this set of paths. */
void files_keep_only(struct files *files, GHashTable *sources);

/* Whether the last listing of this path hung, with or without its subfolders. */
bool files_timed_out(struct files *files, const char *source);
/* Of struct file: the one at `source`, or if that is a folder its pictures in natural order. A
 * slash at the end of `source` takes in its subfolders. */
GArray *files_list(struct files *files, const char *source, GCancellable *cancellable,
                   GError **error);
/* What its last listing left out, in lines for the owner. Free them. */
GStrv files_passed_over(struct files *files, const char *source);
/* For each of these pictures, the text file beside it: an empty one if there is none. Read the
 * replies with child_reply(), as "ay", and unref them. False if there are none. */
bool files_read_captions(struct files *files, char *const *pictures, struct child *child,
                         GCancellable *cancellable, GError **error);
/* Up to so many of a file's first bytes. */
GBytes *files_read_start(struct files *files, const char *path, size_t most,
                         GCancellable *cancellable, GError **error);
/* For a path that must be one file. */
bool files_find(struct files *files, const char *source, struct file *found,
                GCancellable *cancellable, GError **error);
struct file file_copy(const struct file *file);
void file_finish(struct file *file);
typedef struct file File; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(File, file_finish)

/* A file's bytes in this process's memory, for libraries that want a path. */
struct memory_file {
    char *path;
    guint64 stamp;
    int fd;
};

struct memory_file *files_read(struct files *files, const char *source, GCancellable *cancellable,
                               GError **error);
struct memory_file *memory_file_ref(struct memory_file *file);
void memory_file_unref(struct memory_file *file);
