/* One guest, boot after boot. The argument names the boot, whose last test prepares the next. */
#include <stdio.h>

#include "tests/system/support/sign.h"

#define FOLDER "/boot/firmware/vitrine"
#define PLAIN_PICTURE(path)                                                                        \
    STILLS "[card own]\neffect = brick-reveal\ntile = screen\nstyles = plain\npicture = " path "\n"

static void configure(const char *config)
{
    assert_true(g_file_set_contents(FOLDER "/vitrine.ini", config, -1, NULL));
    run("vitrine reload >/dev/null 2>&1");
}

/* Told by the red of its ground, in the corner, which a glow hardly reaches. */
static bool shows_card(const char *name, int red)
{
    g_auto(Shot) shot = machine_shoot(FIRST_MONITOR);
    return abs(shot.pixels[0] - red) <= 2 && sign_status_has(name);
}

static void print_login_time(void)
{
    eventually(succeeds("test -s /run/login-at"));
    run("awk '{printf \"Boot to a login prompt: %%.1f s\\n\", $1}' /run/login-at");
}

static void await_the_same_picture(void)
{
    eventually((machine_save_screen(FIRST_MONITOR, "now.ppm"),
                succeeds("cmp -s /host/now.ppm /host/kept.ppm")));
    assert_int_equal(sign_number("NRestarts"), 0);
}

static void after_a_purge_it_boots_to_a_login_prompt(G_GNUC_UNUSED void **state)
{
    print_login_time();
    run("[ $(cat /sys/class/tty/tty0/active) = tty1 ]");
    /* Under emulation on a busy host, compiling the shaders can outlast the usual watchdog. */
    run("printf '[Service]\\nWatchdogSec=300' | install -Dm644 /dev/stdin "
        "/etc/systemd/system/vitrine.service.d/slow.conf");
    run("dpkg --install /host/vitrine.deb >/dev/null 2>&1");
    eventually(shows_card("word", 0xfa));
}

static void it_boots_to_both_cards_with_nobody_logged_in(G_GNUC_UNUSED void **state)
{
    print_login_time();
    eventually(shows_card("word", 0xfa));
    run("journalctl -b -qo short-monotonic -u vitrine | tr -d '[]' | "
        "awk '/Virtual-1: 320x240/ {printf \"Boot to the first frame: %%.1f s\\n\", $1; exit}' | "
        "grep .");
    eventually(shows_card("lake", 0xf2));
    run("[ -z \"$(ls /run/systemd/sessions)\" ]");
    assert_int_equal(sign_number("NRestarts"), 0);
    run("systemd-analyze security --threshold=15 vitrine >/run/security && tail -1 /run/security");
}

static void a_starter_folder_on_fat_is_found_with_its_photos(G_GNUC_UNUSED void **state)
{
    run("findmnt -t vfat /boot/firmware >/dev/null && vitrine init >/dev/null");
    eventually(succeeds("vitrine status | grep -q " FOLDER "/vitrine.ini"));
    run("cp /host/red.jpg " FOLDER "/photos/IMG_0001.JPG; "
        "cp /host/blue.heic " FOLDER "/photos/IMG_0002.HEIC; cp /host/green.avif " FOLDER
        "/photos");
    configure(PLAIN_PICTURE("photos"));
    for (enum shade shade = RED; shade <= BLUE; shade++)
        eventually(machine_shade(FIRST_MONITOR) == shade);
}

static void the_largest_picture_loads_under_the_memory_limit(G_GNUC_UNUSED void **state)
{
    configure(STILLS PLAIN_CARD("black", "#000"));
    eventually(shows_card("black", 0));
    run("mkdir /srv/large; cp /host/largest.* /srv/large");
    configure(PLAIN_PICTURE("/srv/large") "seconds = 3600\n");
    eventually(machine_shade(FIRST_MONITOR) == RED);
    assert_int_equal(sign_number("NRestarts"), 0);
    long peak = number_from("cat /sys/fs/cgroup/system.slice/vitrine.service/memory.peak");
    print_message("Peak: %ld of %ld MiB\n", peak >> 20, sign_number("MemoryMax") >> 20);
    assert_in_range(peak, 200 << 20, sign_number("MemoryMax") - 1);
}

static void the_starter_photo_comes_to_rest(G_GNUC_UNUSED void **state)
{
    configure(STILLS
              "[card lake]\neffect = brick-reveal\npicture = photos/lake.png\nseconds = 3600\n");
    eventually(shows_card("lake", 0xf2));
    Shot still = machine_await_still(FIRST_MONITOR);
    shot_finish(&still);
    machine_save_screen(FIRST_MONITOR, "kept.ppm");
    run("systemctl -q unmask plymouth-start && systemctl -q enable early-splash late-splash "
        "dead-network");
}

static void it_follows_a_splash_and_waits_for_no_network(G_GNUC_UNUSED void **state)
{
    assert_int_equal(sign_logged("another program holds the display"), 1);
    await_the_same_picture();
    run("systemctl list-jobs | grep -q 'network-online.target .* waiting'");
    run("systemctl -q disable early-splash late-splash && echo '/dev/vda / ext4 ro' >>/etc/fstab "
        "&& sync");
}

/* Here Plymouth and the sign race for the display. */
static void a_read_only_root_gives_the_same_picture(G_GNUC_UNUSED void **state)
{
    run("findmnt -O ro / >/dev/null");
    eventually(!succeeds("pidof plymouthd >/dev/null"));
    await_the_same_picture();
    run("[ $(cat /sys/class/tty/tty0/active) = tty11 ]");
}

#define ON_BOOT(name, ...)                                                                         \
    if (argc == 2 && g_str_equal(argv[1], name)) {                                                 \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests_name(name, tests, NULL, NULL);                               \
    }

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    ON_BOOT("without-the-sign", cmocka_unit_test(after_a_purge_it_boots_to_a_login_prompt));
    ON_BOOT("installed", cmocka_unit_test(it_boots_to_both_cards_with_nobody_logged_in),
            cmocka_unit_test(a_starter_folder_on_fat_is_found_with_its_photos),
            cmocka_unit_test(the_largest_picture_loads_under_the_memory_limit),
            cmocka_unit_test(the_starter_photo_comes_to_rest));
    ON_BOOT("with-a-splash", cmocka_unit_test(it_follows_a_splash_and_waits_for_no_network));
    ON_BOOT("after-a-power-cut", cmocka_unit_test(a_read_only_root_gives_the_same_picture));
    return EXIT_FAILURE;
}
