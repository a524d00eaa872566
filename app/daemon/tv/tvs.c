#include "app/daemon/tv/tvs.h"

#include <glib-unix.h>
#include <math.h>

#include "base/clock.h"
#include "base/warnings.h"
#include "platform/udev_nodes.h"

/* The system's time zone may be changed under us. */
static const double LONGEST_WAIT_SECONDS = 60;
static const double CLAIM_SECONDS = 10;

struct tvs {
    struct tv_host host;
    GPtrArray *all;
    /* Only while adapters are wanted. A Pi's adapter comes before the card that names its
     * connector. */
    struct udev_nodes_watch *watch, *cards_watch;
    GSource *alarm;
};

static void send_message(struct cec_msg *message, void *tv)
{
    cec_send(((struct tv *)tv)->port, message);
}

static void step(void *data)
{
    struct tv *tv = data;
    struct tv_control *control = &tv->control;
    bool was_waking = control->phase == TV_WAKING;
    tv_control_step(control, clock_seconds());
    /* A port with nothing on it is no news. */
    if (was_waking && control->phase == TV_IDLE &&
        control->address.physical != CEC_PHYS_ADDR_INVALID)
        g_warning("%s: the TV has not said that it is on; turn HDMI-CEC on in its settings",
                  tv->display ?: tv->port->path);
    alarm_set(tv->alarm, control->due);
}

static gboolean on_ready(int fd G_GNUC_UNUSED, GIOCondition condition, void *data)
{
    struct tv *tv = data;
    const struct tv_host *host = &tv->tvs->host;
    if (condition & (G_IO_ERR | G_IO_HUP)) {
        g_ptr_array_remove(tv->tvs->all, tv);
        return G_SOURCE_REMOVE;
    }
    if (condition & G_IO_PRI)
        tv_control_address(&tv->control, cec_address(tv->port), clock_seconds());
    for (struct cec_msg message; cec_receive(tv->port, &message);) {
        int key = tv_control_receive(&tv->control, &message, clock_seconds());
        if (key >= 0)
            host->key(tv->display, key, host->data);
    }
    step(tv);
    return G_SOURCE_CONTINUE;
}

static void tv_destroy(void *data)
{
    struct tv *tv = data;
    g_source_remove(tv->source);
    alarm_destroy(tv->alarm);
    cec_release(tv->port);
    cec_close(tv->port);
    g_free(tv->display);
    g_free(tv);
}

static bool names_node(const char *setting, const char *path)
{
    g_autofree char *target = setting[0] == '/' ? realpath(setting, NULL) : NULL;
    return g_strcmp0(target, path) == 0;
}

/* Whether the config wants this adapter, and for which display. */
static bool find_display(const struct config *config, const struct cec_port *port,
                         const char **name)
{
    for (guint i = 0; i < config->displays->len; i++) {
        const struct display_config *display = config->displays->pdata[i];
        if (display->cec && names_node(display->cec, port->path)) {
            *name = display->name ?: port->connector;
            return config_display(config, *name)->enabled;
        }
    }
    *name = port->connector;
    return *name && config_display(config, *name)->enabled && !config_display(config, *name)->cec;
}

static void try_adapter(struct tvs *tvs, const char *path)
{
    const struct loaded *loaded = tvs->host.loaded;
    g_autoptr(GError) error = NULL;
    struct cec_port *port = cec_open(path, &error);
    const char *display;
    if (!port || !find_display(loaded->playing, port, &display) || !cec_claim(port, true, &error)) {
        if (error)
            warn_once(loaded->warnings, error->message, "%s", error->message);
        cec_close(port);
        return;
    }
    struct tv *tv = g_new(struct tv, 1);
    *tv = (struct tv){tvs, port, g_strdup(display),
                      .source = g_unix_fd_add(port->fd, G_IO_IN | G_IO_PRI, on_ready, tv),
                      alarm_create(step, tv)};
    tv_control_init(&tv->control, send_message, tv);
    tv_control_address(&tv->control, cec_address(port), clock_seconds());
    g_ptr_array_add(tvs->all, tv);
}

static gboolean has_path(const void *tv, const void *path)
{
    return g_str_equal(((const struct tv *)tv)->port->path, path);
}

static void on_node_changed(const char *path G_GNUC_UNUSED, void *tvs)
{
    tvs_configure(tvs);
}

void tvs_configure(struct tvs *tvs)
{
    const struct config *config = tvs->host.loaded->playing;
    bool wanted = config->schedule.off == OFF_CONFIG_STANDBY || config_is_kiosk(config);
    for (guint i = tvs->all->len; i-- > 0;) {
        const struct tv *tv = tvs->all->pdata[i];
        const char *display;
        if (!wanted || !find_display(config, tv->port, &display) ||
            g_strcmp0(display, tv->display) != 0)
            g_ptr_array_remove_index(tvs->all, i);
    }
    if (!wanted) {
        g_clear_pointer(&tvs->watch, udev_nodes_watch_destroy);
        g_clear_pointer(&tvs->cards_watch, udev_nodes_watch_destroy);
        return;
    }
    tvs->watch = tvs->watch ?: udev_nodes_watch_create("cec", on_node_changed, tvs);
    tvs->cards_watch = tvs->cards_watch ?: udev_nodes_watch_create("drm", on_node_changed, tvs);
    g_auto(GStrv) paths = udev_nodes_list("cec", "cec");
    for (char **path = paths; *path; path++)
        if (!g_ptr_array_find_with_equal_func(tvs->all, *path, has_path, NULL))
            try_adapter(tvs, *path);
    tvs_review(tvs);
}

void tvs_review(struct tvs *tvs)
{
    const struct tv_host *host = &tvs->host;
    double date = clock_date(), due = date + LONGEST_WAIT_SECONDS;
    bool standby = host->loaded->playing->schedule.off == OFF_CONFIG_STANDBY;
    for (guint i = 0; i < tvs->all->len; i++) {
        struct tv *tv = tvs->all->pdata[i];
        /* In case some tool has cleared it, or it failed. A claim takes a few seconds at most. */
        cec_claim(tv->port, clock_seconds() > tv->control.address_time + CLAIM_SECONDS, NULL);
        tv_control_wish(&tv->control,
                        standby ? host->wish(tv->display, &due, host->data) : TV_WISH_NONE,
                        clock_seconds());
        step(tv);
    }
    alarm_set(tvs->alarm, tvs->all->len > 0 ? clock_seconds() + (due - date) : INFINITY);
}

static void on_alarm(void *tvs)
{
    tvs_review(tvs);
}

struct tvs *tvs_create(const struct tv_host *host)
{
    struct tvs *tvs = g_new(struct tvs, 1);
    *tvs = (struct tvs){*host, g_ptr_array_new_with_free_func(tv_destroy),
                        .alarm = alarm_create(on_alarm, tvs)};
    return tvs;
}

void tvs_destroy(struct tvs *tvs)
{
    g_ptr_array_unref(tvs->all);
    udev_nodes_watch_destroy(tvs->watch);
    udev_nodes_watch_destroy(tvs->cards_watch);
    alarm_destroy(tvs->alarm);
    g_free(tvs);
}

const GPtrArray *tvs_list(const struct tvs *tvs)
{
    return tvs->all;
}
