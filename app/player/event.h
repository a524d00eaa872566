/* What a player tells of as it happens. The strings last only for the call. */
#pragma once

enum event_kind { EVENT_CARD, EVENT_VISIT_START, EVENT_BUTTON, EVENT_VISIT_END };

struct player_event {
    enum event_kind kind;
    const char *card;    /* that has begun, that a visit starts on, or that a button opens */
    const char *picture; /* a card's file, or NULL */
    const char *label;   /* a button's */
    const char *reason;  /* why a visit has ended */
    double seconds;      /* that it lasted, up to its last touch or key */
};

struct event_sink {
    void (*take)(const struct player_event *event, void *data); /* may be NULL */
    void *data;
};

static inline void event_send(const struct event_sink *sink, struct player_event event)
{
    if (sink->take)
        sink->take(&event, sink->data);
}
