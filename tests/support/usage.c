#include "tests/support/usage.h"

#include <glib.h>
#include <malloc.h>
#include <unistd.h>

#include "tests/support/expect.h"

static long status_field(const char *status, const char *name)
{
    const char *field = strstr(status, name);
    return field ? strtol(field + strlen(name), NULL, 10) : -1;
}

/* Those whose names hold the text. */
static long count_threads(long pid, const char *text)
{
    g_autofree char *tasks = g_strdup_printf("/proc/%ld/task", pid);
    g_autoptr(GDir) folder = g_dir_open(tasks, 0, NULL);
    long count = 0;
    for (const char *task; (task = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(tasks, task, "comm", NULL), *name = NULL;
        count += g_file_get_contents(path, &name, NULL, NULL) && strstr(name, text);
    }
    return count;
}

long usage_jobs(void)
{
    g_usleep(2000); /* for a new thread to name itself */
    return count_threads(getpid(), "job");
}

void usage_await_pango(void)
{
    do
        g_usleep(20000); /* for a new thread to name itself */
    while (count_threads(getpid(), "[pango]") > 0);
}

struct usage_count usage_of(long pid)
{
    g_autofree char *status_path = g_strdup_printf("/proc/%ld/status", pid), *status = NULL;
    assert_true(g_file_get_contents(status_path, &status, NULL, NULL));
    struct usage_count usage = {0};
    usage.of[USAGE_KIB] = status_field(status, "RssAnon:") + status_field(status, "RssShmem:");
    /* Mesa's shader cache keeps a pool that grows when work happens to overlap. Those threads are
     * held to a ceiling, and the rest are counted. */
    enum { MOST_POOLED = 16 };
    long pooled = count_threads(pid, ":disk$");
    assert_in_range(pooled, 0, MOST_POOLED);
    usage.of[USAGE_THREADS] = count_threads(pid, "") - pooled;
    g_autofree char *folder_path = g_strdup_printf("/proc/%ld/fd", pid);
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, NULL);
    while (g_dir_read_name(folder))
        usage.of[USAGE_DESCRIPTORS]++;
    return usage;
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
size_t sanitizer_heap(void) __asm__("__sanitizer_get_current_allocated_bytes");
#endif

long usage_heap_kib(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return (long)(sanitizer_heap() / 1024);
#else
    struct mallinfo2 heap = mallinfo2();
    return (long)((heap.uordblks + heap.hblkhd) / 1024);
#endif
}

void usage_add(struct usage_range *range, struct usage_count sample)
{
    if (range->samples++ == 0)
        range->least = sample;
    for (int kind = 0; kind < USAGE_KINDS; kind++) {
        range->least.of[kind] = MIN(range->least.of[kind], sample.of[kind]);
        range->most.of[kind] = MAX(range->most.of[kind], sample.of[kind]);
    }
}

void usage_assert_flat(struct usage_range early, struct usage_range late, long kib_allowed)
{
    static const char *const NAMES[] = {"KiB", "Descriptors", "Threads", "GL objects"};
    assert_true(early.samples > 0 && late.samples > 0);
    for (int kind = 0; kind < USAGE_KINDS && late.most.of[kind]; kind++) {
        print_message("%s: %ld to %ld early, %ld to %ld at the end\n", NAMES[kind],
                      early.least.of[kind], early.most.of[kind], late.least.of[kind],
                      late.most.of[kind]);
        assert_in_range(late.least.of[kind], 1,
                        early.most.of[kind] + (kind == USAGE_KIB ? kib_allowed : 0));
    }
}

int usage_rounds(const char *variable, int fallback)
{
    const char *text = g_getenv(variable);
    return text && *text ? (int)strtol(text, NULL, 10) : fallback;
}
