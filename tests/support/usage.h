/* What a process holds, for the soak tests. */
#pragma once

enum { USAGE_KIB, USAGE_DESCRIPTORS, USAGE_THREADS, USAGE_GL_OBJECTS, USAGE_KINDS };

struct usage_count {
    long of[USAGE_KINDS];
};

/* Over several samples, since what is held depends on what is going on. Start zeroed. */
struct usage_range {
    int samples;
    struct usage_count least, most;
};

/* From /proc. Memory is what is resident and not backed by a file; GL objects are left at 0. */
struct usage_count usage_of(long pid);
/* This process's heap in use, which unlike the resident size shows a leak of a few bytes. */
long usage_heap_kib(void);
/* How many threads of base/job.c are running in this process. */
long usage_jobs(void);
void usage_add(struct usage_range *range, struct usage_count sample);
/* Prints both, and fails the test if a late range lies above its early one: for memory, by more
 * than the allowance. */
void usage_assert_flat(struct usage_range early, struct usage_range late, long kib_allowed);
/* The number in this environment variable, else the fallback. */
int usage_rounds(const char *variable, int fallback);
/* It sorts fonts on threads of its own, which hold on to them meanwhile. */
void usage_await_pango(void);
