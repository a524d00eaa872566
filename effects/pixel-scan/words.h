/* A card's words as pixels, in their place and their colours. */
#pragma once

#include "effects/pixel-scan/settings.h"
#include "effects/text/galley.h"

struct words {
    struct painted headline, body;
    double headline_size, body_size; /* of the font, in pixels */
    struct color ink;
};

/* Fails if the font is no font, or none has some character. */
bool words_paint(struct words *words, const struct artwork_request *request, GError **error);
void words_check(const struct artwork_request *request, struct findings *findings);
