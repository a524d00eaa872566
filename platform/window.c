#include "platform/window.h"

#include <SDL.h>
#include <gio/gio.h>

struct window {
    SDL_Window *window;
    SDL_GLContext context;
};

struct window *window_create(int width, int height, GError **error)
{
    /* Left to choose, SDL would fall back to the bare display, or to a window that nobody sees. */
    if (!g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY")) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    "there is no desktop to open a window on; \"vitrine render\" needs none");
        return NULL;
    }
    SDL_SetHint(SDL_HINT_VIDEODRIVER, g_getenv("DISPLAY") ? "x11" : "wayland");
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    struct window *window = g_new0(struct window, 1);
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        window->window = SDL_CreateWindow(
            "Vitrine", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    window->context = window->window ? SDL_GL_CreateContext(window->window) : NULL;
    if (!window->context) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    "cannot open a window with OpenGL ES 3: %s", SDL_GetError());
        window_destroy(window);
        return NULL;
    }
    SDL_SetWindowMinimumSize(window->window, 64, 64);
    SDL_GL_SetSwapInterval(1);
    return window;
}

void window_destroy(struct window *window)
{
    if (!window)
        return;
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->window)
        SDL_DestroyWindow(window->window);
    SDL_Quit();
    g_free(window);
}

static enum key key_of(SDL_Keycode code)
{
    static const SDL_Keycode CODES[PRESSED_OTHER] = {SDLK_LEFT, SDLK_RIGHT,  SDLK_UP,
                                                     SDLK_DOWN, SDLK_RETURN, SDLK_ESCAPE,
                                                     SDLK_HOME, SDLK_PAGEUP, SDLK_PAGEDOWN};
    enum key key = 0;
    while (key < PRESSED_OTHER && CODES[key] != code)
        key++;
    return code == SDLK_BACKSPACE ? PRESSED_BACK : code == SDLK_KP_ENTER ? PRESSED_ENTER : key;
}

static bool translate(const struct window *window, const SDL_Event *from, struct window_event *to)
{
    int width, height;
    SDL_GetWindowSize(window->window, &width, &height);
    switch (from->type) {
    case SDL_QUIT:
        *to = (struct window_event){.kind = WINDOW_CLOSED};
        return true;
    case SDL_WINDOWEVENT:
        *to = (struct window_event){.kind = WINDOW_REDRAW};
        return from->window.event == SDL_WINDOWEVENT_SIZE_CHANGED ||
               from->window.event == SDL_WINDOWEVENT_EXPOSED;
    case SDL_KEYDOWN:
        *to = (struct window_event){WINDOW_KEY, .key = from->key.keysym.sym,
                                    key_of(from->key.keysym.sym)};
        return !from->key.repeat;
    case SDL_MOUSEMOTION:
        *to = (struct window_event){WINDOW_MOUSE, .x = (float)from->motion.x / width,
                                    .y = (float)from->motion.y / height};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *to = (struct window_event){.kind = from->type == SDL_MOUSEBUTTONUP ? WINDOW_RELEASE
                                                                            : WINDOW_CLICK};
        return true;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        *to = (struct window_event){from->type == SDL_FINGERDOWN ? WINDOW_FINGER_DOWN
                                    : from->type == SDL_FINGERUP ? WINDOW_FINGER_UP
                                                                 : WINDOW_FINGER_MOVE,
                                    .finger = from->tfinger.fingerId, .x = from->tfinger.x,
                                    .y = from->tfinger.y};
        return true;
    default:
        return false;
    }
}

bool window_next_event(struct window *window, double seconds, struct window_event *event)
{
    SDL_Event raw;
    for (int wait = MAX(seconds, 0) * 1000; SDL_WaitEventTimeout(&raw, wait); wait = 0)
        if (translate(window, &raw, event))
            return true;
    return false;
}

void window_size(const struct window *window, int *width, int *height)
{
    SDL_GL_GetDrawableSize(window->window, width, height);
}

void window_present(struct window *window)
{
    SDL_GL_SwapWindow(window->window);
}

void window_set_title(struct window *window, const char *title)
{
    if (!g_str_equal(SDL_GetWindowTitle(window->window), title))
        SDL_SetWindowTitle(window->window, title);
}

bool window_is_full_screen(const struct window *window)
{
    return SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
}

void window_set_full_screen(struct window *window, bool full)
{
    SDL_SetWindowFullscreen(window->window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
