/* A Pixel scan card: its state, and its GL side. */
#pragma once

#include "effects/gl/texture.h"
#include "effects/pixel-scan/spray.h"

/* Writing to a texture that a frame in flight reads would wait for that frame. */
enum { SOLIDITY_TEXTURES = 3 };

struct scan_artwork {
    struct artwork artwork;
    struct scan_settings settings; /* without their strings */
    struct box text;
    struct lattices lattices;
    struct pool_shape pool_shape;
    struct image type;
};

struct scan_animation {
    struct animation animation;
    const struct scan_artwork *art;
    double scan_start; /* on the card's age */
    bool drifting;
    struct lighting lighting;
    struct spray spray;

    GLuint solidity[SOLIDITY_TEXTURES];
    int newest_solidity;
    GLuint square_buffer, square_layout;
};

void scan_init_gl(struct scan_animation *scan);
void scan_finish_gl(struct scan_animation *scan);
void scan_upload_spray(struct scan_animation *scan);
void scan_draw(const struct animation *animation, const struct view *view);
