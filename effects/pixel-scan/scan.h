/* A Pixel scan card: its state, and its GL side. */
#pragma once

#include "effects/gl/texture.h"
#include "effects/pixel-scan/rescan.h"
#include "effects/pixel-scan/spray.h"

/* Writing to a texture that a frame in flight reads would wait for that frame. */
enum { SOLIDITY_TEXTURES = 3 };

/* The headline and the body are each scanned by a band of their own. */
enum { HEADLINE, BODY, PART_COUNT };

struct scan_part {
    struct box box; /* empty if the card has no such part */
    struct lattices lattices;
    struct image type;
    GArray *lines; /* of struct painted_line; NULL for a lone headline */
    bool blended;  /* else it is drawn with its ground, which is cheaper */
};

struct scan_artwork {
    struct artwork artwork;
    struct scan_settings settings; /* without their strings */
    struct scan_part parts[PART_COUNT];
    struct pool_shape pool_shape;
    bool with_picture, live;
    struct image shade; /* behind words that lie over a picture */
    struct box shade_box;
};

struct scan_showing {
    const struct scan_part *part; /* NULL if there is none */
    struct lighting lighting;
    struct spray spray;
    struct rescan rescan;

    GLuint solidity[SOLIDITY_TEXTURES];
    int newest_solidity;
    GLuint square_buffer, square_layout;
};

struct scan_animation {
    struct animation animation;
    const struct scan_artwork *art;
    double scan_start; /* of the headline, on the card's age */
    bool drifting;
    struct scan_showing parts[PART_COUNT];
};

void scan_init_gl(struct scan_showing *scan);
void scan_finish_gl(struct scan_showing *scan);
void scan_upload_spray(struct scan_showing *scan);
void scan_draw(const struct animation *animation, const struct view *view);
