/* FAT file systems that are mounted without UTF-8, as Raspberry Pi OS mounts its boot partition.
 * The kernel then lists each letter outside its character set as "?", and a name with one opens
 * whichever file is the first to be listed so. */
#pragma once

#include <stdbool.h>

/* Where the one that holds this absolute path is mounted, or NULL if it is on no such. Free it. */
char *fat_mount_without_utf8(const char *path);
/* For a mount's options, with commas between. */
bool fat_has_utf8(const char *options);
/* The cause and its remedy if the path's letters are lost on such a mount, else NULL. Free it. */
char *fat_explain_name(const char *path);
