#include "files/queue.h"

#include <sys/wait.h>

#include "base/clock.h"
#include "base/lock.h"

static const int LANE_WIDTHS[] = {[LANE_READ] = 4, [LANE_DECODE] = 1, [LANE_CHECK] = 1};
static const double SLOW_SECONDS = 1;
enum { POLL_MICROSECONDS = 50000 };

struct ticket {
    enum lane lane;
    char *path;
    char *place;    /* what a stuck helper bars: a picture's whole folder, or a listed path */
    double started; /* 0 while it waits */
    pid_t stuck;
};

struct queue {
    GMutex lock;
    GCond left;
    GPtrArray *tickets; /* oldest first */
};

static void ticket_destroy(void *data)
{
    struct ticket *ticket = data;
    g_free(ticket->path);
    g_free(ticket->place);
    g_free(ticket);
}

struct queue *queue_create(void)
{
    struct queue *queue = g_new(struct queue, 1);
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->left);
    queue->tickets = g_ptr_array_new_with_free_func(ticket_destroy);
    return queue;
}

void queue_destroy(struct queue *queue)
{
    g_ptr_array_unref(queue->tickets);
    g_cond_clear(&queue->left);
    g_mutex_clear(&queue->lock);
    g_free(queue);
}

/* Reaps the stuck helpers that have died since. */
static bool is_barred(struct queue *queue, const struct ticket *ticket)
{
    bool barred = false;
    for (guint i = queue->tickets->len; i-- > 0;) {
        const struct ticket *other = queue->tickets->pdata[i];
        if (other->stuck && waitpid(other->stuck, NULL, WNOHANG) != 0)
            g_ptr_array_remove_index(queue->tickets, i);
        else if (other->stuck)
            barred |= g_str_equal(other->place, ticket->place);
    }
    return barred;
}

static bool is_path_busy(const struct queue *queue, const struct ticket *ticket)
{
    for (guint i = 0; i < queue->tickets->len; i++) {
        const struct ticket *other = queue->tickets->pdata[i];
        if (other->started && g_str_equal(other->path, ticket->path) &&
            (other->lane == LANE_READ) == (ticket->lane == LANE_READ))
            return true;
    }
    return false;
}

static bool may_start(const struct queue *queue, const struct ticket *ticket)
{
    int ahead = 0;
    bool older = true;
    for (guint i = 0; i < queue->tickets->len; i++) {
        const struct ticket *other = queue->tickets->pdata[i];
        older &= other != ticket;
        if (other->lane == ticket->lane)
            ahead += other->started ? clock_seconds() < other->started + SLOW_SECONDS
                                    : older && !is_path_busy(queue, other);
    }
    return ahead < LANE_WIDTHS[ticket->lane] && !is_path_busy(queue, ticket);
}

struct ticket *queue_enter(struct queue *queue, enum lane lane, const char *path,
                           GCancellable *cancellable, GError **error)
{
    HOLD_LOCK(&queue->lock);
    struct ticket *ticket = g_new(struct ticket, 1);
    *ticket =
        (struct ticket){lane, g_strdup(path),
                        .place = lane == LANE_READ ? g_strdup(path) : g_path_get_dirname(path)};
    g_ptr_array_add(queue->tickets, ticket);
    while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
        if (is_barred(queue, ticket)) {
            g_set_error_literal(error, FILES_ERROR, FILES_ERROR_UNAVAILABLE,
                                "its disk or server still doesn't answer");
            break;
        }
        if (may_start(queue, ticket)) {
            ticket->started = clock_seconds();
            return ticket;
        }
        g_cond_wait_until(&queue->left, &queue->lock, g_get_monotonic_time() + POLL_MICROSECONDS);
    }
    g_ptr_array_remove(queue->tickets, ticket);
    return NULL;
}

void queue_leave(struct queue *queue, struct ticket *ticket, pid_t stuck)
{
    HOLD_LOCK(&queue->lock);
    ticket->stuck = stuck;
    if (!stuck)
        g_ptr_array_remove(queue->tickets, ticket);
    g_cond_broadcast(&queue->left);
}
