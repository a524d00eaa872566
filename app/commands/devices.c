/* `vitrine devices`: what there is to show a sign on, and what stands in the way. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <xf86drm.h>

#include "app/commands/options.h"
#include "platform/cec.h"
#include "platform/input.h"
#include "platform/kms/device.h"
#include "platform/node.h"
#include "platform/udev_nodes.h"

struct survey {
    bool any_node, usable;
    GError *obstacle; /* the first that keeps a connected display from being used */
};

static void note_obstacle(struct survey *survey, GError *error)
{
    printf("  %s\n", error->message);
    if (g_error_matches(error, KMS_ERROR, KMS_ERROR_HELD))
        puts("  The sign takes over by itself when that program ends. `sudo systemctl stop "
             "vitrine`\n"
             "  stops a running sign, and `sudo systemctl isolate multi-user.target` a desktop.");
    if (survey->obstacle)
        g_error_free(error);
    else
        survey->obstacle = error;
}

static void print_connector(const struct kms_connector *connector)
{
    enum kms_presence presence = kms_connector_presence(connector);
    if (presence == KMS_ABSENT) {
        printf("  %s: nothing connected\n", connector->name);
        return;
    }
    struct kms_modes modes = connector->modes;
    g_autofree char *own = kms_mode_name(kms_modes_own(modes)), *all = kms_modes_names(modes);
    printf("  %s: %s%s, own mode %s\n", connector->name,
           presence == KMS_PRESENT ? "connected" : "cannot tell if connected",
           kms_connector_is_built_in(connector) ? ", built in" : "", own);
    if (kms_connector_rotation(connector))
        printf("    mounted so that `rotate = auto` is %d\n", kms_connector_rotation(connector));
    printf("    modes: %s\n", all);
    if (kms_connector_lacks_edid(connector))
        printf(
            "    It sent no EDID, so these modes are guesses. Check the cable, or add a mode to\n"
            "    the kernel's command line (cmdline.txt on a Pi): video=%s:1920x1080@60D\n",
            connector->name);
}

/* Mesa falls back to software without a word when it may not open the GPU. */
static void explain_software(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) nodes = g_dir_open(DRM_DIR_NAME, 0, NULL);
    for (const char *name; !error && nodes && (name = g_dir_read_name(nodes));) {
        g_autofree char *path = g_build_filename(DRM_DIR_NAME, name, NULL);
        int fd =
            g_str_has_prefix(name, DRM_RENDER_MINOR_NAME) ? node_open(path, O_RDWR, &error) : -1;
        if (fd >= 0)
            close(fd);
    }
    printf("  That is software, which is slow: %s.\n",
           error ? error->message
                 : "Mesa has no driver for this GPU, or there is none. On a Pi, config.txt\n"
                   "  needs dtoverlay=vc4-kms-v3d");
}

static bool print_device(struct kms_device *device, struct survey *survey, GError **error)
{
    if (!kms_device_probe(device, error))
        return false;
    g_autoptr(GError) held = NULL;
    /* Starting GL takes a while, and a sign may be waiting for this device. */
    if (kms_device_check_master(device, &held))
        drmDropMaster(device->fd);
    printf("  driver: %s\n", device->driver);
    for (unsigned i = 0; i < device->connectors->len; i++)
        print_connector(device->connectors->pdata[i]);
    if (kms_device_presence(device) == KMS_ABSENT)
        return true;
    if (!kms_device_start_graphics(device, error))
        return false;
    printf("  drawn by: %s\n", egl_renderer());
    if (egl_is_software())
        explain_software();
    if (held) {
        g_propagate_error(error, g_steal_pointer(&held));
        return false;
    }
    survey->usable = true;
    return true;
}

static void print_node(const char *path, struct survey *survey)
{
    puts(path);
    GError *error = NULL;
    struct kms_device *device = kms_device_open(path, &error);
    if (g_error_matches(error, KMS_ERROR, KMS_ERROR_RENDER_ONLY)) {
        puts("  only draws; it drives no display");
        g_error_free(error);
        return;
    }
    survey->any_node = true;
    if (!device || !print_device(device, survey, &error))
        note_obstacle(survey, error);
    kms_device_close(device);
}

static void print_inputs(void)
{
    puts("Input devices");
    struct input *input = input_create(NULL, NULL);
    input_drain(input);
    const GPtrArray *devices = input_devices(input);
    for (unsigned i = 0; i < devices->len; i++) {
        const struct input_device *device = devices->pdata[i];
        g_autofree char *kinds = input_device_kinds(device);
        g_autofree char *paths = g_strjoinv(" ", device->paths);
        printf("  \"%s\": %s\n    %s\n", device->name, kinds, paths);
        if (device->output)
            printf("    udev ties it to %s\n", device->output);
        if (device->calibrated)
            puts("    udev gives it a calibration matrix");
    }
    if (input_problem(input) || devices->len == 0)
        printf("  %s\n", input_problem(input) ? input_problem(input) : "none");
    input_destroy(input);
}

static void print_tvs(void)
{
    puts("HDMI-CEC adapters");
    g_auto(GStrv) paths = udev_nodes_list("cec", "cec");
    for (char **path = paths; *path; path++) {
        g_autoptr(GError) error = NULL;
        struct cec_port *port = cec_open(*path, &error);
        int power = port ? cec_ask_power(port, &error) : -1;
        printf("  %s%s%s: %s%s\n", *path, port && port->connector ? ", for " : "",
               port && port->connector ? port->connector : "",
               error       ? error->message
               : power < 0 ? "no TV answers"
                           : "the TV answers: ",
               power < 0 ? "" : cec_power_name(power));
        if (port && !port->connector)
            printf("    The kernel doesn't say which display it is for. To use it, give that one "
                   "`cec = %s`.\n",
                   *path);
        cec_close(port);
    }
    if (!*paths)
        puts("  none, so `off = standby` can only show black");
}

int command_devices(int argc, char **argv)
{
    const struct usage usage = {
        .command = "devices",
        .summary =
            "List GPUs, connectors, modes, input devices and TVs. Exit 0 if a display is free to "
            "use;\notherwise the last line says why not.",
    };
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;
    struct survey survey = {0};
    g_auto(GStrv) paths = udev_nodes_list("drm", "card");
    for (char **path = paths; *path; path++)
        print_node(*path, &survey);
    print_inputs();
    print_tvs();

    if (survey.usable)
        puts("A display is free to use.");
    else
        printf("No display can be used: %s.\n",
               survey.obstacle ? survey.obstacle->message : kms_absence(survey.any_node));
    g_clear_error(&survey.obstacle);
    return options_flush(survey.usable ? EXIT_SUCCESS : EXIT_FAILURE);
}
