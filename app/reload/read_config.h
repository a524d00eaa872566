/* Reads the config for a sign that is to play it, and watches the file from then on. */
#pragma once

#include "app/config/config.h"
#include "base/job.h"
#include "files/watcher.h"

/* From `path`, or with NULL from the first of `places`. `playing` is NULL at the start. */
struct job *read_config_start(const char *path, const char *const *places,
                              const struct config *playing, struct watcher *watcher,
                              void (*wake)(void *waker), void *waker);
/* Ends a job that is done. Unref the config. */
struct config *read_config_finish(struct job *job);
