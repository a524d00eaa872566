/* Decoding and checking pictures, through vitrine-decode. A picture that fails is remembered, and
 * fails at once until it changes or its wait is over. */
#pragma once

#include <cairo.h>

#include "files/files.h"
#include "files/picture_request.h"

/* How a bad picture in a folder is named, whoever comes across it. */
#define SKIPPING_FORMAT "skipping %s"

/* Upright sRGB, as CAIRO_FORMAT_RGB24, or ARGB32 for a cut-out. */
cairo_surface_t *picture_decode(struct files *files, const struct file *picture,
                                const struct picture_request *request, GCancellable *cancellable,
                                GError **error);
/* Whether it is remembered as bad. `error` stays unset for a folder's file that has no extension
 * and is no picture, since that never claimed to be one. */
bool picture_is_bad(struct files *files, const struct file *picture, GError **error);

/* What was found that can't be drawn of one that is shown all the same, or NULL. Free it. */
char *picture_remark(struct files *files, const struct file *picture);
/* Finds out which of a listing's files are bad: all, or only as far as the first that is good. A
 * lone file is decoded; of a folder's, only the headers are read. False if it could not be done. */
bool pictures_check(struct files *files, const GArray *listing, bool all, GCancellable *cancellable,
                    GError **error);
/* Sets the error for a listing in which every file is bad. */
void pictures_explain_none(struct files *files, const char *source, const GArray *listing,
                           GError **error);
/* Lets bad pictures be tried again; with `costly_too`, even those that reached a helper's limit. */
void pictures_try_again(struct files *files, bool costly_too);
/* As files_list(), with each PDF of several pages replaced by them. */
GArray *pictures_list(struct files *files, const char *source, GCancellable *cancellable,
                      GError **error);
