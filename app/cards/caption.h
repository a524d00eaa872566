/* Words that come with a picture, and take the place of its card's text and details. */
#pragma once

#include "app/config/config.h"
#include "files/files.h"

/* Without a text it is none. */
struct caption {
    char *text, *detail;
};

/* It blocks. On failure the caption is none, and the error names the picture. `font` may be NULL.
 */
struct caption caption_find(struct files *files, const struct card_config *card,
                            const struct file *picture, const struct memory_file *font,
                            GCancellable *cancellable, GError **error);
void caption_finish(struct caption *caption);
