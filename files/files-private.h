/* What files.c and pictures.c share. */
#pragma once

#include "files/files.h"
#include "files/queue.h"

/* How a version of a picture fared. */
struct verdict {
    guint64 stamp;
    GError *error; /* NULL if it is good */
    int pages;
    char *remark;   /* or NULL */
    double expires; /* when a bad one gets another try */
    double wait;    /* how long that was after its last */
};

/* What is remembered of a path in the config. */
struct record {
    enum { LISTING_UNKNOWN, LISTING_WORKED, LISTING_FAILED } listing;
    GError *timeout; /* of the last listing, if it hung */
    int listers;
    GStrv passed_over;
    GHashTable *verdicts; /* by path */
    struct memory_file *copy;
};

struct files {
    struct child_limits limits;
    struct queue *queue;
    struct watcher *watcher; /* may be NULL */
    GMutex lock;             /* for the records */
    GHashTable *records;     /* by source */
};

/* With the lock held. */
struct record *files_record(struct files *files, const char *source);
void files_note_change(struct files *files, const char *source);
/* Makes the message "LEAD PATH: cause", on one line whatever the path holds. */
void files_blame(const char *lead, const char *path, GError **error);
