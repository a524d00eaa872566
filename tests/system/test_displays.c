/* Displays that come, go, lie, or belong to someone else. */
#include <xf86drm.h>

#include "platform/kms/device.h"
#include "tests/system/faults.h"
#include "tests/system/support/sign.h"

#define HOTPLUG_EVENT "udevadm trigger --action=change /sys/class/drm/card0"

static void await_picture(enum monitor monitor, int width, int height)
{
    eventually(machine_shows(monitor, RED, width, height));
    eventually(machine_shows(monitor, BLUE, width, height));
}

static void it_waits_for_a_device_and_then_for_a_display(G_GNUC_UNUSED void **state)
{
    machine_unplug(FIRST_MONITOR);
    machine_remove_gpu(FIRST_MONITOR);
    sign_start(BLINKING);
    assert_true(sign_status_has("Waiting: there is no DRM device"));
    machine_add_gpu(FIRST_MONITOR);
    eventually(sign_status_has("Waiting: no display is connected"));
    machine_plug(FIRST_MONITOR, 320, 240);
    await_recovery(FIRST_MONITOR);
    assert_int_equal(sign_number("NRestarts"), 0);
}

static void it_follows_an_unplug_a_replug_and_another_monitor(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    machine_unplug(FIRST_MONITOR);
    eventually(sign_status_has("Waiting: no display") && !machine_has_signal(FIRST_MONITOR));
    machine_plug(FIRST_MONITOR, 320, 240);
    await_picture(FIRST_MONITOR, 320, 240);
    machine_plug(FIRST_MONITOR, 400, 200);
    await_picture(FIRST_MONITOR, 400, 200);
    assert_true(sign_status_has("Virtual-1 400x200@"));
    assert_int_equal(sign_number("NRestarts"), 0);
}

static void a_late_edid_is_found_without_an_event(G_GNUC_UNUSED void **state)
{
    fault_begin("no-edid");
    sign_start(BLINKING);
    eventually(machine_shows(FIRST_MONITOR, RED, 640, 480));
    fault_end("no-edid");
    await_picture(FIRST_MONITOR, 320, 240);

    /* As when a TV wakes: the mode is kept for a while, but not for ever. */
    int modesets = traced("modeset"), probes = traced("probe");
    fault_begin("no-edid");
    run(HOTPLUG_EVENT);
    eventually(traced("probe") > probes + 2);
    assert_int_equal(traced("modeset"), modesets);
    eventually(machine_shows(FIRST_MONITOR, RED, 640, 480));
}

static void a_display_without_edid_is_not_probed_for_ever_while_it_moves(G_GNUC_UNUSED void **state)
{
    enum { PROBES_OF_THE_FIRST_MINUTE = 7, CONNECTORS = 2 };
    fault_begin("no-edid");
    sign_start(PEELING_CARD "[display]\nmax_fps = 4\n");
    eventually(traced("probe") == PROBES_OF_THE_FIRST_MINUTE * CONNECTORS);
    nap(65);
    assert_int_equal(traced("probe"), PROBES_OF_THE_FIRST_MINUTE * CONNECTORS);
    sign_configure(RESTING RED_CARD);
    fault_end("no-edid");
    eventually(machine_shows(FIRST_MONITOR, RED, 320, 240));
}

static void only_a_bad_link_makes_an_event_set_the_mode_again(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    int probes = traced("probe");
    run(HOTPLUG_EVENT);
    eventually(traced("probe") > probes);
    await_blinking(FIRST_MONITOR);
    assert_int_equal(traced("modeset"), 1);

    fault_begin("bad-link");
    run(HOTPLUG_EVENT);
    eventually(!fault_is_on("bad-link"));
    await_blinking(FIRST_MONITOR);
    assert_int_equal(sign_logged("the link has failed"), 1);
}

