/* Lists of what is wrong with a config. */
#pragma once

#include <stdbool.h>

#include "base/warnings.h"
#include "effects/findings.h"

/* Where something stands in a config. */
struct origin {
    const char *file; /* the config owns it; NULL for the built-in default */
    int line;         /* 0 for the whole file */
};

struct config_finding {
    enum severity severity;
    struct origin origin;
    char *message; /* "FILE:LINE: cause", on one line */
    char *cause;
};

/* Of struct config_finding. Unref it. */
GPtrArray *finding_list_create(void);
G_GNUC_PRINTF(4, 5)
void finding_list_add(GPtrArray *list, enum severity severity, struct origin origin,
                      const char *format, ...);
/* Adds a copy of each of `more`, which may be NULL. */
void finding_list_extend(GPtrArray *list, const GPtrArray *more);
/* Its message, or NULL. */
const char *finding_list_first_error(const GPtrArray *list);
guint finding_list_count(const GPtrArray *list, enum severity severity);
/* Whether it is so long that more is left unsaid. */
bool finding_list_is_full(const GPtrArray *list);
/* The first few go to the log, which is rationed; `status` and `check` have them all. With
 * `warnings`, those that it has had are left out. */
void finding_list_log(const GPtrArray *list, struct warnings *warnings);
/* By file and line. */
void finding_list_sort(GPtrArray *list);

#define finding_list_warn(list, ...) finding_list_add(list, SEVERITY_WARNING, __VA_ARGS__)
