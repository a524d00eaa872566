/* A Pixel scan card: its state, and its GL side. */
#pragma once

#include "effects/gl/texture.h"
#include "effects/pixel-scan/spray.h"

/* Writing to a texture that a frame in flight reads would wait for that frame. */
enum { SOLIDITY_TEXTURES = 3 };

struct scan_card {
    struct card card;
    const struct scan_settings *settings;
    bool still;
    struct box text;
    struct lattices lattices;
    struct pool_shape pool_shape;

    double scan_start; /* on the card's age */
    bool drifting;
    struct lighting lighting;
    struct spray spray;

    struct image type;
    GLuint solidity[SOLIDITY_TEXTURES];
    int newest_solidity;
    GLuint square_buffer, square_layout;
};

bool scan_upload(struct card *card, struct gpu *gpu);
void scan_upload_spray(struct scan_card *scan);
void scan_draw(const struct card *card, const struct view *view);
void scan_finish_gl(struct scan_card *scan);
