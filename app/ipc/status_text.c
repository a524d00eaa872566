#include "app/ipc/status_text.h"

#include "app/ipc/protocol.h"

JsonObject *status_absent(const char *cause)
{
    JsonObject *report = json_object_new();
    json_object_set_boolean_member(report, "running", false);
    reply_set_text(report, "problem", cause);
    json_object_set_boolean_member(report, "healthy", false);
    return report;
}

static const char *text_of(JsonObject *object, const char *member)
{
    return json_object_get_string_member(object, member);
}

static void describe_finding(JsonArray *all G_GNUC_UNUSED, guint index G_GNUC_UNUSED,
                             JsonNode *node, void *out)
{
    g_string_append_printf(out, "  %s\n", json_node_get_string(node));
}

static void describe_views(JsonObject *views G_GNUC_UNUSED, const char *card, JsonNode *count,
                           void *out)
{
    g_string_append_printf(out, " %s %" G_GINT64_FORMAT ",", card, json_node_get_int(count));
}

static void describe_today(JsonObject *display, GString *out)
{
    JsonObject *today = json_object_get_object_member(display, "today");
    gint64 visits = json_object_get_int_member(today, "visits");
    if (visits == 0)
        return;
    g_string_append_printf(
        out, "  today: %" G_GINT64_FORMAT " visit%s%s; views:", visits, visits == 1 ? "" : "s",
        json_object_get_boolean_member(display, "visited") ? ", one under way" : "");
    json_object_foreach_member(json_object_get_object_member(today, "views"), describe_views, out);
    g_string_append_c(g_string_truncate(out, out->len - 1), '\n');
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
    if (!json_object_get_null_member(display, "slowed_to"))
        g_string_append_printf(
            out, "\n  held to an even %.0f fps, since frames kept missing their refresh",
            json_object_get_double_member(display, "slowed_to"));
    if (g_str_equal(text_of(display, "state"), "failing"))
        g_string_append_printf(out, "\n  %s", text_of(display, "problem"));
    g_string_append_c(out, '\n');
    describe_today(display, out);
    json_array_foreach_element(json_object_get_array_member(display, "card_problems"),
                               describe_finding, out);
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

static void describe_tv(JsonArray *all G_GNUC_UNUSED, guint index G_GNUC_UNUSED, JsonNode *node,
                        void *out)
{
    JsonObject *tv = json_node_get_object(node);
    bool known = !g_str_equal(text_of(tv, "power"), "unknown");
    g_string_append_printf(
        out, "tv on %s: %s%s%s\n", text_of(tv, "display") ?: text_of(tv, "adapter"),
        known ? "last reported " : "no answer", known ? text_of(tv, "power") : "",
        g_str_equal(text_of(tv, "input"), "other") ? ", on another input" : "");
}

static void describe_clock(JsonObject *clock, GString *out)
{
    bool trusted = json_object_get_boolean_member(clock, "trusted");
    g_string_append_printf(out, "clock: %s %s, %s: %s\n", text_of(clock, "time"),
                           text_of(clock, "zone"), trusted ? "trusted" : "not trusted",
                           text_of(clock, "reason"));
    if (!trusted)
        g_string_append(out,
                        "  until it is, the screen stays on and dated cards and clocks wait\n");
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
    if (text_of(config, "sign_path"))
        g_string_append_printf(out, "  and %s\n  sha256 %s\n", text_of(config, "sign_path"),
                               text_of(config, "sign_sha256") ?: "unknown");
    if (json_object_get_boolean_member(config, "refused"))
        g_string_append(out, "  the file as it is now was refused; the last good one plays on\n");
    json_array_foreach_element(json_object_get_array_member(config, "faults"), describe_finding,
                               out);
    json_array_foreach_element(json_object_get_array_member(config, "warnings"), describe_finding,
                               out);
}

static void describe_value(JsonObject *all G_GNUC_UNUSED, const char *name, JsonNode *node,
                           void *out)
{
    JsonObject *value = json_node_get_object(node);
    g_string_append_printf(out, "value %s: \"%s\"%s\n", name, text_of(value, "text"),
                           json_object_get_boolean_member(value, "set") ? ", set" : "");
}

char *status_describe(JsonObject *report)
{
    GString *out = g_string_new(NULL);
    if (text_of(report, "problem"))
        g_string_append_printf(out, "no display: %s\n", text_of(report, "problem"));
    json_array_foreach_element(json_object_get_array_member(report, "displays"), describe_display,
                               out);
    json_array_foreach_element(json_object_get_array_member(report, "inputs"), describe_input, out);
    json_array_foreach_element(json_object_get_array_member(report, "tvs"), describe_tv, out);
    describe_clock(json_object_get_object_member(report, "clock"), out);
    describe_config(json_object_get_object_member(report, "config"), out);
    json_object_foreach_member(json_object_get_object_member(report, "values"), describe_value,
                               out);
    JsonObject *usb = json_object_get_object_member(report, "usb");
    if (!g_str_equal(text_of(usb, "state"), "off"))
        g_string_append_printf(out, "usb: %s\n", text_of(usb, "message") ?: "no stick");
    return g_string_free(out, FALSE);
}
