/* A power cut while the sign is writing its cache, and a boot from a read-only root with a USB
 * stick in. The runner cuts the power after the first test, and runs this again for the second. */
#include "tests/system/support/sign.h"
#include "tests/system/support/sticks.h"

#define MARK "/etc/vitrine/power-was-cut"

static void the_power_fails_while_the_cache_is_being_written(G_GNUC_UNUSED void **state)
{
    stick_make("a", NULL, FAT, "picture a.svg '#0f0'");
    machine_plug_stick("a", 0);
    sign_configure(BLINKING USB_ON "[card]\ntile = screen\n");
    run("systemctl -q enable vitrine; echo '/dev/vda / ext4 ro' >/etc/fstab; touch " MARK "; "
        "rm -rf /var/cache/vitrine/*; sync; systemctl start vitrine");
    eventually(number_from("find /var/cache/vitrine -type f | wc -l") > 1);
    /* The names reach the disk, and the contents don't. */
    run("sync /var/cache/vitrine; touch /host/cut-power");
}

static void it_boots_to_its_picture_from_a_read_only_root(G_GNUC_UNUSED void **state)
{
    run("findmnt -O ro / >/dev/null");
    await_shade(GREEN);
    machine_pull_stick("a");
    await_blinking(FIRST_MONITOR);
    assert_int_equal(sign_number("NRestarts"), 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest before[] = {
        system_test(the_power_fails_while_the_cache_is_being_written),
    };
    const struct CMUnitTest after[] = {
        cmocka_unit_test(it_boots_to_its_picture_from_a_read_only_root),
    };
    if (g_file_test(MARK, G_FILE_TEST_EXISTS))
        return run_system_tests(after, argc, argv);
    return run_system_tests(before, argc, argv);
}
