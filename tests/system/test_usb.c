/* USB sticks, judged by what is scanned out. The sign's own card is red. */
#include "tests/support/hard_pictures.h"
#include "tests/system/support/sign.h"
#include "tests/system/support/sticks.h"

#define POSTERS "[card]\ntile = screen\nstyles = plain\n"
#define OWN RESTING POSTERS RED_CARD
#define MBR ",,c\\n"
/* As a Mac makes it. */
#define GPT_WITH_EFI "label: gpt\\n,2M,U\\n,,L\\n"
#define CONFIG(text) "mkdir vitrine; printf '" text "' >vitrine/vitrine.ini; "

static void await_corner(enum shade shade)
{
    eventually(machine_corner_shade(FIRST_MONITOR) == shade);
}

static void await_status(const char *text)
{
    eventually(succeeds("vitrine status | grep -qF '%s'", text));
}

static bool is_mounted(void)
{
    return succeeds("grep -q /run/media/vitrine /proc/mounts");
}

static void start(const char *config)
{
    sign_start(config);
    await_shade(RED);
}

static void assert_pulling_brings_own_cards(const char *name)
{
    machine_pull_stick(name);
    await_shade(RED);
    eventually(!is_mounted());
}

static void nothing_is_mounted_unless_the_config_asks(G_GNUC_UNUSED void **state)
{
    stick_make("a", MBR, FAT, "picture a.svg '#0f0'");
    run("sha1sum /host/a.img >/run/sum");
    start(OWN);
    machine_plug_stick("a", 0);
    run("udevadm settle; sleep 2; ! systemctl -q is-active vitrine-usb.service");
    assert_false(is_mounted());

    sign_configure(OWN USB_ON "label = other*\n");
    await_status("only sticks with a certain name");
    assert_false(is_mounted());
    sign_configure(OWN USB_ON "label = si*\n");
    await_shade(GREEN);
    expect("findmnt -no OPTIONS /run/media/vitrine", 0, "ro,nosuid,nodev,noexec");
    run("grep -q '^CapEff:.0*$' /proc/$(pgrep vitrine-usb)/status");

    sign_configure(OWN);
    await_shade(RED);
    eventually(!is_mounted() && !succeeds("pgrep vitrine-usb"));
    sign_configure(OWN USB_ON);
    await_shade(GREEN);
    sign_stop();
    eventually(!is_mounted());
    run("sha1sum --quiet -c /run/sum");
}

static void fat_and_exfat_play_with_or_without_a_partition_table(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *table, *format;
    } KINDS[] = {{NULL, FAT}, {MBR, EXFAT}, {NULL, EXFAT}, {GPT_WITH_EFI, FAT}};
    start(OWN USB_ON);
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        stick_make("a", KINDS[i].table, KINDS[i].format,
                   "mkdir été; picture été/山.svg '#0f0'; picture été/海.svg '#00f'");
        machine_plug_stick("a", 0);
        await_corner(GREEN);
        expect("vitrine status", 0, "usb: Playing 2 pictures from the USB stick.");
        run("vitrine next");
        await_corner(BLUE);
        assert_pulling_brings_own_cards("a");
    }
}

static void a_phones_litter_is_passed_over_and_the_first_stick_wins(G_GNUC_UNUSED void **state)
{
    stick_make(
        "a", MBR, FAT,
        "mkdir -p DCIM/100APPLE DCIM/.thumbnails LOST.DIR .Trashes 'System Volume Information'; "
        "for f in DCIM/.thumbnails/1.svg LOST.DIR/77 .Trashes/a.svg DCIM/.trashed-1.svg; do "
        "picture $f blue; done; "
        "cd DCIM/100APPLE; picture IMG_2.SVG '#0f0'; for f in ._IMG_2.SVG IMG_1.MOV IMG_2.AAE "
        ".nomedia; do echo x >$f; done");
    stick_make("b", NULL, FAT, "picture b.svg '#00f'");
    start(OWN USB_ON);
    machine_plug_stick("a", 0);
    await_corner(GREEN);
    machine_plug_stick("b", 0);
    run("udevadm settle; sleep 2");
    expect("vitrine status", 0, "Playing 1 picture from");
    await_shade(GREEN);
    machine_pull_stick("a");
    await_corner(BLUE);
    assert_pulling_brings_own_cards("b");
}

static void the_screen_says_why_a_stick_is_refused(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *format, *fill, *why;
    } STICKS[] = {
        {FAT, ":", "it has no picture or PDF"},
        {FAT, CONFIG(GREEN_CARD "txet = a"), "vitrine/vitrine.ini:5: unknown key"},
        {FAT, CONFIG("[card a]\npicture = ../../../../srv/secret.svg"), "is not on the stick"},
        {FAT, CONFIG("[card a]\npicture = typo.jpg"), "vitrine.ini:2: can"},
        {FAT, CONFIG(GREEN_CARD "until = 2020-01-01"), "its cards are out of date"},
        {EXT4, "ln -s /srv/secret.svg a.svg", "format it as FAT or exFAT"},
    };
    run("echo '" FLAT_SVG("#0f0") "' >/srv/secret.svg");
    start(OWN USB_ON);
    g_auto(Shot) own = machine_shoot(FIRST_MONITOR);
    for (size_t i = 0; i < G_N_ELEMENTS(STICKS); i++) {
        stick_make("a", NULL, STICKS[i].format, STICKS[i].fill);
        machine_plug_stick("a", 0);
        eventually(machine_compare(FIRST_MONITOR, &own).share > 0.05);
        expect("vitrine status", 0, STICKS[i].why);
        assert_int_equal(machine_corner_shade(FIRST_MONITOR), RED);
        machine_pull_stick("a");
        eventually(machine_compare(FIRST_MONITOR, &own).share == 0);
    }
}

