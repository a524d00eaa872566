#include "tests/system/support/machine.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <unistd.h>

#define VIRTIO_DRIVER "/sys/bus/virtio/drivers/virtio_gpu"
#define VIRTIO_DEVICE "$(basename /sys/bus/pci/devices/0000:00:08.0/virtio*)"
#define PANEL_DRIVER "/sys/bus/pci/drivers/bochs-drm"
#define PANEL_DEVICE "0000:00:09.0"

/* Each of the launcher's ports stays connected for as long as the guest runs, so its handshake is
 * made once a boot. After a reset the far end is past that already; /host remembers. */
static FILE *open_port(const char *name, bool *fresh)
{
    g_autofree char *path = g_strconcat("/dev/virtio-ports/", name, NULL);
    g_autofree char *mark = g_strconcat("/host/greeted-", name, NULL);
    *fresh = !g_file_test(mark, G_FILE_TEST_EXISTS);
    if (*fresh)
        assert_true(g_file_set_contents(mark, "", 0, NULL));
    FILE *port = fopen(path, "r+e");
    assert_non_null(port);
    return port;
}

static void ask_qemu(const char *command, const char *arguments)
{
    bool fresh;
    FILE *port = open_port("qmp", &fresh);
    g_autofree char *id = g_uuid_string_random();
    dprintf(fileno(port), "%s{\"execute\":\"%s\",\"arguments\":%s,\"id\":\"%s\"}\n",
            fresh ? "{\"execute\":\"qmp_capabilities\"}\n" : "", command, arguments, id);
    char line[1024] = "";
    while (fgets(line, sizeof line, port) && !strstr(line, id))
        continue;
    fclose(port);
    if (!strstr(line, "\"return\""))
        fail_msg("QEMU answered %s", line);
}

/* The virtio GPU takes a VNC client's window size for its monitor's. */
static void resize(enum monitor monitor, int width, int height)
{
    bool fresh;
    FILE *port = open_port(monitor == FIRST_MONITOR ? "vnc0" : "vnc1", &fresh);
    if (fresh)
        dprintf(fileno(port), "RFB 003.008\n\1\1"); /* no authentication; shared */
    /* SetDesktopSize, twice in one write, because QEMU ignores the size that it has. */
    uint16_t messages[2][12];
    for (int real = 0; real < 2; real++) {
        uint16_t w = htons(real ? width : 1), h = htons(real ? height : 1);
        const uint16_t message[] = {htons(251 << 8), w, h, htons(1 << 8), 0, 0, 0, 0, w, h, 0, 0};
        memcpy(messages[real], message, sizeof message);
    }
    assert_int_equal(write(fileno(port), messages, sizeof messages), sizeof messages);
    fclose(port);
}

#define CONNECTOR "/sys/class/drm/card*-Virtual-%d"

static bool has_mode(enum monitor monitor, const char *mode)
{
    g_autofree char *first = output_of("head -1 " CONNECTOR "/modes", monitor + 1);
    return g_str_equal(first, mode);
}

/* QEMU waits a second before it tells the kernel, and what sysfs says is as old as its last probe.
 */
static bool try_to_plug(enum monitor monitor, int width, int height)
{
    g_autofree char *mode = width ? g_strdup_printf("%dx%d", width, height) : g_strdup("");
    resize(monitor, width, height);
    nap(1);
    for (int i = 0; i < 20; i++, nap(0.1))
        if (succeeds("echo detect | tee " CONNECTOR "/status >/dev/null", monitor + 1) &&
            has_mode(monitor, mode))
            return true;
    return false;
}

void machine_plug(enum monitor monitor, int width, int height)
{
    eventually(try_to_plug(monitor, width, height));
}

void machine_unplug(enum monitor monitor)
{
    machine_plug(monitor, 0, 0);
}

