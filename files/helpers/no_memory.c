/* The kernel refuses outright an allocation that is larger than its RAM, before the parent's limit
 * can be reached. librsvg then leaves an embedded picture out in silence, and others abort. So in
 * vitrine-decode any failed allocation ends the process with a status that tells the true cause.
 * The sanitizers have allocators of their own, which abort. */
#include <stdlib.h>
#include <unistd.h>

#include "files/protocol.h"

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *memory, size_t size) __asm__("__libc_realloc");

static void *checked(void *memory, size_t size)
{
    if (!memory && size > 0)
        _exit(EXIT_NO_MEMORY);
    return memory;
}

void *malloc(size_t size)
{
    return checked(libc_malloc(size), size);
}

void *calloc(size_t nmemb, size_t size)
{
    return checked(libc_calloc(nmemb, size), nmemb && size);
}

void *realloc(void *ptr, size_t size)
{
    return checked(libc_realloc(ptr, size), size);
}

#endif
