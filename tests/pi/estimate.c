/* Estimates a Raspberry Pi's work for a 1080p frame: each draw's pixels and vertices, counted in
 * software, times the instructions that the Pi's own compiler makes of its shaders. No shader has
 * a loop or a branch, so all of them are executed.
 *
 *   with-v3d estimate 2>LOG    plays each kind of card on the Pi's driver, which logs its shaders
 *   estimate LOG               plays them again, counting
 */
#include <stdio.h>

#include "app/offline/offline_player.h"

#define STEADY "-- steady frames"
#define STEADY_END "-- steady frames end"

enum { STENCIL_INDEX = 0x1901 }; /* readable through GL_NV_read_stencil, which Mesa has */
enum { WIDTH = 1920, HEIGHT = 1080, COUNTED_EVERY = 6 };
static const double MEAN_LIMIT = 60e6, WORST_LIMIT = 120e6;

/* The linker routes draws through here, and they carry no context. */
static struct {
    GHashTable *instructions; /* by shader source */
    GLuint framebuffer;
    bool counting;
    double work;
} tally;

static char *source_of(GLuint program, GLenum shader_type)
{
    GLuint shaders[2];
    GLint type, length;
    glGetAttachedShaders(program, 2, NULL, shaders);
    glGetShaderiv(shaders[0], GL_SHADER_TYPE, &type);
    GLuint shader = shaders[(GLenum)type != shader_type];
    glGetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &length);
    char *source = g_malloc(length);
    glGetShaderSource(shader, length, NULL, source);
    return source;
}

static double instructions_of(GLenum shader_type)
{
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    char *source = source_of(program, shader_type);
    const int *count = g_hash_table_lookup(tally.instructions, source);
    if (!count)
        g_error("the log has no figure for this shader:\n%s", source);
    g_free(source);
    return *count;
}

struct draw {
    GLenum mode;
    int first, count; /* `first` is -1 for an indexed draw */
    const void *indices;
};

/* NOLINTBEGIN(bugprone-reserved-identifier): the names that `ld --wrap` gives */
void __real_glDrawArrays(GLenum mode, GLint first, GLsizei count);
void __real_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices);
void __wrap_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices);
void __wrap_glDrawArrays(GLenum mode, GLint first, GLsizei count);

static void issue(struct draw draw)
{
    if (draw.first < 0)
        __real_glDrawElements(draw.mode, draw.count, GL_UNSIGNED_INT, draw.indices);
    else
        __real_glDrawArrays(draw.mode, draw.first, draw.count);
}

/* Draws it again into a stencil buffer that counts. */
static double pixels_of(struct draw draw)
{
    GLint target, viewport[4];
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &target);
    glGetIntegerv(GL_VIEWPORT, viewport);
    glBindFramebuffer(GL_FRAMEBUFFER, tally.framebuffer);
    bool scissored = glIsEnabled(GL_SCISSOR_TEST);
    glDisable(GL_SCISSOR_TEST);
    glClear(GL_STENCIL_BUFFER_BIT);
    if (scissored)
        glEnable(GL_SCISSOR_TEST);
    issue(draw);

    size_t size = (size_t)viewport[2] * viewport[3];
    g_autofree uint8_t *counts = g_malloc0(size);
    glReadPixels(0, 0, viewport[2], viewport[3], STENCIL_INDEX, GL_UNSIGNED_BYTE, counts);
    int pixels = 0;
    for (size_t i = 0; i < size; i++)
        pixels += counts[i];
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    return pixels;
}

static void count_and_issue(struct draw draw)
{
    issue(draw);
    if (tally.counting)
        tally.work += pixels_of(draw) * instructions_of(GL_FRAGMENT_SHADER) +
                      (double)draw.count * instructions_of(GL_VERTEX_SHADER);
}

void __wrap_glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    count_and_issue((struct draw){mode, first, count, NULL});
}

