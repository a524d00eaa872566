/* A folder's pictures in natural order, and what is known of each. That is remembered from one
 * opening to the next, so that a turn reads only new headers and a bad file is named once. */
#pragma once

#include <sys/stat.h>

#include "effects/picture/file.h"

struct folder_entry {
    char *path, *sort_key;
    struct stat status;
    enum { ENTRY_UNSEEN, ENTRY_GOOD, ENTRY_BAD } verdict;
    GError *error;    /* why it is bad; NULL for a file that never claimed to be a picture */
    gint64 judged_at; /* monotonic */
    bool named;       /* to the owner, as bad */
};

struct folder {
    GPtrArray *entries;
    unsigned turn;        /* the latest asked for */
    char *shown, *prior;  /* the paths given at that turn and at the one before, or NULL */
    struct stat verified; /* when the path is a lone file: as it was when it last decoded */
};

/* Lists it afresh. Other threads wait until it is closed. */
struct folder *folder_open(const char *path, GError **error);
void folder_close(struct folder *folder);

bool folder_entry_is_good(struct folder_entry *entry);
/* Takes the error. */
void folder_entry_reject(struct folder_entry *entry, GError *error);

/* picture_file_verify(), spared while the file is unchanged: a reload checks every card's. */
bool folder_verify_lone_file(const char *path, GError **error);
