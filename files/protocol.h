/* What passes between a program and its two helpers. Requests are arguments:
 *
 *   vitrine-read list PATH                           WATCHES_TYPE, then LISTING_TYPE
 *   vitrine-read tree PATH                           the same with subfolders, then their watches
 *   vitrine-read caption PICTURE...                  "ay" for each: its text file, or empty
 *   vitrine-read head PATH COUNT                     "ay": up to so many of its first bytes
 *   vitrine-read copy PATH                           "()", with the bytes on HELPER_FD
 *   vitrine-decode decode "W H FIT GROUND" PATH      PIXELS_TYPE
 *   vitrine-decode headers|verify PATH...            VERDICT_TYPE for each path
 *
 * The third page of a PDF has the path FILE.pdf/3.
 * Replies go to stdout, which is a file in memory. Each is a 64-bit length and then a GVariant of
 * type "v", padded to 8 bytes. One of FAILURE_TYPE may stand in the place of any. */
#pragma once

#include <glib.h>

#define READ_PROGRAM "vitrine-read"
#define DECODE_PROGRAM "vitrine-decode"

#define FAILURE_TYPE "(is)"   /* enum files_error, and the cause */
#define WATCHES_TYPE "a(iay)" /* see watches.h */
/* Whether it is a folder; each file's path, stamp and time; lines that say what was passed over. */
#define LISTING_TYPE "(ba(aytx)as)"
/* Each of these ends with a remark on what can't be drawn, which is mostly empty. */
#define PIXELS_TYPE "(iiays)" /* width, height, and rows in Cairo's format */
#define VERDICT_TYPE "(us)"   /* its pages, 1 for a picture */

/* For `list`, an inotify descriptor, if there is one. */
enum { HELPER_FD = 3 };
/* The exit status of a helper that was refused memory. */
enum { EXIT_NO_MEMORY = 12 };

#define FILES_ERROR g_quark_from_static_string("vitrine-files-error")
enum files_error {
    FILES_ERROR_FAILED,
    FILES_ERROR_MISSING, /* no such file, or an empty folder */
    FILES_ERROR_NOT_A_PICTURE,
    FILES_ERROR_OVER_LIMIT,  /* the helper ran out of time or memory */
    FILES_ERROR_UNAVAILABLE, /* no helper could be started, which is not the file's fault */
};
