/* What the sign wants of a TV, and what it does with the remote's keys. */
#include "app/daemon/daemon-private.h"

#include "app/schedule/schedule.h"
#include "base/clock.h"

/* A TV that the kernel can't place is taken to be the first display. */
static const char *display_of_tv(const struct daemon *daemon, const char *display)
{
    const GPtrArray *screens = daemon->host.screens;
    return display || screens->len == 0 ? display : screen_status(screens->pdata[0]).name;
}

enum tv_wish daemon_wish_for_tv(const char *display, double *due, void *data)
{
    struct daemon *daemon = data;
    const struct config *config = daemon->host.loaded->playing;
    display = display_of_tv(daemon, display);
    const struct display_state *state = display ? daemon_state_of(&daemon->host, display) : NULL;
    double date = clock_date(), change = schedule_next_change(config, date);
    enum power override = override_at(state ? &state->override : &daemon->override, date);
    *due = fmin(*due, change);
    if (override != POWER_AUTO || (state && state->test_card))
        return override == POWER_OFF && !(state && state->test_card) ? TV_WISH_STANDBY : TV_WISH_ON;
    /* After a power cut in the night, the network may yet tell us the time. */
    double waiting = daemon->start_time + STARTING_SECONDS - clock_seconds();
    if (!daemon->trust.sure && isfinite(change) && waiting > 0) {
        *due = fmin(*due, date + waiting);
        return TV_WISH_NONE;
    }
    /* With no card left, the screen says why. */
    bool has_notice = config->cards->len == 0 && config_has_errors(config) &&
                      schedule_screen_on(config, date, daemon->trust.sure);
    return has_notice || schedule_display_on(config, config_display(config, display), date,
                                             daemon->trust.sure)
               ? TV_WISH_ON
               : TV_WISH_STANDBY;
}

void daemon_take_remote_key(const char *display, enum key key, void *data)
{
    struct daemon *daemon = data;
    struct screen *screen = screens_find(daemon->host.screens, display_of_tv(daemon, display));
    if (!screen)
        return;
    struct player *player = screen_activate_player(screen);
    bool back = key == PRESSED_LEFT || key == PRESSED_PAGE_UP;
    if (config_is_kiosk(daemon->host.loaded->playing))
        player_contact(player, &(struct contact){.kind = CONTACT_KEY, .id = key});
    else if (back || key == PRESSED_RIGHT || key == PRESSED_PAGE_DOWN)
        player_command(player, &(struct command){.kind = back ? COMMAND_PREVIOUS : COMMAND_NEXT});
    screen_request_step(screen);
}
