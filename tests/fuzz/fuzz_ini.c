#include "tests/fuzz/fuzz.h"
#include "tests/support/configs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Config) config = configs_read((const char *)data, size);
    g_assert_true(configs_behaves(config));
    return 0;
}
