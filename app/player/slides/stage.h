/* The slides that are on screen: a card, the one that it is fading over, and the display's own. */
#pragma once

#include "app/player/slides/slide.h"

/* One of the display's own things. What is shown stays until its successor is ready. */
struct builtin_slot {
    struct slide *shown, *coming;
};

/* Start zeroed, with the loader set. */
struct stage {
    struct loader *loader;
    struct slide *current, *leaving; /* either may be NULL */
    double fade_start, fade_seconds;
    int drift; /* -1 or 1 if both move left or right as they fade */
    struct builtin_slot controls, notice, arrow;
};

void stage_finish(struct stage *stage);
/* Takes the slide, and fades it in, from whichever is the more visible if a fade is under way. */
void stage_start_transition(struct stage *stage, struct slide *slide, double clock, double seconds,
                            int drift);
/* Ends the fade if its time has come. */
void stage_step_fade(struct stage *stage, double clock);
void stage_clear_cards(struct stage *stage);

/* Loads that built-in thing into `*slot`, replacing any other. Its failure is logged. */
enum slide_state stage_load_builtin(struct stage *stage, struct slide **slot,
                                    const struct effect *effect, const char *text, double clock,
                                    double *due);
/* The same, and shows it once it is ready, which it returns. With no effect it is taken off. */
bool stage_show_builtin(struct stage *stage, struct builtin_slot *slot, const struct effect *effect,
                        const char *text, double clock, double *due);
bool stage_is_builtin(const struct stage *stage, const struct slide *slide,
                      const struct effect *effect, const char *text);

struct scene stage_scene(const struct stage *stage);
