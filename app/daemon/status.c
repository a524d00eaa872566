#include "app/daemon/status.h"

#include <math.h>

#include "app/config/declared_values.h"
#include "app/daemon/daemon-private.h"
#include "app/schedule/schedule.h"
#include "base/clock.h"

static void set_number(JsonObject *object, const char *member, double number)
{
    /* In eighths, which print exactly. */
    if (isfinite(number))
        json_object_set_double_member(object, member, round(number * 8) / 8);
    else
        json_object_set_null_member(object, member);
}

static JsonObject *gather_display(const struct screen *screen)
{
    struct screen_status status = screen_status(screen);
    JsonObject *display = json_object_new();
    reply_set_text(display, "name", status.name);
    reply_set_text(display, "state", screen_state_name(status.state));
    reply_set_text(display, "mode", status.mode);
    reply_set_text(display, "card", status.card);
    g_autoptr(GPtrArray) problems = screen_card_problems(screen);
    JsonArray *list = json_array_new();
    for (guint i = 0; i < problems->len; i++)
        json_array_add_string_element(list, problems->pdata[i]);
    reply_set_text(display, "problem", status.problem ?: problems->len ? problems->pdata[0] : NULL);
    json_object_set_array_member(display, "card_problems", list);
    set_number(display, "frame_rate", status.frame_rate);
    set_number(display, "slowed_to", status.slowed_to);
    json_object_set_int_member(display, "frames", status.frames);
    json_object_set_int_member(display, "missed_frames", status.missed_frames);
    set_number(display, "seconds_since_flip", status.seconds_since_flip);
    return display;
}

/* Returns whether there is a display, and none has a problem. */
static bool gather_displays(const struct daemon *daemon, const char *name, JsonObject *report)
{
    const GPtrArray *screens = daemon->host.screens;
    JsonArray *displays = json_array_new();
    bool any = false, failing = false;
    for (guint i = 0; i < screens->len; i++) {
        struct screen_status status = screen_status(screens->pdata[i]);
        if (*name && g_ascii_strcasecmp(name, status.name) != 0)
            continue;
        any |= status.state != SCREEN_STATE_UNPLUGGED;
        JsonObject *display = gather_display(screens->pdata[i]);
        json_object_set_boolean_member(display, "visited", status.visited);
        json_object_set_object_member(display, "today", events_today(daemon->events, status.name));
        failing |= !json_object_get_null_member(display, "problem");
        json_array_add_object_element(displays, display);
    }
    json_object_set_array_member(report, "displays", displays);
    reply_set_text(report, "problem",
             any ? NULL
                 : displays_waiting_reason(daemon->displays) ?: "no such display is connected");
    return any && !failing;
}

static JsonArray *gather_inputs(const struct inputs *inputs)
{
    JsonArray *list = json_array_new();
    const GPtrArray *devices = input_devices(inputs->input);
    for (guint i = 0; i < devices->len; i++) {
        const struct input_device *device = devices->pdata[i];
        const struct screen *screen = inputs_screen(inputs, device);
        g_autofree char *kinds = input_device_kinds(device);
        JsonObject *input = json_object_new();
        reply_set_text(input, "name", device->name);
        reply_set_text(input, "path", device->paths[0]);
        reply_set_text(input, "kinds", kinds);
        json_object_set_boolean_member(input, "enabled", inputs_settings(device)->enabled);
        reply_set_text(input, "display", screen ? screen_status(screen).name : NULL);
        json_array_add_object_element(list, input);
    }
    return list;
}

static JsonArray *gather_tvs(const GPtrArray *tvs)
{
    static const char *const INPUTS[] = {"unknown", "ours", "other"};
    JsonArray *list = json_array_new();
    for (guint i = 0; i < tvs->len; i++) {
        const struct tv *tv = tvs->pdata[i];
        JsonObject *object = json_object_new();
        reply_set_text(object, "adapter", tv->port->path);
        reply_set_text(object, "display", tv->display);
        reply_set_text(object, "power", cec_power_name(tv->control.power));
        reply_set_text(object, "input", INPUTS[tv->control.input]);
        json_array_add_object_element(list, object);
    }
    return list;
}

