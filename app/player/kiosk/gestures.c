#include "app/player/kiosk/gestures.h"

static const double LONGEST_TAP = 5, LONGEST_SWIPE = 0.7, PALM_SECONDS = 0.5;
static const float SLOP = 0.6f;            /* of a fingertip */
static const float SHORTEST_SWIPE = 0.18f; /* of the shorter side */
static const float STEEPEST_SWIPE = 0.6f;
enum { PALM_FINGERS = 3 };

static struct stroke_state *find(struct gestures *gestures, int id)
{
    for (struct stroke_state *stroke = gestures->strokes; stroke < gestures->strokes + MAX_POINTERS;
         stroke++)
        if (stroke->down && stroke->id == id)
            return stroke;
    return NULL;
}

/* A free one, else the oldest: its finger is stuck, or its up was lost. */
static struct stroke_state *claim(struct gestures *gestures)
{
    struct stroke_state *chosen = gestures->strokes;
    for (struct stroke_state *stroke = chosen; stroke < gestures->strokes + MAX_POINTERS; stroke++)
        if (chosen->down && (!stroke->down || stroke->began < chosen->began))
            chosen = stroke;
    return chosen;
}

static bool came_lately(const struct stroke_state *stroke, double clock)
{
    return stroke->down && clock - stroke->began < PALM_SECONDS;
}

static void reject_palm(struct gestures *gestures, double clock)
{
    int together = 0;
    for (int i = 0; i < MAX_POINTERS; i++)
        together += came_lately(&gestures->strokes[i], clock);
    for (int i = 0; i < MAX_POINTERS && together >= PALM_FINGERS; i++)
        gestures->strokes[i].spoilt |= came_lately(&gestures->strokes[i], clock);
}

static struct gesture judge(const struct gestures *gestures, const struct stroke_state *stroke,
                            double clock)
{
    float across = stroke->position.x - stroke->start.x,
          down = stroke->position.y - stroke->start.y;
    double seconds = clock - stroke->began;
    struct gesture gesture = {GESTURE_NONE, stroke->start, stroke->began};
    if (stroke->spoilt)
        return gesture;
    if (!stroke->strayed && seconds < LONGEST_TAP)
        gesture.kind = GESTURE_TAP;
    else if (seconds <= LONGEST_SWIPE && fabsf(across) >= SHORTEST_SWIPE * gestures->side &&
             fabsf(down) <= STEEPEST_SWIPE * fabsf(across))
        gesture.kind = across < 0 ? GESTURE_SWIPE_LEFT : GESTURE_SWIPE_RIGHT;
    return gesture;
}

struct gesture gestures_add(struct gestures *gestures, enum contact_kind kind, int id,
                            struct point position, double clock)
{
    struct stroke_state *stroke = find(gestures, id);
    if (kind == CONTACT_DOWN) {
        *(stroke ?: claim(gestures)) =
            (struct stroke_state){true, .id = id, position, position, clock};
        reject_palm(gestures, clock);
    } else if (stroke && kind == CONTACT_MOVE) {
        stroke->position = position;
        stroke->strayed |= point_distance(position, stroke->start) > SLOP * gestures->finger;
    } else if (stroke) {
        stroke->down = false;
        stroke->spoilt |= kind == CONTACT_CANCEL;
        return judge(gestures, stroke, clock);
    }
    return (struct gesture){.kind = GESTURE_NONE};
}

const struct stroke_state *gestures_press(const struct gestures *gestures, double clock,
                                          double *until)
{
    const struct stroke_state *newest = NULL;
    for (const struct stroke_state *stroke = gestures->strokes;
         stroke < gestures->strokes + MAX_POINTERS; stroke++)
        if (stroke->down && judge(gestures, stroke, clock).kind == GESTURE_TAP &&
            (!newest || stroke->began >= newest->began))
            newest = stroke;
    *until = newest ? newest->began + LONGEST_TAP : INFINITY;
    return newest;
}

void gestures_spoil(struct gestures *gestures)
{
    for (int i = 0; i < MAX_POINTERS; i++)
        gestures->strokes[i].spoilt = true;
}
