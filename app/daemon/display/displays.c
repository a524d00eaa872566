#include "app/daemon/display/displays.h"

#include <unistd.h>
#include <xf86drm.h>

#include "app/daemon/display/adapter.h"
#include "base/clock.h"
#include "platform/udev_nodes.h"

/* A plug going in bounces, and a probe blocks: look once for all the events in this time. */
static const double SETTLE_SECONDS = 0.25;
/* While there is no display, in case events never come, as in a container. */
static const double WAITING_SCAN_SECONDS = 4;

struct displays {
    struct screen_host *host;
    GPtrArray *adapters;
    struct udev_nodes_watch *watch;
    GSource *alarm;
    bool new_gpu; /* one that only draws has come, or has been opened to us, since the last scan */
};

static gboolean has_path(const void *adapter, const void *path)
{
    return g_str_equal(((const struct adapter *)adapter)->path, path);
}

static struct adapter *find(const struct displays *displays, const char *path)
{
    unsigned index;
    bool found = g_ptr_array_find_with_equal_func(displays->adapters, path, has_path, &index);
    return found ? displays->adapters->pdata[index] : NULL;
}

static void on_node_changed(const char *path, void *data)
{
    struct displays *displays = data;
    double settled = clock_seconds() + SETTLE_SECONDS;
    struct adapter *adapter = find(displays, path);
    displays->new_gpu |= strstr(path, DRM_RENDER_MINOR_NAME) && access(path, R_OK | W_OK) == 0;
    if (adapter) {
        adapter->probe_time = fmin(adapter->probe_time, settled);
        adapter->edid_wait = adapter->failure_wait = 0;
    }
    alarm_advance(displays->alarm, settled);
}

static void on_alarm(void *displays)
{
    displays_scan(displays);
}

struct displays *displays_create(struct screen_host *host)
{
    struct displays *displays = g_new(struct displays, 1);
    *displays = (struct displays){
        .host = host,
        .adapters = g_ptr_array_new_with_free_func((GDestroyNotify)adapter_destroy),
        .watch = udev_nodes_watch_create("drm", on_node_changed, displays),
        .alarm = alarm_create(on_alarm, displays),
    };
    return displays;
}

void displays_destroy(struct displays *displays)
{
    if (!displays)
        return;
    g_ptr_array_unref(displays->adapters);
    alarm_destroy(displays->alarm);
    udev_nodes_watch_destroy(displays->watch);
    g_free(displays);
}

static void follow_nodes(struct displays *displays)
{
    g_auto(GStrv) paths = udev_nodes_list("drm", "card");
    for (unsigned i = displays->adapters->len; i-- > 0;) {
        const struct adapter *adapter = displays->adapters->pdata[i];
        if (!g_strv_contains((const char *const *)paths, adapter->path)) {
            g_message("%s has gone", adapter->path);
            g_ptr_array_remove_index(displays->adapters, i);
        }
    }
    for (char **path = paths; *path; path++)
        if (!find(displays, *path))
            g_ptr_array_add(displays->adapters, adapter_create(displays->host, *path));
}

static void probe(struct displays *displays, struct adapter *adapter)
{
    bool known = adapter->render_only;
    adapter_probe(adapter);
    for (unsigned i = 0; adapter->render_only && !known && i < displays->adapters->len; i++)
        adapter_retry_hardware(displays->adapters->pdata[i]);
}

static void plan_next_scan(struct displays *displays)
{
    bool waiting = displays_waiting_reason(displays);
    double next = waiting ? clock_seconds() + WAITING_SCAN_SECONDS : INFINITY;
    alarm_set(displays->alarm, next);
    for (unsigned i = 0; i < displays->adapters->len; i++) {
        struct adapter *adapter = displays->adapters->pdata[i];
        if (!adapter->render_only)
            adapter->probe_time = fmin(adapter->probe_time, next);
        alarm_advance(displays->alarm, adapter->probe_time);
    }
}

static void apply(struct displays *displays)
{
    enum kms_presence least = KMS_PERHAPS;
    for (unsigned i = 0; i < displays->adapters->len; i++) {
        const struct adapter *adapter = displays->adapters->pdata[i];
        if (adapter->device)
            least = MAX(least, kms_device_presence(adapter->device));
    }
    for (unsigned i = 0; i < displays->adapters->len; i++)
        adapter_apply(displays->adapters->pdata[i], least);
    plan_next_scan(displays);
    displays->host->changed(displays->host);
}

void displays_scan(struct displays *displays)
{
    follow_nodes(displays);
    for (unsigned i = 0; displays->new_gpu && i < displays->adapters->len; i++)
        adapter_retry_hardware(displays->adapters->pdata[i]);
    displays->new_gpu = false;
    for (unsigned i = 0; i < displays->adapters->len; i++)
        probe(displays, displays->adapters->pdata[i]);
    apply(displays);
}

void displays_configure(struct displays *displays)
{
    for (unsigned i = 0; i < displays->host->screens->len; i++)
        screen_configure(displays->host->screens->pdata[i]);
    apply(displays);
}

void displays_scan_soon(struct displays *displays)
{
    alarm_set(displays->alarm, 0);
}

const char *displays_waiting_reason(const struct displays *displays)
{
    const GPtrArray *screens = displays->host->screens;
    for (unsigned i = 0; i < screens->len; i++)
        if (((const struct screen *)screens->pdata[i])->connected)
            return NULL;
    bool any_node = false, any_display = false;
    for (unsigned i = 0; i < displays->adapters->len; i++) {
        const struct adapter *adapter = displays->adapters->pdata[i];
        if (adapter->problem)
            return adapter->problem->message;
        any_node |= !adapter->render_only;
        any_display |= adapter->device && kms_device_presence(adapter->device) != KMS_ABSENT;
    }
    return any_display ? "the config disables every connected display" : kms_absence(any_node);
}

bool displays_any_owned(const struct displays *displays)
{
    for (unsigned i = 0; i < displays->adapters->len; i++)
        if (((const struct adapter *)displays->adapters->pdata[i])->device)
            return true;
    return false;
}

bool displays_any_refused(const struct displays *displays)
{
    for (unsigned i = 0; i < displays->adapters->len; i++) {
        const struct adapter *adapter = displays->adapters->pdata[i];
        if (adapter->held || adapter->problem)
            return true;
    }
    return false;
}
