/* An owner's content that would stop the sign, judged by what is scanned out. */
#include <cairo-pdf.h>

#include "tests/support/expect.h"
#include "tests/support/hard_pictures.h"
#include "tests/system/support/sign.h"

#define CARD_SECONDS 4
#define TURNS "[playlist]\nreduced_motion = yes\nseconds = " G_STRINGIFY(CARD_SECONDS) "\n"
#define POSTER(name, path)                                                                         \
    "[card " name "]\neffect = brick-reveal\ntile = screen\nstyles = plain\npicture = " path "\n"
#define AUTOMOUNT "LABEL=PHOTOS /srv/usb ext4 ro,nofail,x-systemd.automount"

static void write_file(const char *path, char *text)
{
    assert_true(g_file_set_contents(path, text, -1, NULL));
    g_free(text);
}

/* Red and blue follow each other for this long. Their mean time must be their own, and no turn may
 * take the place of another: emulation beside a busy helper allows no finer judgement. */
static void assert_cards_keep_time(double seconds)
{
    await_blinking(FIRST_MONITOR);
    double start = clock_seconds(), changed = start, longest = 0;
    int turns = 0;
    for (enum shade shown = machine_corner_shade(FIRST_MONITOR); changed < start + seconds;
         turns++) {
        shown = shown == RED ? BLUE : RED;
        eventually(machine_corner_shade(FIRST_MONITOR) == shown);
        longest = MAX(longest, clock_seconds() - changed);
        changed = clock_seconds();
    }
    print_message("%d turns of %.2f s on average, and %.2f s at most\n", turns,
                  (changed - start) / turns, longest);
    assert_true(fabs((changed - start) / turns - CARD_SECONDS) < 0.5 && longest < 2 * CARD_SECONDS);
}

static bool status_has(const char *text)
{
    g_autofree char *status = output_of("vitrine status");
    return strstr(status, text);
}

static int add_automount(void **state)
{
    system_reset(state);
    run("mkdir -p /srv/usb /srv/disk/photos; echo '" FLAT_SVG(
        "#0f0") "' >/srv/disk/photos/a.svg; "
                "/sbin/mke2fs -qF -t ext4 -L PHOTOS -d /srv/disk /srv/disk.img 4M >/dev/null; "
                "echo " AUTOMOUNT
                " >>/etc/fstab; systemctl daemon-reload; systemctl start srv-usb.automount");
    return 0;
}

static int remove_automount(G_GNUC_UNUSED void **state)
{
    run("systemctl stop vitrine srv-usb.automount srv-usb.mount; losetup -D; "
        "sed -i /PHOTOS/d /etc/fstab; systemctl daemon-reload");
    return 0;
}

static void other_cards_play_on_time_beside_the_worst_content(G_GNUC_UNUSED void **state)
{
    write_file("/srv/slow.svg", slow_svg());
    write_file("/srv/hungry.svg", hungry_svg(16000));
    sign_start(TURNS RED_CARD POSTER("slow", "/srv/slow.svg") POSTER("hungry", "/srv/hungry.svg")
                   BLUE_CARD POSTER("stick", "/srv/usb/photos"));
    long pid = sign_number("MainPID");
    assert_cards_keep_time(40);
    eventually(status_has("[card slow]: /srv/slow.svg: gave up after 30 seconds") &&
               status_has("[card hungry]: /srv/hungry.svg: it needs more than the") &&
               status_has("[card stick]: can't read /srv/usb/photos: "));
    expect("vitrine status", 1, "display Virtual-1: on");
    expect("vitrine show slow", 1, "gave up after 30 seconds");
    assert_int_equal(sign_logged("slow.svg"), 1);
    assert_int_equal(sign_logged("hungry.svg"), 1);
    assert_in_range(number_from("pgrep -c vitrine-read"), 0, 1);

    run("losetup -f /srv/disk.img");
    eventually(machine_corner_shade(FIRST_MONITOR) == GREEN);
    run("systemctl stop srv-usb.mount; losetup -D");
    eventually(status_has("[card stick]: "));
    assert_cards_keep_time(3 * CARD_SECONDS);
    run("vitrine show red");
    assert_int_equal(sign_number("MainPID"), pid);
    assert_int_equal(traced("modeset"), 1);
    sign_stop();
}

static void a_helper_has_no_display_input_or_socket(G_GNUC_UNUSED void **state)
{
    write_file("/srv/slow.svg", slow_svg());
    sign_start(TURNS RED_CARD POSTER("slow", "/srv/slow.svg"));
    await_shade(RED);
    eventually(succeeds("ls -l /proc/$(pgrep -n vitrine-decode)/fd 2>&1 | grep -q slow.svg"));
    g_autofree char *held =
        output_of("cd /proc/$(pgrep -n vitrine-decode); ls -l fd; cat oom_score_adj; "
                  "ps -o tty= -p $(pgrep -n vitrine-decode)");
    assert_lacks(held, "/dev/dri");
    assert_lacks(held, "/dev/input");
    assert_lacks(held, "tty");
    assert_lacks(held, "socket:");
    assert_contains(held, "\n1000\n");
    sign_stop();
    assert_int_equal(number_from("pgrep -c vitrine-"), 0);
}

