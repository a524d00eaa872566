/* Writes the benchmark's 12-megapixel photo, for first-picture. */
#include "app/bench/bench.h"

int main(int argc, char **argv)
{
    return argc == 2 && bench_write_photo(argv[1], 4000, 3000, NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
}
