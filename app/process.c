#include "app/process.h"

#include <glib.h>
#include <locale.h>
#include <malloc.h>

void process_init(const char *name)
{
    g_set_prgname(name);
    /* Numbers are read and written the same way in every locale, but {time} and {date} are not. */
    setlocale(LC_CTYPE, "C.UTF-8");
    setlocale(LC_TIME, "");
    /* Left to itself glibc raises this as pictures are freed, and then keeps their memory. */
    mallopt(M_MMAP_THRESHOLD, 1024 * 1024);
}
