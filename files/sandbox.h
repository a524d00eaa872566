/* What the service may read, as systemd/vitrine.service and the files' modes decide. Each function
 * returns a cause with its remedy, which the caller frees, or NULL when nothing is in the way. */
#pragma once

/* The folder above `path` that the sandbox hides, or NULL. Links are followed. Not to be freed. */
const char *sandbox_hidden_root(const char *path);
char *sandbox_describe_root(const char *root);
/* Whether modes would keep the service's account from this file. */
char *sandbox_judge_modes(const char *path);
/* The same for the file alone, wherever it may be moved. */
char *sandbox_judge_own_mode(const char *path);
/* Whether a mode or the sandbox is why this process has just had that errno from the file. */
char *sandbox_explain_failure(const char *path, int number);