static void a_burst_of_fifty_hot_plugs_ends_with_a_picture(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    /* QEMU passes on one change a second at most, so the kernel's own switch makes these. */
    run("cd /sys/class/drm/card0; for i in $(seq 25); do for state in off detect; do "
        "echo $state >card0-Virtual-1/status; echo change >uevent; sleep 0.06; done; done");
    assert_true(sign_logged("Virtual-1: unplugged") > 0);
    machine_plug(FIRST_MONITOR, 360, 240);
    await_picture(FIRST_MONITOR, 360, 240);
    assert_int_equal(sign_number("NRestarts"), 0);
}

/* The word is a small stroke, so its shape tells how the picture is turned. */
static bool word_lies_down(enum monitor monitor)
{
    g_auto(Shot) shot = machine_shoot(monitor);
    struct box ink = {0};
    for (int y = 0; y < shot.height; y++)
        for (int x = 0; x < shot.width; x++)
            if (memcmp(shot.pixels + 3 * (y * shot.width + x), shot.pixels, 3) != 0)
                ink = box_union(ink, (struct box){x, y, x + 1, y + 1});
    return ink.right - ink.left > ink.bottom - ink.top;
}

static void several_displays_each_go_their_own_way(G_GNUC_UNUSED void **state)
{
    machine_plug(SECOND_MONITOR, 400, 200);
    machine_add_gpu(PANEL);
    sign_start(BLINKING "[card green]\neffect = pixel-scan\ntext = l\nsize = 0.3\nground = #0f0\n"
                        "[display]\ncards = red, blue\n"
                        "[display Virtual-2]\ncards = green\nrotate = 90\n"
                        "[display Virtual-3]\ncards = green\nmode = 800x600\n");
    await_picture(FIRST_MONITOR, 320, 240);
    eventually(machine_shows(SECOND_MONITOR, GREEN, 400, 200) && word_lies_down(SECOND_MONITOR));
    eventually(machine_shows(PANEL, GREEN, 800, 600));
    assert_false(word_lies_down(PANEL));

    machine_unplug(SECOND_MONITOR);
    eventually(!machine_has_signal(SECOND_MONITOR));
    assert_true(machine_shows(PANEL, GREEN, 800, 600));
    machine_remove_gpu(PANEL);
    eventually(!sign_status_has("Virtual-3"));
    await_blinking(FIRST_MONITOR);
    machine_plug(SECOND_MONITOR, 400, 200);
    eventually(machine_shows(SECOND_MONITOR, GREEN, 400, 200));
    assert_int_equal(sign_logged("Virtual-1: "), 1);
    assert_int_equal(sign_number("NRestarts"), 0);
}

static void a_display_that_cannot_be_lit_leaves_the_other_alone(G_GNUC_UNUSED void **state)
{
    fault_begin("refuse-second");
    sign_override(SHORT_WATCHDOG);
    machine_plug(SECOND_MONITOR, 400, 200);
    sign_start_blinking(BLINKING);
    nap(13);
    assert_true(sign_status_has("Virtual-2 400x200@") && sign_status_has("refused"));
    fault_end("refuse-second");
    await_recovery(SECOND_MONITOR);
    assert_int_equal(traced("open"), 1);
    assert_int_equal(sign_logged("Virtual-2: the kernel refused"), 1);
}

static void a_first_card_without_kms_is_passed_over(G_GNUC_UNUSED void **state)
{
    machine_remove_gpu(FIRST_MONITOR);
    run("modprobe vgem");
    machine_add_gpu(FIRST_MONITOR);
    run("test -e /sys/class/drm/card1-Virtual-1");
    sign_start_blinking(BLINKING);
    run("! readlink /proc/%ld/fd/* | grep -q card0", sign_number("MainPID"));

    /* Like the Pi's v3d when it loads late, it may be what software rendering stood in for. */
    run("rmmod vgem; udevadm settle; sleep 1; modprobe vgem");
    eventually(traced("open") == 2);
    await_blinking(FIRST_MONITOR);
}

