#include "app/daemon/status.h"

#include <math.h>

#include "app/schedule/schedule.h"
#include "base/clock.h"

#define ISO_8601 "%Y-%m-%dT%H:%M:%S%:z"

/* Names of files and devices need not be UTF-8, but JSON must. */
static void set_text(JsonObject *object, const char *member, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    json_object_set_string_member(object, member, valid);
}

static void set_number(JsonObject *object, const char *member, double number)
{
    /* In eighths, which print exactly. */
    if (isfinite(number))
        json_object_set_double_member(object, member, round(number * 8) / 8);
    else
        json_object_set_null_member(object, member);
}

static JsonObject *gather_display(struct screen *screen)
{
    struct screen_status status = screen_status(screen);
    JsonObject *display = json_object_new();
    set_text(display, "name", status.name);
    set_text(display, "state", screen_state_name(status.state));
    set_text(display, "mode", status.mode);
    set_text(display, "card", status.card);
    set_text(display, "problem",
             status.problem ?: player_status(screen_activate_player(screen)).trouble);
    set_number(display, "frame_rate", status.frame_rate);
    json_object_set_int_member(display, "frames", status.frames);
    json_object_set_int_member(display, "missed_frames", status.missed_frames);
    set_number(display, "seconds_since_flip", status.seconds_since_flip);
    return display;
}

/* Returns whether there is a display, and none is failing. */
static bool gather_displays(const struct report_facts *facts, JsonObject *report)
{
    const GPtrArray *screens = daemon_screens(facts->daemon);
    JsonArray *displays = json_array_new();
    bool any = false, failing = false;
    for (guint i = 0; i < screens->len; i++) {
        struct screen_status status = screen_status(screens->pdata[i]);
        if (*facts->display && g_ascii_strcasecmp(facts->display, status.name) != 0)
            continue;
        any |= status.state != SCREEN_STATE_UNPLUGGED;
        failing |= status.state == SCREEN_STATE_FAILING;
        json_array_add_object_element(displays, gather_display(screens->pdata[i]));
    }
    json_object_set_array_member(report, "displays", displays);
    set_text(report, "problem",
             any ? NULL
                 : daemon_waiting_reason(facts->daemon) ?: "no such display is connected");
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
        set_text(input, "name", device->name);
        set_text(input, "path", device->paths[0]);
        set_text(input, "kinds", kinds);
        json_object_set_boolean_member(input, "enabled", inputs_settings(device)->enabled);
        set_text(input, "display", screen ? screen_status(screen).name : NULL);
        json_array_add_object_element(list, input);
    }
    return list;
}

static JsonObject *gather_clock(const struct config *config, struct clock_trust trust)
{
    double now = clock_date();
    double change = trust.sure ? schedule_next_switch(config, now) : INFINITY;
    g_autofree char *time = schedule_format_time(config, now, ISO_8601);
    g_autofree char *next =
        isfinite(change) ? schedule_format_time(config, change, ISO_8601) : NULL;
    g_autoptr(GTimeZone) zone = schedule_zone(config);
    JsonObject *clock = json_object_new();
    set_text(clock, "time", time);
    set_text(clock, "zone", g_time_zone_get_identifier(zone));
    json_object_set_boolean_member(clock, "trusted", trust.sure);
    set_text(clock, "reason", trust.reason);
    set_text(clock, "schedule", schedule_screen_on(config, now, trust.sure) ? "on" : "off");
    set_text(clock, "schedule_changes", next);
    return clock;
}

static JsonArray *gather_findings(const struct config *config, enum severity severity)
{
    JsonArray *messages = json_array_new();
    for (guint i = 0; i < config->findings->len; i++) {
        const struct config_finding *finding = config->findings->pdata[i];
        if (finding->severity == severity)
            json_array_add_string_element(messages, finding->message);
    }
    return messages;
}

static JsonObject *gather_config(const struct config *playing, const struct config *refused)
{
    JsonObject *config = json_object_new();
    set_text(config, "path", playing->path);
    set_text(config, "sha256", playing->hash);
    json_object_set_int_member(config, "cards", playing->cards->len);
    json_object_set_boolean_member(config, "refused", refused != NULL);
    const struct config *latest = refused ?: playing;
    json_object_set_array_member(config, "faults", gather_findings(latest, SEVERITY_FAULT));
    json_object_set_array_member(config, "warnings", gather_findings(latest, SEVERITY_WARNING));
    return config;
}

