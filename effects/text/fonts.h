/* From the `font` setting to a Pango context that has that font. */
#pragma once

#include <pango/pango.h>
#include <stdbool.h>

/* `font` is a name or the absolute path of a file. Falls back to our own face for whatever the font
 * lacks, or if it isn't there. Both may be NULL. */
PangoContext *fonts_open(const char *font, const char *language);
/* After its layouts. */
void fonts_close(PangoContext *context);
typedef PangoContext Fonts; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fonts, fonts_close)

bool fonts_has(const char *font);
/* Goes up when fonts_open() finds that fonts have been installed or removed. */
unsigned fonts_version(void);
