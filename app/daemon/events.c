#include "app/daemon/events.h"

#include "app/schedule/schedule.h"
#include "base/clock.h"

struct events {
    const struct loaded *loaded;
    void (*publish)(const char *display, const char *line, void *data);
    void *data;
    struct config *own; /* as it was last told */
    char *day;
    GHashTable *counts; /* that day's, as events_today() returns them, by display */
};

struct events *events_create(const struct loaded *loaded,
                             void (*publish)(const char *display, const char *line, void *data),
                             void *data)
{
    struct events *events = g_new(struct events, 1);
    *events = (struct events){loaded, publish, data, config_ref(loaded->own),
                              .counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                              (GDestroyNotify)json_object_unref)};
    return events;
}

void events_destroy(struct events *events)
{
    g_hash_table_unref(events->counts);
    config_unref(events->own);
    g_free(events->day);
    g_free(events);
}

JsonObject *events_today(struct events *events, const char *display)
{
    g_autofree char *before = events->day;
    events->day = config_format_time(events->loaded->playing, clock_date(), "%F");
    if (g_strcmp0(before, events->day) != 0)
        g_hash_table_remove_all(events->counts);
    JsonObject *counts = g_hash_table_lookup(events->counts, display);
    if (!counts) {
        counts = json_object_new();
        json_object_set_int_member(counts, "visits", 0);
        json_object_set_object_member(counts, "views", json_object_new());
        g_hash_table_insert(events->counts, g_strdup(display), counts);
    }
    return json_object_ref(counts);
}

static void count(JsonObject *counts, const char *member)
{
    json_object_set_int_member(counts, member,
                               json_object_get_int_member_with_default(counts, member, 0) + 1);
}

static JsonObject *begin_line(const struct events *events, const char *display, const char *name)
{
    g_autofree char *time = config_format_time(events->loaded->playing, clock_date(), ISO_8601);
    JsonObject *line = json_object_new();
    reply_set_text(line, "time", time);
    reply_set_text(line, "display", display);
    reply_set_text(line, "event", name);
    return line;
}

static void publish(const struct events *events, JsonObject *line)
{
    g_autofree char *text = reply_format(line, false);
    events->publish(json_object_get_string_member(line, "display"), text, events->data);
}

void events_add(struct events *events, const char *display, const struct player_event *event)
{
    static const char *const NAMES[] = {[EVENT_CARD] = "card",
                                        [EVENT_VISIT_START] = "visit-start",
                                        [EVENT_BUTTON] = "button",
                                        [EVENT_VISIT_END] = "visit-end"};
    g_autoptr(JsonObject) today = events_today(events, display);
    g_autoptr(JsonObject) line = begin_line(events, display, NAMES[event->kind]);
    if (event->card)
        reply_set_text(line, "card", event->card);
    switch (event->kind) {
    case EVENT_CARD:
        reply_set_text(line, "picture", event->picture);
        count(json_object_get_object_member(today, "views"), event->card);
        break;
    case EVENT_VISIT_START:
        count(today, "visits");
        break;
    case EVENT_BUTTON:
        reply_set_text(line, "label", event->label);
        break;
    case EVENT_VISIT_END:
        json_object_set_int_member(line, "seconds", lround(event->seconds));
        reply_set_text(line, "reason", event->reason);
        break;
    }
    publish(events, line);
}

void events_add_screen(struct events *events, const char *display, bool on)
{
    g_autoptr(JsonObject) line = begin_line(events, display, "screen");
    reply_set_text(line, "state", on ? "on" : "off");
    publish(events, line);
}

void events_add_config(struct events *events)
{
    if (events->own == events->loaded->own)
        return;
    config_unref(events->own);
    events->own = config_ref(events->loaded->own);
    g_autoptr(JsonObject) line = begin_line(events, NULL, "config");
    reply_set_text(line, "sha256", events->own->hash);
    publish(events, line);
}

void events_add_stick(struct events *events)
{
    g_autoptr(JsonObject) line = begin_line(events, NULL, "usb");
    reply_set_text(line, "state", stick_state_name(events->loaded->stick));
    reply_set_text(line, "message", events->loaded->stick->message);
    publish(events, line);
}
