/* vitrine-decode: the only program that has the picture libraries, and so the only one that a
 * picture can harm.
 */
#include <stdio.h>

#include "files/helpers/decode.h"
#include "files/helpers/helper.h"

static void answer(const char *path, const struct picture_request *request, bool whole)
{
    GError *error = NULL;
    GVariant *value = decode_file(path, request, whole, &error);
    helper_reply(value, error);
}

int main(int argc, char **argv)
{
    helper_init();
    if (argc < 3 || !decode_start())
        return EXIT_FAILURE;
    if (argc == 4 && g_str_equal(argv[1], "decode")) {
        long numbers[4];
        char *rest = argv[2];
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            numbers[i] = strtol(rest, &rest, 10);
        answer(argv[3], &(struct picture_request){numbers[0], numbers[1], numbers[2], numbers[3]},
               true);
    } else {
        for (int i = 2; i < argc; i++)
            answer(argv[i], NULL, g_str_equal(argv[1], "verify"));
    }
    decode_stop();
    return EXIT_SUCCESS;
}
