#include "files/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/memory.h"

enum { POLL_MILLISECONDS = 20, DYING_POLLS = 50 };

/* The helpers that are running, and their memory together. */
static atomic_uint_fast64_t running, running_bytes;

struct child_limits child_usual_limits(void)
{
    return (struct child_limits){30, MIN(memory_total() / 2, 1024 * MEBIBYTE)};
}

/* Beside the program in a build folder; in PREFIX/lib/vitrine once installed. */
static char *find_helper(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ?: "/");
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    g_autofree char *installed = g_build_filename("../lib/vitrine", name, NULL);
    return g_file_test(beside, G_FILE_TEST_EXISTS) ? g_steal_pointer(&beside)
                                                   : g_canonicalize_filename(installed, folder);
}

/* Not GSubprocess, which forks to close descriptors: copying the sign's page tables would stall a
 * frame. Returns an errno value. */
static int spawn(const struct child *child, const char *path, int output, int noise, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, noise, STDERR_FILENO);
    if (child->fd >= 0)
        posix_spawn_file_actions_adddup2(&actions, child->fd, HELPER_FD);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, HELPER_FD + (child->fd >= 0));
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "NOTIFY_SOCKET");
    int failure = posix_spawn(pid, path, &actions, &attributes, (char **)child->argv, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Its own pages, not those of its libraries. An rlimit would also count address space that is never
 * used, such as threads' stacks. */
static uint64_t resident_bytes(pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", pid), *status = NULL;
    g_file_get_contents(path, &status, NULL, NULL);
    uint64_t kibibytes = 0;
    for (const char *const *name = (const char *[]){"RssAnon:", "VmSwap:", NULL}; *name; name++) {
        const char *field = status ? strstr(status, *name) : NULL;
        kibibytes += field ? g_ascii_strtoull(field + strlen(*name), NULL, 10) : 0;
    }
    return kibibytes * 1024;
}

/* Waits briefly for the end of its stderr, which comes when it exits. What libraries write there
 * names no file, and is dropped. */
static bool has_exited(int noise)
{
    char dropped[4096];
    return poll(&(struct pollfd){.fd = noise, .events = POLLIN}, 1, POLL_MILLISECONDS) > 0 &&
           read(noise, dropped, sizeof dropped) == 0;
}

static void fail_for_memory(const struct child *child, GError **error)
{
    g_set_error(error, FILES_ERROR, FILES_ERROR_OVER_LIMIT,
                "it needs more than the %d MiB of memory that this machine allows a picture; "
                "save a smaller copy",
                (int)(child->limits.bytes / MEBIBYTE));
}

/* `counted` is its share of running_bytes. */
static bool is_within_limits(const struct child *child, pid_t pid, double start, uint64_t *counted,
                             GError **error)
{
    const struct child_limits *limits = &child->limits;
    uint64_t own = resident_bytes(pid), growth = own - *counted;
    uint64_t all = atomic_fetch_add(&running_bytes, growth) + growth;
    *counted = own;
    if (own > limits->bytes)
        fail_for_memory(child, error);
    /* Helpers that each keep to the limit could still fill the machine. The larger give way. */
    else if (all > limits->bytes + limits->bytes / 4 && own * running >= all)
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_UNAVAILABLE,
                            "there was no memory for it beside another large picture");
    else if (clock_seconds() > start + limits->seconds)
        g_set_error(error, FILES_ERROR, FILES_ERROR_OVER_LIMIT, "gave up after %g seconds; %s",
                    limits->seconds,
                    g_str_equal(child->argv[0], READ_PROGRAM)
                        ? "its disk or server doesn't answer"
                        : "it is too slow to draw, or its disk doesn't answer");
    else
        return true;
    return false;
}

static bool judge_exit(const struct child *child, int status, GError **error)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        g_set_error(error, FILES_ERROR, FILES_ERROR_OVER_LIMIT,
                    "%s was killed, most likely because the machine ran out of memory",
                    child->argv[0]);
    else if (WIFSIGNALED(status))
        g_set_error(error, FILES_ERROR, FILES_ERROR_FAILED, "it crashed %s (%s)", child->argv[0],
                    g_strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) == EXIT_NO_MEMORY)
        fail_for_memory(child, error);
    else if (WEXITSTATUS(status) != 0)
        g_set_error(error, FILES_ERROR, FILES_ERROR_UNAVAILABLE,
                    "%s failed with status %d; is the package whole?", child->argv[0],
                    WEXITSTATUS(status));
    else
        return true;
    return false;
}

static bool supervise(struct child *child, pid_t pid, int noise, GCancellable *cancellable,
                      GError **error)
{
    double start = clock_seconds();
    uint64_t counted = 0;
    bool allowed = true;
    running++;
    while (allowed && !has_exited(noise))
        allowed = !g_cancellable_set_error_if_cancelled(cancellable, error) &&
                  is_within_limits(child, pid, start, &counted, error);
    running_bytes -= counted;
    running--;
    if (!allowed) {
        kill(pid, SIGKILL);
        for (int polls = 0; !child->stuck && !has_exited(noise); polls++)
            child->stuck = polls == DYING_POLLS ? pid : 0;
    }
    int status = 0;
    if (!child->stuck)
        TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    return allowed && judge_exit(child, status, error);
}

/* They point into the mapped file, so pixels are not copied. */
static void read_replies(GPtrArray *replies, int output)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(output, true, NULL);
    g_autoptr(GBytes) all = file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
    size_t size;
    const guint64 *words = g_bytes_get_data(all, &size);
    for (size_t at = 0; (at + 1) * sizeof *words <= size;) {
        size_t length = words[at++], start = at * sizeof *words;
        if (length > size - start)
            break;
        g_autoptr(GBytes) bytes = g_bytes_new_from_bytes(all, start, length);
        g_autoptr(GVariant) reply = g_variant_new_from_bytes(G_VARIANT_TYPE_VARIANT, bytes, false);
        g_ptr_array_add(replies, g_variant_get_variant(reply));
        at += (length + sizeof *words - 1) / sizeof *words;
    }
}

bool child_run(struct child *child, GCancellable *cancellable, GError **error)
{
    child->replies = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    g_autofree char *path = find_helper(child->argv[0]);
    int output = memfd_create("replies", MFD_CLOEXEC), noise[2] = {-1, -1};
    pid_t pid = 0;
    int failure = output < 0 || pipe2(noise, O_CLOEXEC) < 0
                      ? errno
                      : spawn(child, path, output, noise[1], &pid);
    if (noise[1] >= 0)
        close(noise[1]);
    if (!pid)
        g_set_error(error, FILES_ERROR, FILES_ERROR_UNAVAILABLE, "can't run %s: %s", path,
                    g_strerror(failure));
    bool ended = pid && supervise(child, pid, noise[0], cancellable, error);
    if (noise[0] >= 0)
        close(noise[0]);
    if (output >= 0) {
        read_replies(child->replies, output);
        close(output);
    }
    return ended;
}

GVariant *child_reply(const struct child *child, guint index, const char *type, GError **error)
{
    GVariant *reply = index < child->replies->len ? child->replies->pdata[index] : NULL;
    if (reply && g_variant_is_of_type(reply, G_VARIANT_TYPE(type)))
        return reply;
    int code = FILES_ERROR_UNAVAILABLE;
    const char *cause = "a helper's answer was not understood; restart the sign";
    if (reply && g_variant_is_of_type(reply, G_VARIANT_TYPE(FAILURE_TYPE)))
        g_variant_get(reply, "(i&s)", &code, &cause);
    g_set_error_literal(error, FILES_ERROR, code, cause);
    return NULL;
}