static void a_sticks_config_plays_but_changes_no_display_or_hours(G_GNUC_UNUSED void **state)
{
    stick_make(
        "a", NULL, FAT,
        CONFIG(
            "[display]\nenabled = no\n[schedule]\nclosed = 2000-01-01..2099-01-01\n" RESTING POSTERS
            "[card a]\npicture = ../café.svg\n" BLUE_CARD) "picture café.svg '#0f0'");
    start(OWN USB_ON "[display]\ncards = red\n");
    machine_plug_stick("a", 0);
    await_corner(GREEN);
    expect("vitrine status", 0, "a stick can't change [schedule]");
    run("vitrine show blue");
    await_corner(BLUE);
    run("systemctl restart vitrine");
    await_corner(GREEN);
    assert_pulling_brings_own_cards("a");
}

static void it_can_be_pulled_while_a_picture_is_being_read(G_GNUC_UNUSED void **state)
{
    stick_make(
        "a", NULL, FAT,
        "picture 1.svg '#0f0'; picture 2.svg '#00f'; head -c 6M /dev/zero | tr '\\0' ' ' >>2.svg");
    start(OWN USB_ON);
    long pid = sign_number("MainPID");
    machine_plug_stick("a", 300000);
    await_corner(GREEN);
    eventually(succeeds("ls -l /proc/$(pgrep -n vitrine-decode)/fd 2>&1 | grep -q 2.svg"));
    assert_pulling_brings_own_cards("a");
    eventually(succeeds("vitrine status >/dev/null && ! pgrep vitrine-decode"));
    machine_plug_stick("a", 0);
    await_corner(GREEN);
    run("vitrine next");
    await_corner(BLUE);
    assert_int_equal(sign_number("MainPID"), pid);
}

static void twenty_times_in_and_out_leave_nothing_behind(G_GNUC_UNUSED void **state)
{
    stick_make("a", NULL, FAT, CONFIG(RESTING GREEN_CARD));
    run("echo 0 >/sys/module/usb_storage/parameters/delay_use || :");
    start(OWN USB_ON);
    long pid = sign_number("MainPID"), descriptors = 0;
    for (int round = 0; round < 20; round++) {
        machine_plug_stick("a", 0);
        await_corner(GREEN);
        assert_pulling_brings_own_cards("a");
        descriptors = descriptors ?: number_from("ls /proc/%ld/fd | wc -l", pid);
    }
    eventually(number_from("ls /proc/%ld/fd | wc -l", pid) <= descriptors);
    assert_int_equal(sign_number("MainPID"), pid);
    expect("systemctl --failed", 0, "0 loaded units");
    expect("vitrine status", 0, "usb: no stick");
}

static void a_disk_of_the_systems_is_no_stick(G_GNUC_UNUSED void **state)
{
    stick_make("a", ",3M,c\\n,,c\\n", "mkfs.vfat", "picture a.svg '#0f0'");
    stick_make("b", NULL, "mkfs.vfat -n 'MY DATA'", "picture a.svg '#0f0'");
    stick_make("c", NULL, FAT, "picture a.svg '#00f'");
    machine_plug_stick("a", 0);
    run("udevadm settle; mount /dev/disk/by-id/usb-*_a-0:0-part1 /mnt; "
        "printf '%%s\\n' 'LABEL=MY\\040DATA /srv/data vfat noauto' >>/etc/fstab");
    machine_plug_stick("b", 0);
    start(OWN USB_ON);
    machine_plug_stick("c", 0);
    await_corner(BLUE);
    assert_pulling_brings_own_cards("c");
    expect("vitrine status", 0, "usb: no stick");
    run("touch /mnt/still-writable; umount /mnt; sed -i /DATA/d /etc/fstab");
}

static void a_stick_that_is_busy_for_a_moment_still_plays(G_GNUC_UNUSED void **state)
{
    stick_make("a", NULL, FAT, "picture a.svg '#0f0'");
    machine_plug_stick("a", 0);
    run("udevadm settle; mount -r /dev/disk/by-id/usb-*_a-0:0 /mnt");
    start(OWN);
    sign_configure(OWN USB_ON);
    eventually(succeeds("pgrep vitrine-usb >/dev/null"));
    run("sleep 3; umount /mnt");
    await_corner(GREEN);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(nothing_is_mounted_unless_the_config_asks),
        system_test(fat_and_exfat_play_with_or_without_a_partition_table),
        system_test(a_phones_litter_is_passed_over_and_the_first_stick_wins),
        system_test(the_screen_says_why_a_stick_is_refused),
        system_test(a_sticks_config_plays_but_changes_no_display_or_hours),
        system_test(it_can_be_pulled_while_a_picture_is_being_read),
        system_test(twenty_times_in_and_out_leave_nothing_behind),
        system_test(a_disk_of_the_systems_is_no_stick),
        system_test(a_stick_that_is_busy_for_a_moment_still_plays),
    };
    return run_system_tests(tests, argc, argv);
}