JsonObject *report_gather(const struct report_facts *facts)
{
    const struct config *config = daemon_config(facts->daemon);
    JsonObject *report = json_object_new();
    json_object_set_boolean_member(report, "running", true);
    set_text(report, "version", VERSION);
    bool showing = gather_displays(facts, report);
    json_object_set_array_member(report, "inputs", gather_inputs(daemon_inputs(facts->daemon)));
    json_object_set_object_member(report, "clock", gather_clock(config, facts->clock));
    json_object_set_object_member(report, "config", gather_config(config, facts->refused));
    json_object_set_boolean_member(report, "healthy",
                                   showing && !facts->refused && !config_has_faults(config));
    return report;
}

JsonObject *report_absent(const char *cause)
{
    JsonObject *report = json_object_new();
    json_object_set_boolean_member(report, "running", false);
    set_text(report, "problem", cause);
    json_object_set_boolean_member(report, "healthy", false);
    return report;
}

static const char *text_of(JsonObject *object, const char *member)
{
    return json_object_get_string_member(object, member);
}

static void describe_display(JsonArray *all G_GNUC_UNUSED, guint index G_GNUC_UNUSED,
                             JsonNode *node, void *out)
{
    JsonObject *display = json_node_get_object(node);
    g_string_append_printf(out, "display %s: %s, %s", text_of(display, "name"),
                           text_of(display, "state"), text_of(display, "mode"));
    if (text_of(display, "card"))
        g_string_append_printf(out, ", card %s", text_of(display, "card"));
    g_string_append_printf(out, "\n  %.1f fps, %" G_GINT64_FORMAT " frames missed",
                           json_object_get_double_member(display, "frame_rate"),
                           json_object_get_int_member(display, "missed_frames"));
    if (!json_object_get_null_member(display, "seconds_since_flip"))
        g_string_append_printf(out, ", last flip %.1f s ago",
                               json_object_get_double_member(display, "seconds_since_flip"));
    if (text_of(display, "problem"))
        g_string_append_printf(out, "\n  %s", text_of(display, "problem"));
    g_string_append_c(out, '\n');
}

static void describe_input(JsonArray *all G_GNUC_UNUSED, guint index G_GNUC_UNUSED, JsonNode *node,
                           void *out)
{
    JsonObject *input = json_node_get_object(node);
    bool enabled = json_object_get_boolean_member(input, "enabled");
    const char *display = enabled ? text_of(input, "display") : NULL;
    g_string_append_printf(out, "input \"%s\": %s%s%s%s\n", text_of(input, "name"),
                           text_of(input, "kinds"), enabled ? "" : ", disabled",
                           display ? ", on " : "", display ?: "");
}

static void describe_finding(JsonArray *all G_GNUC_UNUSED, guint index G_GNUC_UNUSED,
                             JsonNode *node, void *out)
{
    g_string_append_printf(out, "  %s\n", json_node_get_string(node));
}

static void describe_clock(JsonObject *clock, GString *out)
{
    bool trusted = json_object_get_boolean_member(clock, "trusted");
    g_string_append_printf(out, "clock: %s %s, %s: %s\n", text_of(clock, "time"),
                           text_of(clock, "zone"), trusted ? "trusted" : "not trusted",
                           text_of(clock, "reason"));
    if (!trusted)
        g_string_append(out, "  until it is, the screen stays on and dated cards wait\n");
    else if (text_of(clock, "schedule_changes"))
        g_string_append_printf(out, "schedule: %s until %s\n", text_of(clock, "schedule"),
                               text_of(clock, "schedule_changes"));
    else
        g_string_append_printf(out, "schedule: %s\n", text_of(clock, "schedule"));
}

static void describe_config(JsonObject *config, GString *out)
{
    g_string_append_printf(out, "config: %s\n", text_of(config, "path") ?: "built in");
    if (text_of(config, "sha256"))
        g_string_append_printf(out, "  sha256 %s\n", text_of(config, "sha256"));
    if (json_object_get_boolean_member(config, "refused"))
        g_string_append(out, "  the file as it is now was refused; the last good one plays on\n");
    json_array_foreach_element(json_object_get_array_member(config, "faults"), describe_finding,
                               out);
    json_array_foreach_element(json_object_get_array_member(config, "warnings"), describe_finding,
                               out);
}

char *report_describe(JsonObject *report)
{
    GString *out = g_string_new(NULL);
    if (text_of(report, "problem"))
        g_string_append_printf(out, "no display: %s\n", text_of(report, "problem"));
    json_array_foreach_element(json_object_get_array_member(report, "displays"), describe_display,
                               out);
    json_array_foreach_element(json_object_get_array_member(report, "inputs"), describe_input, out);
    describe_clock(json_object_get_object_member(report, "clock"), out);
    describe_config(json_object_get_object_member(report, "config"), out);
    return g_string_free(out, FALSE);
}
