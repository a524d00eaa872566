#pragma once

#include <stdint.h>
#include <sys/sysinfo.h>

enum { MEBIBYTE = 1 << 20 };

/* The machine's RAM in bytes. The service's sandbox hides /proc/meminfo. */
static inline uint64_t memory_total(void)
{
    struct sysinfo machine = {0};
    sysinfo(&machine);
    return (uint64_t)machine.totalram * machine.mem_unit;
}
