#include "files/sandbox.h"

#include <errno.h>
#include <glib.h>
#include <grp.h>
#include <pwd.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/places.h"
#include "files/path_trace.h"

#define SERVICE_USER "vitrine"

/* ProtectHome= and PrivateTmp= */
static const char *const HIDDEN_ROOTS[] = {"/home", "/root", "/run/user", "/tmp", "/var/tmp"};
/* Group= and SupplementaryGroups= */
static const char *const SERVICE_GROUPS[] = {SERVICE_USER, "video", "render", "input", NULL};

enum { ACCOUNT_BYTES = 4096 };

static bool is_service_user(uid_t uid)
{
    struct passwd account, *found = NULL;
    char buffer[ACCOUNT_BYTES];
    getpwuid_r(uid, &account, buffer, sizeof buffer, &found);
    return found && g_str_equal(found->pw_name, SERVICE_USER);
}

static bool is_service_group(gid_t gid)
{
    struct group group, *found = NULL;
    char buffer[ACCOUNT_BYTES];
    getgrgid_r(gid, &group, buffer, sizeof buffer, &found);
    return found && g_strv_contains(SERVICE_GROUPS, found->gr_name);
}

const char *sandbox_hidden_root(const char *path)
{
    g_auto(GStrv) steps = path_trace(path);
    for (size_t i = 0; i < G_N_ELEMENTS(HIDDEN_ROOTS); i++)
        if (g_strv_contains((const char **)steps, HIDDEN_ROOTS[i]))
            return HIDDEN_ROOTS[i];
    return NULL;
}

char *sandbox_describe_root(const char *root)
{
    return g_strdup_printf("the service's sandbox hides %s; move it to " CONFIG_SYSTEM_FOLDER
                           ", " CONFIG_BOOT_FOLDER " or /srv",
                           root);
}

/* `passing` asks only for the way through a folder. */
static char *judge_mode(const char *path, bool passing)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return NULL;
    mode_t needed = passing ? S_IXOTH : S_ISDIR(status.st_mode) ? S_IROTH | S_IXOTH : S_IROTH;
    if ((status.st_mode & needed) == needed ||
        ((status.st_mode >> 3 & needed) == needed && is_service_group(status.st_gid)) ||
        ((status.st_mode >> 6 & needed) == needed && is_service_user(status.st_uid)) ||
        getxattr(path, "system.posix_acl_access", NULL, 0) > 0) /* set by one who knows */
        return NULL;
    g_autofree char *quoted = g_shell_quote(path);
    return g_strdup_printf("the mode of %s (%04o) keeps the service out; run: sudo chmod %s %s",
                           path, status.st_mode & ALLPERMS, passing ? "a+x" : "a+rX", quoted);
}

char *sandbox_judge_own_mode(const char *path)
{
    return judge_mode(path, false);
}

char *sandbox_judge_modes(const char *path)
{
    g_auto(GStrv) steps = path_trace(path);
    char *hindrance = NULL;
    for (char **step = steps; *step && !hindrance; step++)
        if (!g_file_test(*step, G_FILE_TEST_IS_SYMLINK))
            hindrance = judge_mode(*step, step[1] != NULL);
    return hindrance;
}

char *sandbox_explain_failure(const char *path, int number)
{
    if (!is_service_user(geteuid()))
        return NULL;
    const char *root = sandbox_hidden_root(path);
    if (root)
        return sandbox_describe_root(root);
    return number == EACCES ? sandbox_judge_modes(path) : NULL;
}
