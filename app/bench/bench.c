#include "app/bench/bench.h"

#include <gio/gio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

#include "effects/gl/quad.h"

bool bench_wants(const struct bench *bench, const char *name)
{
    return !bench->only || strstr(name, bench->only);
}

double bench_milliseconds(const struct bench *bench)
{
    struct timespec now;
    clock_gettime(bench->software ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    struct rusage helpers = {0};
    if (bench->software)
        getrusage(RUSAGE_CHILDREN, &helpers);
    struct timeval theirs;
    timeradd(&helpers.ru_utime, &helpers.ru_stime, &theirs);
    return (now.tv_sec + theirs.tv_sec) * 1e3 + now.tv_nsec / 1e6 + theirs.tv_usec / 1e3;
}

void copier_init(struct copier *copier, const struct bench *bench)
{
    *copier = (struct copier){.bench = bench};
    target_init(&copier->screen, GL_RGBA8, bench->width, bench->height, GL_NEAREST);
    copier->picture = texture_create(GL_RGBA8, bench->width, bench->height, GL_LINEAR);
    void *pixels = g_malloc0_n((size_t)bench->width * bench->height, 4);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, bench->width, bench->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels);
    g_free(pixels);
}

static void copy_once(const struct copier *copier)
{
    quad_copy(copier->bench->gl.gpu, QUAD_WHOLE_TARGET, copier->picture);
    glFinish();
}

void copier_copy(struct copier *copier, int count)
{
    glBindFramebuffer(GL_FRAMEBUFFER, copier->screen.framebuffer);
    glViewport(0, 0, copier->screen.width, copier->screen.height);
    glDisable(GL_SCISSOR_TEST);
    copy_once(copier);
    copy_once(copier);
    double start = bench_milliseconds(copier->bench);
    for (int i = 0; i < count; i++)
        copy_once(copier);
    copier->milliseconds += bench_milliseconds(copier->bench) - start;
    copier->copies += count;
}

double copier_finish(struct copier *copier)
{
    texture_destroy(copier->picture);
    target_finish(&copier->screen);
    return copier->milliseconds / copier->copies;
}

double bench_copy_milliseconds(const struct bench *bench, int count)
{
    struct copier copier;
    copier_init(&copier, bench);
    copier_copy(&copier, count);
    return copier_finish(&copier);
}

double bench_limit(const struct bench *bench, double at_1080p)
{
    return bench->width * bench->height == 1920 * 1080 ? at_1080p : 1.5 * at_1080p;
}

bool bench_start_player(const struct bench *bench, struct offline_player *offline, const char *ini,
                        GError **error)
{
    g_autoptr(Config) config = config_parse(NULL, ini, strlen(ini));
    if (config_has_errors(config)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            finding_list_first_error(config->findings));
        return false;
    }
    offline->setup.config = config;
    offline->setup.width = bench->width;
    offline->setup.height = bench->height;
    offline->fps = 60;
    offline->date = NAN;
    return offline_start(offline, &bench->gl, error);
}