static void a_display_that_cannot_tell_is_used_only_alone(G_GNUC_UNUSED void **state)
{
    fault_begin("unknown");
    sign_start_blinking(BLINKING);
    machine_plug(SECOND_MONITOR, 400, 200);
    await_picture(SECOND_MONITOR, 400, 200);
    assert_false(machine_has_signal(FIRST_MONITOR));
}

static void a_disabled_display_is_dark(G_GNUC_UNUSED void **state)
{
    machine_add_gpu(PANEL);
    machine_plug(SECOND_MONITOR, 400, 200);
    sign_start_blinking(BLINKING "[display]\nenabled = no\n[display Virtual-1]\nenabled = yes\n"
                                 "[display HDMI-A-1]\nrotate = 90\n");
    assert_false(machine_has_signal(SECOND_MONITOR));
    assert_false(machine_has_signal(PANEL));
    eventually(sign_logged("\"HDMI-A-1\" matches no display; this machine has Virtual-1, "
                           "Virtual-2 and Virtual-3") == 1);
}

static uint32_t add_dumb_framebuffer(int fd, int width, int height)
{
    struct drm_mode_create_dumb dumb = {.width = width, .height = height, .bpp = 32};
    uint32_t id;
    assert_int_equal(drmIoctl(fd, DRM_IOCTL_MODE_CREATE_DUMB, &dumb), 0);
    assert_int_equal(drmModeAddFB(fd, width, height, 24, 32, dumb.pitch, dumb.handle, &id), 0);
    return id;
}

static void what_the_last_owner_left_is_cleared(G_GNUC_UNUSED void **state)
{
    machine_plug(SECOND_MONITOR, 400, 200);
    struct kms_device *owner = kms_device_open("/dev/dri/card0", NULL);
    assert_true(owner && kms_device_probe(owner, NULL));
    for (int i = 0; i < 2; i++) {
        struct kms_connector *connector = owner->connectors->pdata[i];
        drmModeModeInfo mode = *kms_modes_find(connector->modes, 800, 600, 0);
        assert_int_equal(drmModeSetCrtc(owner->fd, owner->crtcs[i].id,
                                        add_dumb_framebuffer(owner->fd, 800, 600), 0, 0,
                                        &connector->object.id, 1, &mode),
                         0);
    }
    struct drm_mode_create_dumb cursor = {.width = 64, .height = 64, .bpp = 32};
    assert_int_equal(drmIoctl(owner->fd, DRM_IOCTL_MODE_CREATE_DUMB, &cursor), 0);
    assert_int_equal(drmModeSetCursor(owner->fd, owner->crtcs[0].id, cursor.handle, 64, 64), 0);
    const char *planes_in_use = "grep -c '^.fb=[1-9]' /sys/kernel/debug/dri/0/state";
    assert_int_equal(number_from("%s", planes_in_use), 3);
    /* Kept open, as by a splash that stays up, so that the kernel doesn't tidy after it. */
    drmDropMaster(owner->fd);

    sign_start(BLINKING "[display Virtual-2]\nenabled = no\n");
    await_picture(FIRST_MONITOR, 320, 240);
    long left = number_from("%s", planes_in_use);
    bool second_lit = machine_has_signal(SECOND_MONITOR);
    kms_device_close(owner);
    assert_int_equal(left, 1);
    assert_false(second_lit);
}

static void assert_buffers(const char *kind)
{
    run("rm -f " TRACE);
    sign_start(BLINKING);
    await_blinking(PANEL);
    sign_stop();
    g_auto(GStrv) added = trace_lines("framebuffer ");
    assert_string_equal(added[g_strv_length(added) - 1] + strlen("framebuffer "), kind);
}

static void buffers_fall_back_until_a_test_commit_passes(G_GNUC_UNUSED void **state)
{
    machine_add_gpu(PANEL); /* whose plane lists modifiers */
    machine_remove_gpu(FIRST_MONITOR);
    fault_begin("give-modifiers");
    assert_buffers("listed");
    fault_begin("refuse-modifiers");
    assert_buffers("linear");
    fault_begin("refuse-linear");
    assert_buffers("implicit");
}

