#include "app/player/kiosk/pages.h"

static const double SLOW_SECONDS = 1;
enum { MOST_LOADING = 3 };

struct page {
    struct stop stop;
    struct slide *slide;
    double asked;
    bool wanted;
};

struct pages {
    struct loader *loader;
    struct config *config;
    struct staging staging;
    GPtrArray *all;
    /* Of those that have been asked for since the last sweep. */
    size_t bytes;
    int loading;
    bool waiting;
};

static void page_destroy(void *page)
{
    slide_destroy(((struct page *)page)->slide);
    g_free(page);
}

struct pages *pages_create(struct loader *loader)
{
    struct pages *pages = g_new(struct pages, 1);
    *pages = (struct pages){loader, .all = g_ptr_array_new_with_free_func(page_destroy)};
    return pages;
}

void pages_destroy(struct pages *pages)
{
    g_ptr_array_unref(pages->all);
    staging_set(&pages->staging, NULL);
    config_unref(pages->config);
    g_free(pages);
}

static struct staging staging_for(const struct pages *pages, const struct stop *stop)
{
    struct staging staging = pages->staging;
    staging.visited = true;
    staging.page = stop->page;
    return staging;
}

void pages_update(struct pages *pages, struct config *config, const struct staging *staging)
{
    G_GNUC_UNUSED g_autoptr(Config) old = pages->config; /* its cards are still read below */
    pages->config = config_ref(config);
    staging_set(&pages->staging, staging);
    for (guint i = pages->all->len; i-- > 0;) {
        struct page *page = pages->all->pdata[i];
        stop_adopt(&page->stop, config);
        struct staging its = staging_for(pages, &page->stop);
        if (page->stop.card)
            slide_update(page->slide, config, page->stop.card, &its);
        else
            g_ptr_array_remove_index(pages->all, i);
    }
}

static struct page *find(const struct pages *pages, const struct stop *stop)
{
    for (guint i = 0; i < pages->all->len; i++)
        if (stop_is_same_page(&((struct page *)pages->all->pdata[i])->stop, stop))
            return pages->all->pdata[i];
    return NULL;
}

const struct slide *pages_load(struct pages *pages, const struct stop *stop, bool chosen,
                               struct lineup_step *step)
{
    double clock = step->moment->clock;
    struct page *page = find(pages, stop);
    if (page && page->wanted && !chosen)
        return page->slide;
    bool has_room = pages->bytes < loader_setup(pages->loader)->cache_bytes / 2;
    if (!chosen && (!has_room || (!page && (pages->waiting || pages->loading == MOST_LOADING))))
        return NULL;
    if (!page) {
        struct staging staging = staging_for(pages, stop);
        page = g_new(struct page, 1);
        *page = (struct page){
            *stop,
            slide_for_card(pages->loader, pages->config, stop->card, &staging,
                           &(struct pick){stop->picture == LAST_PICTURE ? PICK_LAST : PICK_BY_ROUND,
                                          .round = stop->picture}),
            .asked = clock};
        g_ptr_array_add(pages->all, page);
    }
    page->wanted = true;
    enum slide_state state = slide_advance(page->slide, clock, chosen, &step->due);
    pages->bytes += state == SLIDE_READY ? slide_bytes(page->slide) : 0;
    pages->loading += state == SLIDE_LOADING && !chosen;
    if (state == SLIDE_LOADING && clock < page->asked + SLOW_SECONDS) {
        pages->waiting = true;
        step->due = MIN(step->due, page->asked + SLOW_SECONDS);
    }
    return page->slide;
}

struct slide *pages_take(struct pages *pages, const struct stop *stop)
{
    struct page *page = find(pages, stop);
    struct slide *slide = g_steal_pointer(&page->slide);
    g_ptr_array_remove(pages->all, page);
    return slide;
}

void pages_sweep(struct pages *pages)
{
    for (guint i = pages->all->len; i-- > 0;) {
        struct page *page = pages->all->pdata[i];
        if (page->wanted)
            page->wanted = false;
        else
            g_ptr_array_remove_index(pages->all, i);
    }
    pages->bytes = 0;
    pages->loading = 0;
    pages->waiting = false;
}
