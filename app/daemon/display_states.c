/* What is kept of each display while it is away, such as a `screen off`. */
#include "app/daemon/daemon-private.h"

#include "base/clock.h"

struct display_state *daemon_state_of(struct screen_host *host, const char *name)
{
    struct daemon *daemon = (struct daemon *)host;
    g_autofree char *key = g_ascii_strdown(name, -1);
    struct display_state *state = g_hash_table_lookup(daemon->states, key);
    if (!state) {
        state = display_state_create();
        state->override = daemon->override;
        g_hash_table_insert(daemon->states, g_steal_pointer(&key), state);
    }
    return state;
}

void daemon_set_override(struct daemon *daemon, const char *display, enum power power)
{
    struct screen_override override =
        override_create(power, daemon->host.loaded->playing, clock_date());
    if (display) {
        daemon_state_of(&daemon->host, display)->override = override;
        return;
    }
    daemon->override = override;
    g_autoptr(GList) states = g_hash_table_get_values(daemon->states);
    for (GList *link = states; link; link = link->next)
        ((struct display_state *)link->data)->override = override;
}

void daemon_follow_overrides(struct daemon *daemon, const struct config *old)
{
    const struct config *config = daemon->host.loaded->playing;
    override_follow(&daemon->override, old, config, clock_date());
    g_autoptr(GList) states = g_hash_table_get_values(daemon->states);
    for (GList *link = states; link; link = link->next)
        override_follow(&((struct display_state *)link->data)->override, old, config, clock_date());
}
