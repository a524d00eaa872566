/* vitrine-preview in a real window, worked with xdotool and seen from the X server. */
#include <X11/Xutil.h>
#include <gio/gio.h>

#include "tests/support/show.h"

#define CARD(name, color) "[card " name "]\ntext = scanline\nground = " color "\n"
#define SLOWLY NO_VIRTUAL_CURSOR "[playlist]\nseconds = 600\n"

enum { SCREEN_WIDTH = 1400, SCREEN_HEIGHT = 900, PATIENCE_SECONDS = 30 };

struct desktop {
    struct album *album;
    Display *display;
    GSubprocess *manager, *preview;
};

#define wait_until(condition)                                                                      \
    for (int tries = 0; !(condition); g_usleep(G_USEC_PER_SEC / 10))                               \
        if (++tries > 10 * PATIENCE_SECONDS)                                                       \
    fail_msg("never saw: %s", #condition)

static void xdotool(const char *arguments)
{
    g_autofree char *command = g_strconcat("xdotool ", arguments, NULL);
    int status;
    assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);
}

static Frame *screen(const struct desktop *desktop)
{
    XImage *image = XGetImage(desktop->display, DefaultRootWindow(desktop->display), 0, 0,
                              SCREEN_WIDTH, SCREEN_HEIGHT, AllPlanes, ZPixmap);
    Frame *frame = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SCREEN_WIDTH, SCREEN_HEIGHT);
    memcpy(cairo_image_surface_get_data(frame), image->data,
           (size_t)SCREEN_WIDTH * SCREEN_HEIGHT * 4);
    XDestroyImage(image);
    return frame;
}

static bool is_red(uint32_t pixel)
{
    return pixel == 0xff0000;
}

static bool is_green(uint32_t pixel)
{
    return pixel == 0x00ff00;
}

static bool is_spray(uint32_t pixel)
{
    return pixel == 0xff73cc;
}

static struct pixels seen(const struct desktop *desktop, bool (*wanted)(uint32_t pixel))
{
    g_autoptr(Frame) frame = screen(desktop);
    return frame_select(frame, wanted);
}

static bool fills(const struct desktop *desktop, bool (*wanted)(uint32_t pixel), int width,
                  int height)
{
    struct pixels ground = seen(desktop, wanted);
    return ground.bounds.right - ground.bounds.left == width &&
           ground.bounds.bottom - ground.bounds.top == height &&
           ground.count > 0.9 * width * height;
}

static bool title_has(const char *words)
{
    g_autofree char *title = NULL;
    g_spawn_command_line_sync("xdotool getactivewindow getwindowname", &title, NULL, NULL, NULL);
    return title && strstr(title, words);
}

static void open_preview(struct desktop *desktop, const char *ini)
{
    xdotool("mousemove 0 0");
    desktop->preview = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, BUILD_DIR "/vitrine-preview",
                                        "-c", album_write(desktop->album, "v.ini", ini, -1), NULL);
    wait_until(title_has("Vitrine: "));
}

static void keys_change_the_card_fill_the_screen_and_quit(void **state)
{
    struct desktop *desktop = *state;
    open_preview(desktop, SLOWLY CARD("one", "#f00") CARD("two", "#0f0"));
    wait_until(fills(desktop, is_red, 1280, 720));
    xdotool("key space");
    wait_until(fills(desktop, is_green, 1280, 720) && title_has("two"));
    xdotool("key f");
    wait_until(fills(desktop, is_green, SCREEN_WIDTH, SCREEN_HEIGHT));
    xdotool("key Escape");
    wait_until(fills(desktop, is_green, 1280, 720));
    xdotool("getactivewindow windowsize 500 600");
    wait_until(fills(desktop, is_green, 500, 600));
    xdotool("key q");
    assert_true(g_subprocess_wait_check(desktop->preview, NULL, NULL));
}

static void a_saved_config_plays_and_a_bad_one_does_not(void **state)
{
    struct desktop *desktop = *state;
    open_preview(desktop, "[display]\nrotate = 90\n" SLOWLY CARD("one", "#f00"));
    wait_until(fills(desktop, is_red, 432, 768));
    album_write(desktop->album, "v.ini", SLOWLY CARD("one", "#0f0") "txt = oops\n", -1);
    wait_until(title_has("errors"));
    assert_true(fills(desktop, is_red, 432, 768));
    album_write(desktop->album, "v.ini", SLOWLY CARD("one", "#0f0"), -1);
    wait_until(fills(desktop, is_green, 432, 768) && !title_has("errors"));
}

static void the_pool_follows_the_mouse(void **state)
{
    struct desktop *desktop = *state;
    open_preview(desktop, "[input]\nidle_seconds = 100\n" CARD(
                              "one", "#f00") "seconds = 600\nentrance_seconds = 0.1\n");
    xdotool("mousemove 520 450");
    wait_until(fabsf(seen(desktop, is_spray).centre.x - 520) < 50);
    xdotool("mousemove 880 450");
    wait_until(fabsf(seen(desktop, is_spray).centre.x - 880) < 50);
}

static void a_kiosk_takes_the_mouse_and_the_keys(void **state)
{
    struct desktop *desktop = *state;
    open_preview(desktop, SLOWLY "[display]\ncards = one\n[kiosk]\nhome = menu\n" CARD(
                              "one", "#f00") "[card menu]\nbutton = two\n" CARD("two", "#0f0"));
    wait_until(fills(desktop, is_red, 1280, 720));
    xdotool("getactivewindow mousemove --window %1 640 310 click 1");
    wait_until(title_has("menu"));
    xdotool("sleep 0.5 click 1");
    wait_until(fills(desktop, is_green, 1280, 720));
    xdotool("key Escape");
    wait_until(title_has("menu"));
    xdotool("key Escape Return");
    wait_until(title_has("two"));
}

static int close_preview(void **state)
{
    struct desktop *desktop = *state;
    g_subprocess_force_exit(desktop->preview);
    g_subprocess_wait(desktop->preview, NULL, NULL);
    g_clear_object(&desktop->preview);
    return 0;
}

static int open_desktop(void **state)
{
    struct desktop *desktop = *state = g_new0(struct desktop, 1);
    desktop->display = XOpenDisplay(NULL);
    desktop->manager = g_subprocess_new(G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "openbox", NULL);
    if (!desktop->display || !desktop->manager)
        return -1;
    wait_until(XGetSelectionOwner(desktop->display, XInternAtom(desktop->display, "WM_S0", False)));
    return album_setup((void **)&desktop->album);
}

static int close_desktop(void **state)
{
    struct desktop *desktop = *state;
    g_subprocess_force_exit(desktop->manager);
    g_object_unref(desktop->manager);
    XCloseDisplay(desktop->display);
    album_teardown((void **)&desktop->album);
    g_free(desktop);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(keys_change_the_card_fill_the_screen_and_quit, close_preview),
        cmocka_unit_test_teardown(a_saved_config_plays_and_a_bad_one_does_not, close_preview),
        cmocka_unit_test_teardown(a_kiosk_takes_the_mouse_and_the_keys, close_preview),
        cmocka_unit_test_teardown(the_pool_follows_the_mouse, close_preview),
    };
    return cmocka_run_group_tests(tests, open_desktop, close_desktop);
}
