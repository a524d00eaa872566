#include "effects/gl/gpu.h"

#include <gio/gio.h>

struct gpu {
    GHashTable *linked; /* GL names, by struct program */
    GLuint in_use;
    int units_in_use;
    GLint largest_texture;
    bool software;
    GError *refusal; /* of a shader, since the last check */
};

struct gpu *gpu_create(bool software, GError **error)
{
    const char *extensions = (const char *)glGetString(GL_EXTENSIONS);
    if (!strstr(extensions, "GL_EXT_color_buffer_float") &&
        !strstr(extensions, "GL_EXT_color_buffer_half_float")) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    "this GPU (%s) cannot draw into half-float textures, which Vitrine needs",
                    glGetString(GL_RENDERER));
        return NULL;
    }
    struct gpu *gpu = g_new0(struct gpu, 1);
    gpu->software = software;
    gpu->linked = g_hash_table_new(NULL, NULL);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->largest_texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    return gpu;
}

void gpu_destroy(struct gpu *gpu)
{
    if (!gpu)
        return;
    glUseProgram(0);
    GHashTableIter programs;
    g_hash_table_iter_init(&programs, gpu->linked);
    for (void *name; g_hash_table_iter_next(&programs, NULL, &name);) {
        glDeleteProgram(*(GLuint *)name);
        g_free(name);
    }
    g_hash_table_unref(gpu->linked);
    g_clear_error(&gpu->refusal);
    g_free(gpu);
}

int gpu_largest_texture(const struct gpu *gpu)
{
    return gpu->largest_texture;
}

bool gpu_is_software(const struct gpu *gpu)
{
    return gpu->software;
}

bool gpu_check(struct gpu *gpu, GError **error)
{
    enum { CONTEXT_LOST = 0x0507, MOST_FLAGS = 8 };
    GLenum first = glGetError();
    for (int i = 0; first && i < MOST_FLAGS && glGetError(); i++)
        continue;
    if (gpu->refusal)
        g_propagate_error(error, g_steal_pointer(&gpu->refusal));
    else if (first == CONTEXT_LOST)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CLOSED, "the GPU was reset");
    else if (first == GL_OUT_OF_MEMORY)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "the GPU is out of memory");
    else if (first)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "the GPU's driver failed (GL error 0x%x)",
                    first);
    else
        return true;
    return false;
}

static void attach_shader(GLuint program, GLenum stage, const char *source, GString *complaints)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    g_string_append(complaints, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* 0 if the driver refuses it. */
static GLuint link_program(const struct program *program, GError **error)
{
    g_autoptr(GString) complaints = g_string_new(NULL);
    GLuint name = glCreateProgram();
    attach_shader(name, GL_VERTEX_SHADER, program->vertex, complaints);
    g_autoptr(GString) fragment = g_string_new(program->fragment);
    if (program->variant) {
        g_autofree char *definition = g_strdup_printf("\n#define %s", program->variant);
        g_string_insert(fragment, strcspn(fragment->str, "\n"), definition);
    }
    attach_shader(name, GL_FRAGMENT_SHADER, fragment->str, complaints);
    glLinkProgram(name);

    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked)
        return name;
    char log[1024] = "";
    glGetProgramInfoLog(name, sizeof log, NULL, log);
    g_string_append(complaints, log);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "the GPU's driver refused the %s shader: %s",
                program->name, g_strchomp(g_strdelimit(complaints->str, "\n", ' ')));
    glDeleteProgram(name);
    return 0;
}

static void set_blend(enum blend blend)
{
    if (blend == BLEND_NONE) {
        glDisable(GL_BLEND);
        return;
    }
    glEnable(GL_BLEND);
    glBlendEquation(blend == BLEND_MAX ? GL_MAX : GL_FUNC_ADD);
    if (blend == BLEND_FADE)
        glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    else
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void gpu_use(struct gpu *gpu, const struct program *program)
{
    const GLuint *known = g_hash_table_lookup(gpu->linked, program);
    GLuint name = known ? *known : link_program(program, gpu->refusal ? NULL : &gpu->refusal);
    if (name && !known)
        g_hash_table_insert(gpu->linked, (void *)program, g_memdup2(&name, sizeof name));
    gpu->in_use = name;
    gpu->units_in_use = 0;
    glUseProgram(name);
    set_blend(program->blend);
}

GLint gpu_uniform(const struct gpu *gpu, const char *name)
{
    return glGetUniformLocation(gpu->in_use, name);
}

void gpu_set_float(struct gpu *gpu, const char *name, float value)
{
    glUniform1f(gpu_uniform(gpu, name), value);
}

void gpu_set_point(struct gpu *gpu, const char *name, struct point value)
{
    glUniform2f(gpu_uniform(gpu, name), value.x, value.y);
}

void gpu_set_color(struct gpu *gpu, const char *name, struct color value)
{
    glUniform3f(gpu_uniform(gpu, name), value.red, value.green, value.blue);
}

void gpu_set_matrix(struct gpu *gpu, const char *name, struct matrix value)
{
    glUniformMatrix3fv(gpu_uniform(gpu, name), 1, GL_TRUE, value.rows[0]);
}

void gpu_set_texture(struct gpu *gpu, const char *name, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + gpu->units_in_use);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform1i(gpu_uniform(gpu, name), gpu->units_in_use++);
}
