/* Checks what parsing cannot see: the fonts and pictures that a config's cards name. */
#pragma once

#include "app/config/config.h"
#include "files/files.h"

/* Adds to a finding list. It blocks, and so is for a command or a job.
 *
 * With `thorough` it reads the header of every picture in a folder. Without, it stops at the first
 * good one, and names those that are already known to be bad. */
void assets_check(struct config *config, struct files *files, bool thorough, GPtrArray *findings,
                  GCancellable *cancellable);
