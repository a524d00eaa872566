/* One GLES 3 context on one EGL display. */
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glib.h>
#include <stdbool.h>

struct egl {
    EGLDisplay display;
    bool own_display;   /* one without a native device is the whole process's */
    EGLContext context; /* made without a config, so it suits any of the display's surfaces */
};

/* Mesa maps an index in its shader cache, and dies of SIGBUS when it writes there on a full disk.
 * This turns the cache off if there is no room. Call it before any thread is started. */
void egl_avoid_full_cache(void);

/* Leaves the context current, with no surface. `native` is as for eglGetPlatformDisplay. */
bool egl_init(struct egl *egl, EGLenum platform, void *native, GError **error);
void egl_finish(struct egl *egl);

/* These two are about the current context. */
const char *egl_renderer(void);
bool egl_is_software(void);
