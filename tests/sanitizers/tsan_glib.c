/* GLib locks with futexes, which ThreadSanitizer cannot see. That build links this file, to
 * declare the order that GLib guarantees. The linker's --wrap sends it our own calls. */
#include <dlfcn.h>
#include <glib.h>

void happens_before(void *address) __asm__("__tsan_release");
void happens_after(void *address) __asm__("__tsan_acquire");

#define WRAP(function)                                                                             \
    __typeof__(function) real_##function __asm__("__real_" #function);                             \
    __typeof__(function) wrap_##function __asm__("__wrap_" #function)

WRAP(g_thread_pool_new);
WRAP(g_thread_pool_push);
WRAP(g_idle_add_full);
WRAP(g_atomic_rc_box_release_full);

/* These replace GLib's for the other libraries too, whose threads call back into our code. */
#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

void g_mutex_lock(GMutex *mutex)
{
    REAL(g_mutex_lock)(mutex);
    happens_after(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    happens_before(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    happens_before(mutex);
    REAL(g_cond_wait)(cond, mutex);
    happens_after(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    happens_before(mutex);
    gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    happens_after(mutex);
    return signalled;
}

static void run_job(void *job, void *function)
{
    happens_after(job);
    ((GFunc)function)(job, NULL);
}

GThreadPool *wrap_g_thread_pool_new(GFunc function, void *data, int threads, gboolean exclusive,
                                    GError **error)
{
    g_assert(!data);
    return real_g_thread_pool_new(run_job, (void *)function, threads, exclusive, error);
}

gboolean wrap_g_thread_pool_push(GThreadPool *pool, void *job, GError **error)
{
    happens_before(job);
    return real_g_thread_pool_push(pool, job, error);
}

struct call {
    GSourceFunc function;
    void *data;
};

static gboolean run_call(void *data)
{
    const struct call *call = data;
    happens_after(data);
    return call->function(call->data);
}

guint wrap_g_idle_add_full(int priority, GSourceFunc function, void *data, GDestroyNotify notify)
{
    g_assert(!notify);
    struct call *call = g_new(struct call, 1);
    *call = (struct call){function, data};
    happens_before(call);
    return real_g_idle_add_full(priority, run_call, call, g_free);
}

static _Thread_local GDestroyNotify finish;

static void run_finish(void *box)
{
    happens_after(box);
    finish(box);
}

void wrap_g_atomic_rc_box_release_full(void *box, GDestroyNotify function)
{
    finish = function;
    happens_before(box);
    real_g_atomic_rc_box_release_full(box, run_finish);
}
