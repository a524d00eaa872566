#include "app/ipc/protocol.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct request request;
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) reply = reply_create(true);
    if (request_parse(&request, (const char *)data, size, &error)) {
        g_assert_true(request.command <= REQUEST_TEST_CARD && request.position <= SWITCH_AUTO);
        reply_fail(reply, "%s %s", request.display, request.argument);
    } else {
        reply_fail(reply, "%s", error->message);
    }
    /* Whatever a client sends, the answer is one line of JSON. */
    g_autofree char *answer = reply_format(reply, false);
    g_autoptr(JsonNode) parsed = json_from_string(answer, NULL);
    g_assert_true(parsed && strchr(answer, '\n')[1] == '\0');
    return 0;
}
