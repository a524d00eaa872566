/* Lists of what is wrong with a config. */
#pragma once

#include <stdbool.h>

#include "effects/findings.h"

struct config_finding {
    enum severity severity;
    int line;      /* 0 when it is about the whole file */
    char *message; /* "FILE:LINE: cause", on one line */
};

/* Of struct config_finding. Unref it. */
GPtrArray *finding_list_create(void);
/* `path` is the config's. */
G_GNUC_PRINTF(5, 6)
void finding_list_add(GPtrArray *list, const char *path, enum severity severity, int line,
                      const char *format, ...);
/* Whether it is so long that more is left unsaid. */
bool finding_list_is_full(const GPtrArray *list);
/* The first few go to the log, which is rationed; `status` and `check` have them all. */
void finding_list_log(const GPtrArray *list);
/* By line. */
void finding_list_sort(GPtrArray *list);
