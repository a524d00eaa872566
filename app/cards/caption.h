/* Words that come with a picture, and take the place of its card's text and details. */
#pragma once

#include "app/config/config.h"
#include "files/files.h"

/* Without a text it is none. */
struct caption {
    char *text, *detail;
};

/* Few enough for one command line. */
enum { CAPTIONS_AT_ONCE = 200 };

/* Fills in a caption for each picture, or an error that names it. Both arrays start zeroed. It
 * blocks. `font` may be NULL. */
void captions_find(struct files *files, const struct card_config *card, const struct file *pictures,
                   guint count, const struct memory_file *font, GCancellable *cancellable,
                   struct caption *captions, GError **errors);
void caption_finish(struct caption *caption);
