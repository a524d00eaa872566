#include "platform/egl.h"

#include <GLES3/gl3.h>
#include <gio/gio.h>
#include <sys/statvfs.h>

void egl_avoid_full_cache(void)
{
    enum { BYTES_NEEDED = 4 << 20 }; /* the index is 1.3 MB, and the shaders come beside it */
    const char *folder = g_getenv("MESA_SHADER_CACHE_DIR") ?: g_get_user_cache_dir();
    struct statvfs disk;
    if (statvfs(folder, &disk) < 0 || disk.f_flag & ST_RDONLY ||
        (guint64)disk.f_bavail * disk.f_frsize >= BYTES_NEEDED)
        return;
    g_warning("%s is full, so shaders are compiled afresh at each start", folder);
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
}

bool egl_init(struct egl *egl, EGLenum platform, void *native, GError **error)
{
    *egl = (struct egl){.display = eglGetPlatformDisplay(platform, native, NULL),
                        .own_display = native};
    if (!eglInitialize(egl->display, NULL, NULL)) {
        g_set_error(
            error, G_IO_ERROR, G_IO_ERROR_FAILED,
            "no graphics driver would start (EGL error 0x%x); is libgl1-mesa-dri installed?",
            eglGetError());
        egl->display = EGL_NO_DISPLAY;
        return false;
    }
    /* Where the driver can, a GPU reset shows as GL_CONTEXT_LOST and not as a frozen picture. */
    bool reports_resets =
        strstr(eglQueryString(egl->display, EGL_EXTENSIONS), "EGL_EXT_create_context_robustness");
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3,
                                 reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                                                : EGL_NONE,
                                 EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NONE};
    egl->context = eglCreateContext(egl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!egl->context ||
        !eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    "this GPU has no OpenGL ES 3, which Vitrine needs: a Raspberry Pi 4 or newer "
                    "has it, a Pi 3 or older does not");
        egl_finish(egl);
        return false;
    }
    return true;
}

void egl_finish(struct egl *egl)
{
    if (!egl->display)
        return;
    eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (egl->context)
        eglDestroyContext(egl->display, egl->context);
    if (egl->own_display)
        eglTerminate(egl->display);
    *egl = (struct egl){0};
}

const char *egl_renderer(void)
{
    return (const char *)glGetString(GL_RENDERER);
}

bool egl_is_software(void)
{
    return strstr(egl_renderer(), "llvmpipe") || strstr(egl_renderer(), "softpipe");
}
