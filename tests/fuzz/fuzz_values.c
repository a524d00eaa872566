/* The first byte picks a declared setting, and the rest is its value. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/configs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return -1;
    g_autoptr(GArray) all = configs_declared();
    const struct declared *declared = &g_array_index(all, struct declared, data[0] % all->len);
    g_autoptr(GString) text = g_string_new(declared->opening);
    g_string_append_printf(text, "%s = ", declared->setting->key);
    g_string_append_len(text, (const char *)data + 1, size - 1);
    g_autoptr(Config) config = configs_read(text->str, text->len);
    g_assert_true(configs_behaves(config));
    return 0;
}
