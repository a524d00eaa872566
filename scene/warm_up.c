#include "scene/warm_up.h"

bool warm_up_shaders(struct compositor *compositor, const struct effect *effect, GLuint framebuffer,
                     GError **error)
{
    if (!effect->prepare_warm_up)
        return true;
    struct artwork *artwork = effect->prepare_warm_up();
    while (effect->upload && !effect->upload(artwork))
        continue;
    struct animation *animation = effect->start(artwork, compositor->gpu);
    const struct pointers finger = {.slots[0] = {.present = true, .position = {1, 1}}};
    const struct layer_group group = {{WARM_UP_SIZE, WARM_UP_SIZE},
                                      .has_ground = true,
                                      .count = 1,
                                      .layers = {{.animation = animation}}};
    for (int second = 0; second < 2; second++) {
        effect->step(animation, &(struct animation_input){second + 0.5, second + 0.5, second,
                                                          .pointers = &finger});
        /* The pixel may lie outside what it draws on, and it must not be left out for that. */
        animation->bounds = box_grown((struct box){0}, G_MAXINT16);
        compositor_draw_pixel(compositor, &(struct scene){2, {&group, &group}}, framebuffer);
    }
    effect->stop(animation);
    effect->discard(artwork);
    return gpu_check(compositor->gpu, error);
}
