#include "tests/fuzz/fuzz.h"
#include "tests/support/configs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Config) config = configs_read((const char *)data, size);
    g_assert_true(configs_behaves(config));
    g_autoptr(Config) stick =
        config_parse_stick(config, "/sign", "/sign/vitrine.ini", (const char *)data, size);
    for (guint i = 0; i < stick->files->len; i++)
        g_assert_true(
            g_str_has_prefix(((struct config_file *)stick->files->pdata[i])->path, "/sign"));
    return 0;
}
