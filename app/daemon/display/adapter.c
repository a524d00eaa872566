#include "app/daemon/display/adapter.h"

#include "base/clock.h"

/* No event tells of a master leaving, of a permission being granted, or of every late EDID. */
static const double HELD_RETRY_SECONDS = 0.5;
static const double LONGEST_WAIT_SECONDS = 60, PROBE_SECONDS = 0.5, BUSY_RETRY_SECONDS = 7;

/* Longer each time, since looking holds up the frames of other displays. */
static double back_off(double *wait)
{
    *wait = CLAMP(*wait * 2, 1, LONGEST_WAIT_SECONDS);
    return *wait;
}

struct adapter *adapter_create(struct screen_host *host, const char *path)
{
    struct adapter *adapter = g_new(struct adapter, 1);
    *adapter = (struct adapter){
        .host = host,
        .path = g_strdup(path),
        .screens = g_ptr_array_new_with_free_func((GDestroyNotify)screen_destroy),
    };
    return adapter;
}

static void close_device(struct adapter *adapter)
{
    g_ptr_array_set_size(adapter->screens, 0);
    if (adapter->gpu)
        kms_device_use_graphics(adapter->device);
    g_clear_pointer(&adapter->gpu, gpu_destroy);
    g_clear_handle_id(&adapter->flip_source, g_source_remove);
    g_clear_pointer(&adapter->device, kms_device_close);
}

void adapter_destroy(struct adapter *adapter)
{
    if (!adapter)
        return;
    close_device(adapter);
    g_ptr_array_unref(adapter->screens);
    g_clear_error(&adapter->problem);
    g_free(adapter->path);
    g_free(adapter);
}

/* Takes the error. */
static void give_up_for_now(struct adapter *adapter, GError *error)
{
    close_device(adapter);
    if (!adapter->problem || !g_str_equal(adapter->problem->message, error->message))
        g_warning("%s", error->message);
    g_clear_error(&adapter->problem);
    adapter->problem = error;
    adapter->probe_time =
        clock_seconds() + (adapter->held ? HELD_RETRY_SECONDS : back_off(&adapter->failure_wait));
}

static void close_if_asked(struct adapter *adapter)
{
    for (unsigned i = 0; i < adapter->screens->len; i++) {
        const struct screen *screen = adapter->screens->pdata[i];
        if (screen->wants_reopening) {
            adapter->recovery_level = screen->recovery_level;
            adapter->probe_time = 0;
            close_device(adapter);
        }
    }
}

static void plan_edid_probe(struct adapter *adapter)
{
    bool lacking = false;
    for (unsigned i = 0; i < adapter->device->connectors->len; i++)
        lacking |= kms_connector_lacks_edid(adapter->device->connectors->pdata[i]);
    if (lacking)
        adapter->probe_time = clock_seconds() + back_off(&adapter->edid_wait);
    else
        adapter->edid_wait = 0;
}

static bool open_and_probe(struct adapter *adapter, GError **error)
{
    if (!adapter->device)
        adapter->device = kms_device_open(adapter->path, error);
    if (!adapter->device || !kms_device_probe(adapter->device, error))
        return false;
    adapter->held = !kms_device_check_master(adapter->device, NULL);
    if (!adapter->gpu && kms_device_presence(adapter->device) == KMS_ABSENT) {
        close_device(adapter);
        g_clear_error(&adapter->problem);
        return true;
    }
    plan_edid_probe(adapter);
    return kms_device_check_master(adapter->device, error);
}

/* A display that has sent no EDID in its first minute may never send one. Asking it again blocks
 * the loop, so from then on that is done only while nothing moves. */
static bool may_probe_now(const struct adapter *adapter)
{
    const GPtrArray *screens = adapter->host->screens;
    bool allowed = true;
    for (unsigned i = 0; adapter->edid_wait == LONGEST_WAIT_SECONDS && i < screens->len; i++)
        allowed &= screen_rests_for(screens->pdata[i], PROBE_SECONDS);
    return allowed || !adapter->device;
}