static JsonObject *gather_clock(const struct config *config, struct clock_trust trust)
{
    double now = clock_date();
    double change = trust.sure ? schedule_next_switch(config, now) : INFINITY;
    g_autofree char *time = config_format_time(config, now, ISO_8601);
    g_autofree char *next = isfinite(change) ? config_format_time(config, change, ISO_8601) : NULL;
    g_autoptr(GTimeZone) zone = config_zone(config);
    JsonObject *clock = json_object_new();
    reply_set_text(clock, "time", time);
    reply_set_text(clock, "zone", g_time_zone_get_identifier(zone));
    json_object_set_boolean_member(clock, "trusted", trust.sure);
    reply_set_text(clock, "reason", trust.reason);
    reply_set_text(clock, "schedule", schedule_screen_on(config, now, trust.sure) ? "on" : "off");
    reply_set_text(clock, "schedule_changes", next);
    return clock;
}

static JsonArray *gather_findings(const GPtrArray *findings, enum severity severity)
{
    JsonArray *messages = json_array_new();
    for (guint i = 0; i < findings->len; i++) {
        const struct config_finding *finding = findings->pdata[i];
        if (finding->severity == severity)
            json_array_add_string_element(messages, finding->message);
    }
    return messages;
}

static JsonObject *gather_config(const struct loaded *loaded, const GPtrArray *findings)
{
    const struct config *own = loaded->own;
    JsonObject *config = json_object_new();
    reply_set_text(config, "path", own->path);
    reply_set_text(config, "sha256", own->hash);
    reply_set_text(config, "sign_path", own->sign_path);
    reply_set_text(config, "sign_sha256", own->sign_hash);
    json_object_set_int_member(config, "cards", own->cards->len);
    json_object_set_boolean_member(config, "refused", loaded->refused != NULL);
    json_object_set_array_member(config, "faults", gather_findings(findings, SEVERITY_ERROR));
    json_object_set_array_member(config, "warnings", gather_findings(findings, SEVERITY_WARNING));
    return config;
}

static void gather_values(const struct config *config, const struct values *values, JsonObject *all)
{
    g_autofree const char **names = declared_values_names(config);
    for (const char **name = names; *name; name++) {
        const char *set = g_hash_table_lookup(values->set, *name);
        JsonObject *value = json_object_new();
        reply_set_text(value, "text", set ?: g_hash_table_lookup(config->values, *name));
        json_object_set_boolean_member(value, "set", set != NULL);
        json_object_set_object_member(all, *name, value);
    }
}

static JsonObject *gather_stick(const struct loaded *loaded)
{
    JsonObject *usb = json_object_new();
    reply_set_text(usb, "state", loaded->own->usb.play ? stick_state_name(loaded->stick) : "off");
    reply_set_text(usb, "message", loaded->stick->message);
    return usb;
}

JsonObject *status_gather(struct daemon *daemon, const char *display)
{
    const struct loaded *loaded = daemon->host.loaded;
    g_autoptr(GPtrArray) findings = reloader_findings(daemon->reloader);
    daemon_review_trust(daemon, false);
    JsonObject *report = json_object_new();
    json_object_set_boolean_member(report, "running", true);
    reply_set_text(report, "version", VERSION);
    bool showing = gather_displays(daemon, display, report);
    json_object_set_array_member(report, "inputs", gather_inputs(&daemon->inputs));
    json_object_set_array_member(report, "tvs", gather_tvs(tvs_list(daemon->tvs)));
    json_object_set_object_member(report, "clock", gather_clock(loaded->playing, daemon->trust));
    json_object_set_object_member(report, "config", gather_config(loaded, findings));
    JsonObject *values = json_object_new();
    gather_values(loaded->own, &daemon->values, values);
    gather_values(loaded->playing, &daemon->values, values);
    json_object_set_object_member(report, "values", values);
    json_object_set_object_member(report, "usb", gather_stick(loaded));
    json_object_set_boolean_member(report, "healthy",
                                   showing && finding_list_count(findings, SEVERITY_ERROR) == 0);
    return report;
}