void machine_add_gpu(enum monitor monitor)
{
    if (monitor == PANEL)
        run("modprobe bochs; cd " PANEL_DRIVER "; [ -e " PANEL_DEVICE " ] || echo " PANEL_DEVICE
            " >bind; udevadm settle");
    else
        run("echo " VIRTIO_DEVICE " >" VIRTIO_DRIVER "/bind; udevadm settle");
}

void machine_remove_gpu(enum monitor monitor)
{
    if (monitor == PANEL)
        run("echo " PANEL_DEVICE " >" PANEL_DRIVER "/unbind; udevadm settle");
    else
        run("echo " VIRTIO_DEVICE " >" VIRTIO_DRIVER "/unbind; udevadm settle");
}

void machine_plug_stick(const char *name, int bytes_a_second)
{
    g_autofree char *drive =
        g_strdup_printf("{\"command-line\":\"drive_add 0 "
                        "if=none,id=%s,file=host/%s.img,format=raw,throttling.bps-read=%d\"}",
                        name, name, bytes_a_second);
    g_autofree char *device = g_strdup_printf("{\"driver\":\"usb-storage\",\"id\":\"%s\",\"drive\":"
                                              "\"%s\",\"serial\":\"%s\",\"removable\":true}",
                                              name, name, name);
    ask_qemu("human-monitor-command", drive);
    ask_qemu("device_add", device);
    run("touch /host/%s.in", name);
    eventually(succeeds("test -e /dev/disk/by-id/usb-*_%s-0:0", name));
}

void machine_pull_stick(const char *name)
{
    g_autofree char *device = g_strdup_printf("{\"id\":\"%s\"}", name);
    ask_qemu("device_del", device);
    run("rm /host/%s.in", name);
    eventually(!succeeds("test -L /dev/disk/by-id/usb-*_%s-0:0", name));
}

static void pull_all_sticks(void)
{
    g_autofree char *list = output_of("cd /host; ls | sed -n 's/[.]in$//p'");
    g_auto(GStrv) names = g_strsplit(list, "\n", -1);
    for (char **name = names; *name; name++)
        machine_pull_stick(*name);
}

bool machine_has_signal(enum monitor monitor)
{
    return succeeds("grep -qx enabled " CONNECTOR "/enabled", monitor + 1);
}

void machine_reset(void)
{
    pull_all_sticks();
    if (g_file_test(PANEL_DRIVER "/" PANEL_DEVICE, G_FILE_TEST_EXISTS))
        machine_remove_gpu(PANEL);
    if (g_file_test("/sys/module/vgem", G_FILE_TEST_EXISTS))
        run("rmmod vgem");
    if (!g_file_test("/sys/class/drm/card0-Virtual-1", G_FILE_TEST_EXISTS)) {
        if (succeeds("test -e " VIRTIO_DRIVER "/virtio*"))
            machine_remove_gpu(FIRST_MONITOR);
        machine_add_gpu(FIRST_MONITOR);
    }
    if (!has_mode(SECOND_MONITOR, ""))
        machine_unplug(SECOND_MONITOR);
    if (!has_mode(FIRST_MONITOR, "320x240"))
        machine_plug(FIRST_MONITOR, 320, 240);
}

void machine_save_screen(enum monitor monitor, const char *name)
{
    g_autofree char *arguments =
        g_strdup_printf("{\"filename\":\"host/%s\",\"device\":\"%s\",\"head\":%d}", name,
                        monitor == PANEL ? "panel" : "gpu", monitor == SECOND_MONITOR);
    ask_qemu("screendump", arguments);
}

struct shot machine_shoot(enum monitor monitor)
{
    machine_save_screen(monitor, "shot.ppm");
    struct shot shot = {0};
    size_t size;
    assert_true(g_file_get_contents("/host/shot.ppm", &shot.file, &size, NULL));
    char *height;
    shot.width = (int)strtol(shot.file + strlen("P6"), &height, 10);
    shot.height = (int)strtol(height, NULL, 10);
    shot.pixels = (uint8_t *)shot.file + size - (size_t)shot.width * shot.height * 3;
    return shot;
}