void adapter_probe(struct adapter *adapter)
{
    close_if_asked(adapter);
    if (adapter->probe_time > clock_seconds())
        return;
    adapter->probe_time = may_probe_now(adapter) ? INFINITY : clock_seconds() + BUSY_RETRY_SECONDS;
    if (isfinite(adapter->probe_time))
        return;
    adapter->held = false;
    GError *error = NULL;
    bool probed = open_and_probe(adapter, &error);
    adapter->render_only = g_error_matches(error, KMS_ERROR, KMS_ERROR_RENDER_ONLY);
    if (adapter->render_only) {
        g_clear_error(&adapter->problem);
        g_error_free(error);
    } else if (!probed) {
        give_up_for_now(adapter, error);
    }
}

static bool start_graphics(struct adapter *adapter)
{
    GError *error = NULL;
    if (kms_device_start_graphics(adapter->device, &error))
        adapter->gpu = gpu_create(egl_is_software(), &error);
    if (!adapter->gpu) {
        give_up_for_now(adapter, error);
        if (adapter->recovery_level &&
            recovery_next_step(&adapter->recovery_level, REMEDY_REOPEN, REMEDY_EXIT).remedy ==
                REMEDY_EXIT)
            adapter->host->escalate(adapter->host, REMEDY_EXIT);
        return false;
    }
    adapter->flip_source = kms_pipes_watch(adapter->device);
    if (adapter->recovery_level)
        return true;
    g_message("%s: %s, drawn by %s%s", adapter->path, adapter->device->driver, egl_renderer(),
              egl_is_software() ? " in software, which is slow; `vitrine devices` says more" : "");
    return true;
}

static bool is_enabled(const struct adapter *adapter, const struct kms_connector *connector)
{
    return config_display(adapter->host->loaded->playing, connector->name)->enabled;
}

static gboolean has_connector(const void *screen, const void *connector)
{
    return ((const struct screen *)screen)->connector->object.id ==
           ((const struct kms_connector *)connector)->object.id;
}

static gboolean has_screen(const void *connector, const void *screen)
{
    return has_connector(screen, connector);
}

static void update_screens(struct adapter *adapter, enum kms_presence least)
{
    GPtrArray *connectors = adapter->device->connectors;
    for (unsigned i = adapter->screens->len, found; i-- > 0;) {
        struct screen *screen = adapter->screens->pdata[i];
        if (g_ptr_array_find_with_equal_func(connectors, screen, has_screen, &found) &&
            is_enabled(adapter, screen->connector))
            screen_update(screen, connectors->pdata[found],
                          kms_connector_presence(connectors->pdata[found]) >= least);
        else
            g_ptr_array_remove_index(adapter->screens, i);
    }
}

void adapter_apply(struct adapter *adapter, enum kms_presence least)
{
    if (!adapter->device)
        return;
    update_screens(adapter, least);
    for (unsigned i = 0; i < adapter->device->connectors->len; i++) {
        struct kms_connector *connector = adapter->device->connectors->pdata[i];
        if (kms_connector_presence(connector) < least || !is_enabled(adapter, connector) ||
            g_ptr_array_find_with_equal_func(adapter->screens, connector, has_connector, NULL))
            continue;
        if (!adapter->gpu && !start_graphics(adapter))
            return;
        g_ptr_array_add(adapter->screens,
                        screen_create(adapter->host, adapter->device, adapter->gpu, connector,
                                      adapter->recovery_level));
    }
    adapter->recovery_level = 0;
    adapter->failure_wait = 0;
    g_clear_error(&adapter->problem);
    if (adapter->screens->len == 0)
        kms_pipes_darken_others(adapter->device);
}

void adapter_retry_hardware(struct adapter *adapter)
{
    if (!adapter->gpu)
        return;
    kms_device_use_graphics(adapter->device);
    if (egl_is_software()) {
        close_device(adapter);
        adapter->probe_time = 0;
    }
}