static void it_takes_over_from_another_program_without_root(G_GNUC_UNUSED void **state)
{
    run("printf '%%s' '" STILLS PLAIN_CARD(
        "green", "#0f0") "' >/run/other.ini; "
                         "systemd-run -q --unit=helper-other -p Type=notify " WITH_WARM_CACHE
                         " vitrine -c /run/other.ini");
    eventually(machine_shade(FIRST_MONITOR) == GREEN);
    sign_start(BLINKING);
    assert_true(sign_status_has("Waiting: another program holds the display"));
    eventually(traced("probe") > 8);
    assert_int_equal(machine_shade(FIRST_MONITOR), GREEN);
    run("grep -qx tty1 /sys/class/tty/tty0/active && systemctl reload vitrine && "
        "systemctl stop helper-other");
    await_recovery(FIRST_MONITOR);
    run("grep -qx tty11 /sys/class/tty/tty0/active");
    assert_int_equal(sign_logged("another program holds"), 1);
    assert_int_equal(sign_number("NRestarts"), 0);
}

static void a_mode_that_is_lacking_or_refused_gives_way(G_GNUC_UNUSED void **state)
{
    sign_start(BLINKING "[display]\nmode = 1234x567\nrgb_range = limited\n");
    await_picture(FIRST_MONITOR, 320, 240);
    assert_int_equal(sign_logged("has no mode 1234x567, so it gets auto. Its modes: 320x240@"), 1);
    sign_stop();
    fault_begin("refuse-large");
    sign_start(BLINKING "[display]\nmode = 1024x768\n");
    await_picture(FIRST_MONITOR, 640, 480);
    assert_int_equal(sign_logged("using a smaller mode"), 1);
    fault_end("refuse-large");
    await_picture(FIRST_MONITOR, 1024, 768);
}

static void render_limit_picks_a_mode_or_is_scaled_up_from(G_GNUC_UNUSED void **state)
{
    machine_plug(FIRST_MONITOR, 1024, 768);
    sign_start(BLINKING "[display]\nrender_limit = 700\n");
    eventually(machine_shows(FIRST_MONITOR, RED, 640, 480));
    sign_stop();
    sign_start(BLINKING "[display]\nrender_limit = 700\nmode = preferred\n");
    eventually(machine_shows(FIRST_MONITOR, RED, 1024, 768));
}

static void room_for_one_buffer_means_a_smaller_mode_at_once(G_GNUC_UNUSED void **state)
{
    machine_plug(FIRST_MONITOR, 800, 600);
    fault_begin("one-large-buffer");
    sign_start(RESTING RED_CARD);
    eventually(machine_shows(FIRST_MONITOR, RED, 640, 480));
    assert_int_equal(sign_logged("800x600@"), sign_logged("using a smaller mode"));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(room_for_one_buffer_means_a_smaller_mode_at_once),
        system_test(it_waits_for_a_device_and_then_for_a_display),
        system_test(it_follows_an_unplug_a_replug_and_another_monitor),
        system_test(a_late_edid_is_found_without_an_event),
        system_test(a_display_without_edid_is_not_probed_for_ever_while_it_moves),
        system_test(only_a_bad_link_makes_an_event_set_the_mode_again),
        system_test(a_burst_of_fifty_hot_plugs_ends_with_a_picture),
        system_test(several_displays_each_go_their_own_way),
        system_test(a_display_that_cannot_be_lit_leaves_the_other_alone),
        system_test(a_first_card_without_kms_is_passed_over),
        system_test(a_display_that_cannot_tell_is_used_only_alone),
        system_test(a_disabled_display_is_dark),
        system_test(what_the_last_owner_left_is_cleared),
        system_test(buffers_fall_back_until_a_test_commit_passes),
        system_test(it_takes_over_from_another_program_without_root),
        system_test(a_mode_that_is_lacking_or_refused_gives_way),
        system_test(render_limit_picks_a_mode_or_is_scaled_up_from),
    };
    return run_system_tests(tests, argc, argv);
}
