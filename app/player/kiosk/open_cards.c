#include "app/player/kiosk/open_cards.h"

#include "app/schedule/schedule.h"

static const double RETRY_SECONDS = 600;

void open_cards_init(struct open_cards *cards)
{
    *cards = (struct open_cards){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                 .retry_at = INFINITY};
}

void open_cards_finish(struct open_cards *cards)
{
    g_hash_table_unref(cards->problems);
}

bool open_cards_close(struct open_cards *cards, const struct slide *slide, double clock)
{
    if (open_cards_is_closed(cards, slide->card))
        return false;
    char *problem = g_strdup_printf("[card %s]: %s", slide->card->name, slide->failure);
    g_hash_table_insert(cards->problems, g_strdup(slide->card->name), problem);
    warn_once(loader_setup(slide->loader)->warnings, slide->failure, "%s", problem);
    cards->changed = true;
    cards->retry_at = MIN(cards->retry_at, clock + RETRY_SECONDS);
    return true;
}

void open_cards_retry(struct open_cards *cards)
{
    cards->changed |= g_hash_table_size(cards->problems) > 0;
    g_hash_table_remove_all(cards->problems);
    cards->retry_at = INFINITY;
}

bool open_cards_is_closed(const struct open_cards *cards, const struct card_config *card)
{
    return g_hash_table_contains(cards->problems, card->name);
}

GHashTable *open_cards_review(struct open_cards *cards, const struct config *config,
                              GHashTable *old, const struct moment *moment, bool dates_changed)
{
    if (moment->clock >= cards->retry_at)
        open_cards_retry(cards);
    if (!config_is_kiosk(config) || (!dates_changed && !cards->changed))
        return NULL;
    cards->changed = false;
    g_autoptr(GPtrArray) due =
        schedule_due_cards(config, config->cards, moment->date, moment->date_sure);
    g_autoptr(GHashTable) open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool same = old != NULL;
    for (guint i = 0; i < due->len; i++) {
        const struct card_config *card = due->pdata[i];
        if (open_cards_is_closed(cards, card))
            continue;
        g_hash_table_add(open, g_strdup(card->name));
        same = same && g_hash_table_contains(old, card->name);
    }
    return same && g_hash_table_size(open) == g_hash_table_size(old) ? NULL
                                                                     : g_steal_pointer(&open);
}
