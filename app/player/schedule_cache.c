#include "app/player/schedule_cache.h"

#include "app/schedule/schedule.h"

/* The system's time zone may be changed under us. */
static const double RECHECK_SECONDS = 60;

static bool still_known(const struct hours *hours, const struct moment *moment)
{
    if (!hours->known || isnan(moment->date))
        return hours->known;
    return moment->date_sure == hours->known_at.date_sure && moment->date >= hours->known_at.date &&
           moment->date < hours->known_until;
}

double hours_update(struct hours *hours, struct playlist *playlist, const struct moment *moment)
{
    const struct config *config = playlist->config;
    if (!still_known(hours, moment)) {
        bool on = schedule_screen_on(config, moment->date, moment->date_sure);
        if (on != hours->scheduled_on && hours->known)
            hours->order = SCREEN_AUTO;
        double change = isnan(moment->date) ? INFINITY : schedule_next_change(config, moment->date);
        *hours = (struct hours){
            .order = hours->order,
            .scheduled_on = on,
            .known = true,
            .known_at = *moment,
            .known_until = isinf(change) ? change : MIN(change, moment->date + RECHECK_SECONDS),
        };
        playlist_set_due(
            playlist, schedule_due_cards(config, playlist->cards, moment->date, moment->date_sure));
    }
    return isinf(hours->known_until) ? INFINITY
                                     : moment->clock + (hours->known_until - moment->date);
}

bool hours_screen_on(const struct hours *hours)
{
    return hours->order == SCREEN_AUTO ? hours->scheduled_on : hours->order == SCREEN_ON;
}
