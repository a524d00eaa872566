/* Reads the config for a sign that is to play it, and watches the file from then on. */
#pragma once

#include "app/config/config.h"
#include "base/job.h"
#include "files/watcher.h"

/* `playing` is NULL at the start. */
struct job *read_config_start(const struct config_choice *choice, const struct config *playing,
                              struct watcher *watcher, void (*wake)(void *waker), void *waker);
/* Ends a job that is done. Unref the config. */
struct config *read_config_finish(struct job *job);