void __wrap_glDrawElements(GLenum mode, GLsizei count, GLenum type G_GNUC_UNUSED,
                           const void *indices)
{
    count_and_issue((struct draw){mode, -1, count, indices});
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Programs have the same names in both runs. A vertex runs through two shaders: one bins it. */
static bool read_log(const char *log)
{
    g_autoptr(GRegex) line = g_regex_new("GLSL(\\d+) - MESA_SHADER_(\\w+) shader: (\\d+) inst, "
                                         "\\d+ threads, (\\d+) loops.* (\\d+):\\d+ spills",
                                         0, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int flaws = 0;
    for (g_regex_match(line, log, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) field = g_match_info_fetch_all(match);
        flaws += !g_str_equal(field[4], "0") || !g_str_equal(field[5], "0");
        char *source = source_of(g_ascii_strtoll(field[1], NULL, 10),
                                 field[2][0] == 'F' ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const int *other_stage = g_hash_table_lookup(tally.instructions, source);
        int count = g_ascii_strtoll(field[3], NULL, 10) + (other_stage ? *other_stage : 0);
        if (g_hash_table_add(seen, g_strconcat(field[2], source, NULL)))
            g_hash_table_insert(tally.instructions, g_strdup(source),
                                g_memdup2(&count, sizeof count));
        g_free(source);
    }
    printf("%u shaders, %d with spills or loops\n", g_hash_table_size(tally.instructions), flaws);
    return flaws == 0;
}

/* A compile or a slow path would have been logged between the marks. "export failed" comes
 * from the stand-in for the kernel, at every glFinish. */
static bool steady_frames_were_quiet(const char *log)
{
    g_autoptr(GRegex) noise = g_regex_new(
        "^" STEADY "\\n(?:export failed\\n)*+(?!" STEADY_END ")(.*)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool noisy = g_regex_match(noise, log, 0, &match);
    g_autofree char *first = noisy ? g_match_info_fetch(match, 1) : NULL;
    printf("Compiles and slow paths after the first frame: %s\n", first ?: "none");
    return !noisy && strstr(log, STEADY_END);
}

#define CAFE SOURCE_DIR "/config/examples/shop-window/"
static const char CARDS[] =
    "[card word]\ntext = scanline\n[card lake]\neffect = brick-reveal\n"
    "[card cake]\npicture = " CAFE "cake.svg\ntext = Cherry gateau\ndetail = Dark chocolate\n"
    "qr = https://example.org\nlogo = " CAFE "logo.svg\n"
    "[card over]\npicture = " CAFE
    "cake.svg\ntile = screen\ntext = Cherry gateau\ndetail = Dark chocolate\n";

static bool play(const struct headless_gl *gl, const char *card, const char *log)
{
    g_autoptr(Config) config = config_parse(NULL, CARDS, strlen(CARDS));
    struct offline_player offline = {
        {config, .width = WIDTH, .height = HEIGHT, .only_card = card}, .fps = 60, .date = NAN};
    offline_start(&offline, gl, NULL);
    offline_step(&offline);
    offline_draw(&offline, NULL);
    bool valid = !log || g_hash_table_size(tally.instructions) || read_log(log);

    double sum = 0, worst = 0;
    int frames = 0;
    fputs(log ? "" : STEADY "\n", stderr);
    while (offline_seconds(&offline) < (card ? 12 : 49)) {
        tally.counting = log && card && offline.frame % COUNTED_EVERY == 0;
        tally.work = 0;
        if (!offline_step(&offline))
            continue;
        if (!log || tally.counting)
            offline_draw(&offline, NULL);
        frames += tally.counting;
        sum += tally.work;
        worst = MAX(worst, tally.work);
    }
    fputs(log ? "" : STEADY_END "\n", stderr);
    tally.counting = false;
    offline_finish(&offline);
    if (!log)
        return true;
    printf("%-5s an estimated %5.1f million instructions a frame, and %5.1f at worst\n", card,
           sum / frames / 1e6, worst / 1e6);
    return valid && sum / frames <= MEAN_LIMIT && worst <= WORST_LIMIT &&
           glGetError() == GL_NO_ERROR;
}

static void start_counting(void)
{
    GLuint stencil;
    tally.instructions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    glGenFramebuffers(1, &tally.framebuffer);
    glGenRenderbuffers(1, &stencil);
    glBindRenderbuffer(GL_RENDERBUFFER, stencil);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_STENCIL_INDEX8, WIDTH, HEIGHT);
    glBindFramebuffer(GL_FRAMEBUFFER, tally.framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, stencil);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    /* The player's own targets have no stencil, so this leaves them alone. */
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *log = NULL;
    struct headless_gl gl;
    if ((argc > 1 && !g_file_get_contents(argv[1], &log, NULL, &error)) ||
        !headless_gl_init(&gl, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return EXIT_FAILURE;
    }
    if (log)
        start_counting();
    bool valid = true;
    for (const char *const *card = (const char *[]){"word", "lake", "cake", "over", NULL}; *card;
         card++)
        valid &= play(&gl, *card, log);
    valid &= log ? steady_frames_were_quiet(log) : play(&gl, NULL, NULL);
    headless_gl_finish(&gl);
    return valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
