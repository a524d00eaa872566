#include "app/player/schedule_cache.h"

#include "app/schedule/schedule.h"

/* The system's time zone may be changed under us. */
static const double RECHECK_SECONDS = 60;

static bool still_known(const struct schedule_cache *cache, const struct moment *moment,
                        bool forced)
{
    if (!cache->known || isnan(moment->date))
        return cache->known;
    return forced == cache->forced && moment->date_sure == cache->known_at.date_sure &&
           moment->date >= cache->known_at.date && moment->date < cache->known_until;
}

double schedule_cache_update(struct schedule_cache *cache, const struct config *config,
                             struct playlist *playlist, const struct live_values *live,
                             const struct moment *moment, bool forced, bool all)
{
    double date = moment->date;
    cache->fresh = false;
    if (!still_known(cache, moment, forced)) {
        double change = schedule_next_change(config, date);
        *cache = (struct schedule_cache){
            .known = true,
            .fresh = true,
            .screen_on = schedule_screen_on(config, date, moment->date_sure),
            .forced = forced,
            .known_at = *moment,
            .known_until = isinf(change) ? change : MIN(change, date + RECHECK_SECONDS),
        };
        const GPtrArray *cards = playlist_cards(playlist);
        GPtrArray *due = schedule_due_cards(config, cards, all ? NAN : date, moment->date_sure);
        if (forced && due->len == 0 && cards->len > 0)
            g_ptr_array_extend_and_steal(due, schedule_current_cards(config, cards, date));
        playlist_set_due(playlist, template_drop_blank_cards(due, config, live), moment);
    }
    return isinf(cache->known_until) ? INFINITY : moment->clock + (cache->known_until - date);
}