void shot_finish(struct shot *shot)
{
    g_clear_pointer(&shot->file, g_free);
}

static enum shade pixel_shade(const uint8_t *pixel)
{
    /* The console's green is only two thirds as bright as a card's. */
    enum { DARK = 8, BRIGHT = 160 };
    for (int i = 0; i < 3; i++)
        if (pixel[i] > BRIGHT && pixel[(i + 1) % 3] < DARK && pixel[(i + 2) % 3] < DARK)
            return RED + i;
    return pixel[0] + pixel[1] + pixel[2] == 0 ? BLACK : MIXED;
}

static enum shade shot_shade(const struct shot *shot)
{
    enum { STRIDE = 7 };
    int counts[BLUE + 1] = {0}, total = 0;
    for (int i = 0; i < shot->width * shot->height; i += STRIDE, total++)
        counts[pixel_shade(shot->pixels + 3 * i)]++;
    for (enum shade shade = RED; shade <= BLUE; shade++)
        if (counts[shade] > total * 3 / 4)
            return shade;
    return counts[BLACK] == total ? BLACK : MIXED;
}

enum shade machine_shade(enum monitor monitor)
{
    g_auto(Shot) shot = machine_shoot(monitor);
    return shot_shade(&shot);
}

enum shade machine_corner_shade(enum monitor monitor)
{
    g_auto(Shot) shot = machine_shoot(monitor);
    return pixel_shade(shot.pixels);
}

bool machine_shows(enum monitor monitor, enum shade shade, int width, int height)
{
    g_auto(Shot) shot = machine_shoot(monitor);
    return shot.width == width && shot.height == height && shot_shade(&shot) == shade;
}

struct difference machine_compare(enum monitor monitor, const struct shot *before)
{
    enum { NOTICEABLE = 12 };
    g_auto(Shot) now = machine_shoot(monitor);
    if (now.width != before->width || now.height != before->height)
        return (struct difference){.share = 1};
    int64_t count = 0, x = 0, y = 0;
    int black = 0, total = now.width * now.height;
    for (int i = 0; i < total; i++) {
        const uint8_t *a = before->pixels + 3 * i, *b = now.pixels + 3 * i;
        if (abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]) < NOTICEABLE)
            continue;
        count++;
        x += i % now.width;
        y += i / now.width;
        black += b[0] + b[1] + b[2] == 0;
    }
    float scale = 1.0f / MAX(count, 1);
    return (struct difference){
        (double)count / total, {x * scale / now.width, y * scale / now.height}, black};
}

static bool is_colourful(const struct shot *shot)
{
    int mixed = 0, total = shot->width * shot->height;
    for (int i = 0; i < total; i++)
        mixed += pixel_shade(shot->pixels + 3 * i) == MIXED;
    return mixed > total / 2;
}

static long service_microseconds(void)
{
    return number_from("sed -n 's/usage_usec//p' "
                       "/sys/fs/cgroup/system.slice/vitrine.service/cpu.stat");
}

static bool stays_still(enum monitor monitor, struct shot *shot)
{
    shot_finish(shot);
    *shot = machine_shoot(monitor);
    if (!is_colourful(shot))
        return false;
    /* A slow frame also leaves the picture alone for a while. */
    long before = service_microseconds();
    nap(0.7);
    return service_microseconds() - before < 50000 && machine_compare(monitor, shot).share == 0;
}

struct shot machine_await_still(enum monitor monitor)
{
    struct shot shot = {0};
    eventually(stays_still(monitor, &shot));
    return shot;
}

bool machine_peeled_at(enum monitor monitor, const struct shot *before, float x, float y)
{
    struct difference difference = machine_compare(monitor, before);
    return difference.share > 0.003 && difference.share < 0.2 &&
           point_distance(difference.centre, (struct point){x, y}) < 0.08f;
}