static void a_brand_font_and_a_huge_folder_work_in_the_sandbox(G_GNUC_UNUSED void **state)
{
    run("cp $(find /usr/share/fonts -name 'Vollkorn-Bold.*' | head -1) /srv/brand.ttf; "
        "mkdir -p /srv/many; mount -t tmpfs many /srv/many; cd /srv/many; "
        "seq -f %%g.svg 30000 | xargs touch");
    sign_start(RESTING RED_CARD "font = /srv/brand.ttf\n" POSTER("many", "/srv/many"));
    await_shade(RED);
    assert_int_equal(sign_logged("brand.ttf"), 0);
    sign_stop();
    run("umount /srv/many");
}

static void a_pdf_in_a_new_subfolder_is_noticed_and_drawn(G_GNUC_UNUSED void **state)
{
    run("mkdir -p /srv/tree/2027.01; echo '" FLAT_SVG("#f00") "' >/srv/tree/2027.01/a.svg");
    sign_start(RESTING POSTER("tree", "/srv/tree") "subfolders = yes\n");
    await_shade(RED);
    cairo_surface_t *pdf = cairo_pdf_surface_create("/srv/menu.pdf", 320, 240);
    cairo_t *cairo = cairo_create(pdf);
    for (int page = 0; page < 2; page++) {
        cairo_set_source_rgb(cairo, 0, !page, page);
        cairo_paint(cairo);
        cairo_show_page(cairo);
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(pdf);
    run("cd /srv/tree/2027.01; mkdir new; mv /srv/menu.pdf new; rm a.svg");
    await_shade(GREEN);
    run("vitrine next");
    await_shade(BLUE);
}

static void an_empty_config_gets_a_notice(G_GNUC_UNUSED void **state)
{
    sign_start("");
    eventually(status_has("Virtual-1: on"));
    expect("vitrine status", 1, "the file is empty");
    assert_false(sign_status_has("card"));
    sign_configure(RESTING RED_CARD);
    await_shade(RED);
}

static void it_plays_with_its_cache_on_a_full_disk(G_GNUC_UNUSED void **state)
{
    run("mount -t tmpfs -o size=1M,mode=777 full /var/cache/vitrine; "
        "head -c 1M /dev/zero >/var/cache/vitrine/filler");
    sign_start_blinking(BLINKING);
    assert_int_equal(sign_number("NRestarts"), 0);
    sign_stop();
    run("umount /var/cache/vitrine");
}

static void a_pis_boot_partition_shows_no_picture_for_another(G_GNUC_UNUSED void **state)
{
    run("cp /etc/fstab /run/fstab; mkdir -p /boot/firmware; /sbin/mkfs.vfat -C /srv/boot.img 8192 "
        ">/dev/null; "
        "mount -o utf8 /srv/boot.img /boot/firmware; cd /boot/firmware; mkdir p; "
        "echo '" FLAT_SVG("#0f0") "' >p/山.svg; echo '" FLAT_SVG(
            "#00f") "' | tee p/海.svg >café.svg; "
                    "cd; umount /boot/firmware; "
                    "echo '/srv/boot.img  /boot/firmware  vfat  loop,iocharset=ascii,utf8=0  0 0' "
                    ">>/etc/fstab; "
                    "cp /etc/fstab /run/before; mount /boot/firmware");
    sign_start(RESTING POSTER("many", "/boot/firmware/p") POSTER("one", "/boot/firmware/café.svg")
                   RED_CARD);
    await_shade(RED);
    expect("vitrine check", 1, "?.svg: /boot/firmware is mounted without utf8");
    expect("vitrine show one", 1, "café.svg: /boot/firmware is mounted without utf8");
    run("systemctl stop vitrine");

    expect("vitrine init", 1, "Added utf8 to the options of /boot/firmware in /etc/fstab.\nReboot");
    expect("vitrine init", 1, "There is utf8 in the options");
    run("sed s/utf8=0/utf8=0,utf8/ /run/before | cmp /etc/fstab && test ! -e "
        "/boot/firmware/vitrine && "
        "umount /boot/firmware && mount /boot/firmware && systemctl start vitrine");
    await_shade(GREEN);
    run("vitrine show many");
    await_shade(BLUE);
    run("vitrine check >/dev/null && systemctl stop vitrine && umount /boot/firmware && rmdir "
        "/boot/firmware && cp /run/fstab /etc");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(a_helper_has_no_display_input_or_socket),
        cmocka_unit_test_setup_teardown(other_cards_play_on_time_beside_the_worst_content,
                                        add_automount, remove_automount),
        system_test(a_brand_font_and_a_huge_folder_work_in_the_sandbox),
        system_test(a_pdf_in_a_new_subfolder_is_noticed_and_drawn),
        system_test(a_pis_boot_partition_shows_no_picture_for_another),
        system_test(an_empty_config_gets_a_notice),
        system_test(it_plays_with_its_cache_on_a_full_disk),
    };
    return run_system_tests(tests, argc, argv);
}
