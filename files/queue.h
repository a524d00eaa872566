/* Decides when a helper may start, for any number of threads.
 *
 * Helpers of a lane run a few at a time, in the order of asking, to bound their memory. One that
 * is slow stops counting, so that it holds up no other. A path has one helper at a time. Where a
 * killed helper is stuck in the kernel, no more are started until it has gone. */
#pragma once

#include "files/child.h"

enum lane { LANE_READ, LANE_DECODE, LANE_CHECK };

struct queue *queue_create(void);
void queue_destroy(struct queue *queue);

/* Waits for a turn. NULL if cancelled, or if a helper is stuck there. */
struct ticket *queue_enter(struct queue *queue, enum lane lane, const char *path,
                           GCancellable *cancellable, GError **error);
/* `stuck` is as in struct child. */
void queue_leave(struct queue *queue, struct ticket *ticket, pid_t stuck);
