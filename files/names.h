/* What a file's name says about it. */
#pragma once

#include <stdbool.h>

/* From the last dot of the path's last name, or NULL. */
const char *name_extension(const char *path);
/* Whether a folder's file of this name counts. A file without an extension may be a picture. */
bool name_may_be_picture(const char *name);
/* In any letter case. */
bool name_has_extension(const char *path, const char *extension);
/* The file that holds this picture, and the page from 1, or 0 if the path names none. Free it. */
char *name_without_page(const char *path, int *page);
