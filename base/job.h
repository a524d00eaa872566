/* Work that may block, on a thread of its own, so that one job never queues behind another. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

struct job_type {
    /* On the thread. It should return soon once cancelled. */
    void (*run)(void *data, GCancellable *cancellable);
    /* In the default main context, once `run` has returned. */
    GDestroyNotify destroy;
};

struct job;

/* Takes `data`. `wake` is called from the default main context when the job is done. With NULL for
 * it there is no thread, and the job is done when this returns. */
struct job *job_start(const struct job_type *type, void *data, void (*wake)(void *), void *waker);
/* Its data once it is done, else NULL. */
void *job_result(const struct job *job);
/* Cancels it if it is still running, and doesn't wait. No `wake` follows. Takes NULL. */
void job_destroy(struct job *job);
