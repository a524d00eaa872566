/* vitrine-usb: has systemd mount one USB stick for the sign, for as long as the sign asks for it.
 * It runs as root, so it reads nothing of the config or of the stick. Each event from udev or the
 * sign only makes it look again at how things are, so none can be missed. */
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "app/usb/mounter/volumes.h"
#include "app/usb/protocol.h"

/* A disk's partitions are announced one by one. */
enum { SETTLE_MICROSECONDS = 200000, LONGEST_GLOB = 16 << 10 };
/* No event says that a busy disk has come free, as after a lazy unmount. One that stays busy for
 * this many seconds is the system's. */
enum { BUSY_SECONDS = 10 };

struct mounter {
    struct udev *udev;
    char *mounted; /* its identity, or NULL */
    char *report;
};

static bool run(const char *const *argv)
{
    int status;
    g_autoptr(GError) error = NULL;
    if (g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                     &status, &error))
        return status == 0;
    g_printerr("%s\n", error->message);
    return false;
}

/* As a pattern, since systemd may have done it already, and then knows no such unit. */
static void unmount(void)
{
    run((const char *[]){"systemctl", "stop", USB_MOUNT_UNIT "*", NULL});
}

static void report(struct mounter *mounter, const char *word, const char *identity)
{
    g_autofree char *before = mounter->report;
    mounter->report = word ? g_strdup_printf("%s %s\n", word, identity) : NULL;
    if (!word)
        unlink(USB_REPORT_PATH);
    else if (g_strcmp0(before, mounter->report) != 0)
        g_file_set_contents(USB_REPORT_PATH, mounter->report, -1, NULL);
}

/* Returns a word for the report. */
static const char *try_mounting(struct udev_device *volume, const char *glob)
{
    const char *type = udev_device_get_property_value(volume, "ID_FS_TYPE");
    bool fat = g_strcmp0(type, "vfat") == 0;
    if (!volume_has_label(volume, glob))
        return USB_WRONG_LABEL;
    /* Neither of these has links, devices or owners, so nothing on a stick can lead off it. */
    if (!fat && g_strcmp0(type, "exfat") != 0)
        return USB_WRONG_FORMAT;
    const char *const argv[] = {"systemd-mount",
                                "--quiet",
                                "--collect",
                                "--fsck=no",
                                "--automount=no",
                                "--owner=vitrine",
                                "--description=USB stick for the Vitrine sign",
                                "--property=BindsTo=vitrine-usb.service",
                                "--property=LazyUnmount=yes",
                                "--property=TimeoutSec=20",
                                "--type",
                                type,
                                fat ? "--options=ro,nosuid,nodev,noexec,umask=0277,utf8"
                                    : "--options=ro,nosuid,nodev,noexec,umask=0277,iocharset=utf8",
                                udev_device_get_devnode(volume),
                                USB_FOLDER,
                                NULL};
    return run(argv) ? USB_MOUNTED : USB_UNMOUNTABLE;
}

static bool keeps_its_stick(const struct mounter *mounter, const GPtrArray *volumes,
                            const char *glob)
{
    for (guint i = 0; mounter->mounted && i < volumes->len; i++) {
        g_autofree char *identity = volume_identity(volumes->pdata[i]);
        if (g_str_equal(identity, mounter->mounted))
            return volume_has_label(volumes->pdata[i], glob);
    }
    return false;
}

/* Whether a disk that was passed over as busy is worth another look. */
static bool review(struct mounter *mounter, const char *glob)
{
    g_autoptr(GPtrArray) volumes = volumes_list(mounter->udev);
    if (keeps_its_stick(mounter, volumes, glob))
        return false;
    if (mounter->mounted) {
        report(mounter, NULL, NULL);
        unmount();
        g_clear_pointer(&mounter->mounted, g_free);
    }
    const char *word = NULL;
    g_autofree char *identity = NULL;
    bool busy = false;
    for (guint i = 0; i < volumes->len && !mounter->mounted; i++) {
        if (volume_is_in_fstab(volumes->pdata[i], volumes))
            continue;
        if (volume_is_busy(volumes->pdata[i])) {
            busy = true;
            continue;
        }
        word = try_mounting(volumes->pdata[i], glob);
        g_free(identity);
        identity = volume_identity(volumes->pdata[i]);
        mounter->mounted = g_str_equal(word, USB_MOUNTED) ? g_strdup(identity) : NULL;
    }
    report(mounter, word, identity);
    return busy && !mounter->mounted;
}

/* The sign has no privilege, so its file may be anything: a link, a pipe, or noise. */
static bool read_glob(char glob[LONGEST_GLOB + 1])
{
    int fd = open(USB_REQUEST_FOLDER "/" USB_REQUEST_NAME,
                  O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, glob, LONGEST_GLOB);
    glob[MAX(length, 0)] = '\0';
    close(fd);
    return length > 0;
}

/* The sign's folder has other files, which may change ten times a second. */
static bool request_has_changed(int inotify)
{
    _Alignas(struct inotify_event) char events[4096];
    ssize_t length = read(inotify, events, sizeof events);
    bool changed = false;
    for (const char *at = events; at < events + MAX(length, 0);) {
        const struct inotify_event *event = (const struct inotify_event *)at;
        changed |= event->len == 0 || g_str_equal(event->name, USB_REQUEST_NAME);
        at += sizeof *event + event->len;
    }
    return changed;
}

/* False if there was none in time. -1 waits for ever. */
static bool await_change(struct udev_monitor *monitor, int inotify, int milliseconds)
{
    struct pollfd sources[] = {{udev_monitor_get_fd(monitor), POLLIN, 0}, {inotify, POLLIN, 0}};
    do {
        if (poll(sources, G_N_ELEMENTS(sources), milliseconds) == 0)
            return false;
    } while (!sources[0].revents && !request_has_changed(inotify));
    g_usleep(SETTLE_MICROSECONDS);
    for (struct udev_device *device; (device = udev_monitor_receive_device(monitor));)
        udev_device_unref(device);
    return true;
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    struct mounter mounter = {.udev = udev_new()};
    struct udev_monitor *monitor = udev_monitor_new_from_netlink(mounter.udev, "udev");
    int inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (!monitor || udev_monitor_filter_add_match_subsystem_devtype(monitor, "block", NULL) < 0 ||
        udev_monitor_enable_receiving(monitor) < 0 ||
        inotify_add_watch(inotify, USB_REQUEST_FOLDER, IN_MOVE | IN_DELETE) < 0) {
        perror("can't watch for sticks");
        return EXIT_FAILURE;
    }
    /* A restart of this service restarts its mount too, which would pass for the system's own. */
    unmount();
    char glob[LONGEST_GLOB + 1];
    for (int waited = 0; read_glob(glob);) {
        bool again = review(&mounter, glob) && waited < BUSY_SECONDS;
        waited = await_change(monitor, inotify, again ? 1000 : -1) ? 0 : waited + 1;
    }
    /* The mount is bound to this service, and ends with it. */
    bool withdrawn = access(USB_REQUEST_FOLDER "/" USB_REQUEST_NAME, F_OK) < 0;
    g_free(mounter.mounted);
    g_free(mounter.report);
    udev_monitor_unref(monitor);
    udev_unref(mounter.udev);
    return withdrawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
