#include "tests/support/shell.h"

#include <sys/wait.h>

#include "tests/support/expect.h"

void outcome_finish(struct outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
}

struct outcome shell(const struct album *album, const char *script, int status)
{
    g_autofree char *whole = g_strconcat("vitrine() { $TEST_RUNNER \"$0/vitrine\" \"$@\"; }; "
                                         "export VITRINE_SOCKET=socket; ",
                                         script, NULL);
    const char *argv[] = {"bash", "-c", whole, BUILD_DIR, SOURCE_DIR, NULL};
    struct outcome outcome;
    int result;
    assert_true(g_spawn_sync(album->folder, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                             &outcome.out, &outcome.err, &result, NULL));
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status)
        fail_msg("%s: wait status %#x\n%s%s", script, result, outcome.out, outcome.err);
    return outcome;
}

void shell_expect(const struct album *album, const char *script, int status, const char *out,
                  const char *err)
{
    g_auto(Outcome) outcome = shell(album, script, status);
    assert_contains(outcome.out, out);
    assert_contains(outcome.err, err);
}
