/* What the literal shaders cost: the baseline for `vitrine bench`. */
#include <stdio.h>

#include "app/bench/bench.h"
#include "tests/oracles/oracle.h"

enum { FRAMES = 2 };

static void measure(const struct bench *bench, const char *name, const char *ini, double clock)
{
    struct trial trial;
    trial_init(&trial, bench->gl.gpu, ini, (struct size){bench->width, bench->height});
    for (int frame = 0; frame <= clock * 60; frame++)
        trial_step(&trial, frame / 60.0, NULL);
    double start = 0;
    /* The first frame compiles the shader. */
    for (int frame = 0; frame <= FRAMES; frame++) {
        trial_draw_literally(&trial);
        glFinish();
        start = frame ? start : bench_milliseconds(bench);
    }
    double milliseconds = (bench_milliseconds(bench) - start) / FRAMES;
    printf("%-30s %7.0f %7s copies  %7.0f\n", name,
           milliseconds / bench_copy_milliseconds(bench, 30), "", milliseconds);
    trial_finish(&trial);
}

int main(void)
{
    struct bench bench = {.width = 1920, .height = 1080};
    g_autoptr(GError) error = NULL;
    if (!headless_gl_init(&bench.gl, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return EXIT_FAILURE;
    }
    bench.software = egl_is_software();
    measure(&bench, "brick reveal, literal oracle", "[card a]\neffect = brick-reveal\n", 2);
    measure(&bench, "pixel scan, literal oracle", "[card a]\ntext = scanline\n", 5.5);
    headless_gl_finish(&bench.gl);
    return EXIT_SUCCESS;
}
