/* Pango layouts of an owner's words. Each is laid out at one size, and scaled to any other. */
#pragma once

#include <pango/pango.h>
#include <stdbool.h>

enum { LAYOUT_EM = 100 * PANGO_SCALE };

enum type_style {
    TYPE_DISPLAY, /* the font as it was named, set tightly */
    TYPE_HEADING, /* its bold weight */
    TYPE_BODY,    /* its regular weight */
    TYPE_FIGURES, /* the same, with digits of one width */
};

/* A slot in the words is left blank, for the galley to fill. */
PangoLayout *paragraph_create(PangoContext *fonts, const char *words, enum type_style style);
/* What that slot says, or NULL if the run is none. */
PangoLayout *paragraph_slot_of(const PangoLayoutRun *run);
/* Wraps it for a width and a font size in pixels. False if a word sticks out. */
bool paragraph_wrap(PangoLayout *layout, double width, double size);
/* Narrows it as far as its number of lines allows, so that they are of much the same length. */
void paragraph_balance(PangoLayout *layout);

/* Wraps it at the largest size up to `size` at which its ink fits, and returns that. It shrinks to
 * `least_unwrapped` of `size` sooner than break a line. */
double paragraph_fit(PangoLayout *layout, double width, double height, double size,
                     double least_unwrapped);
