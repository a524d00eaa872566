#include "base/job.h"

struct job {
    const struct job_type *type;
    void *data;
    GCancellable *cancellable;
    void (*wake)(void *waker);
    void *waker;
    bool done;
};

static void free_job(struct job *job)
{
    job->type->destroy(job->data);
    g_object_unref(job->cancellable);
    g_free(job);
}

static gboolean on_done(void *data)
{
    struct job *job = data;
    job->done = true;
    if (g_cancellable_is_cancelled(job->cancellable))
        free_job(job);
    else
        job->wake(job->waker);
    return G_SOURCE_REMOVE;
}

static void *run(void *data)
{
    struct job *job = data;
    job->type->run(job->data, job->cancellable);
    g_idle_add_full(G_PRIORITY_DEFAULT, on_done, job, NULL);
    return NULL;
}

struct job *job_start(const struct job_type *type, void *data, void (*wake)(void *), void *waker)
{
    struct job *job = g_new(struct job, 1);
    *job = (struct job){type, data, g_cancellable_new(), wake, waker, .done = !wake};
    /* Not GTask's pool, which has a job wait while ten others are blocked. */
    if (wake)
        g_thread_unref(g_thread_new("job", run, job));
    else
        type->run(data, job->cancellable);
    return job;
}

void *job_result(const struct job *job)
{
    return job->done ? job->data : NULL;
}

void job_destroy(struct job *job)
{
    if (job && job->done)
        free_job(job);
    else if (job)
        g_cancellable_cancel(job->cancellable);
}
