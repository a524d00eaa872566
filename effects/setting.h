/* A setting is declared once, beside the code that uses it. Parsing, messages and
 * `check --print` come from the declaration, and a test holds the manual against it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Each with the type of the field that it fills. Strings are NULL when not set. */
enum setting_type {
    SETTING_BOOL,        /* bool */
    SETTING_NUMBER,      /* double, from min to max; or -1 for the first of choices, and so on */
    SETTING_COLOR,       /* struct color */
    SETTING_AUTO_COLOR,  /* struct auto_color */
    SETTING_CHOICE,      /* int: an index into choices */
    SETTING_CHOICE_LIST, /* struct choice_list */
    SETTING_LANGUAGE,    /* char *: a tag such as ja or zh-tw */
    SETTING_TEXT,        /* char *: repeating the key adds a line */
    SETTING_ROWS,        /* char *: likewise, each a row with tabs between its cells */
    SETTING_PATH,        /* char *: made absolute */
    SETTING_FONT,        /* char *: a family, or the absolute path of a font file */
    SETTING_CUSTOM,      /* whatever `custom` fills */
};

/* What a number counts. It may be written after it. */
enum unit {
    UNIT_NONE,
    UNIT_SECONDS,
    UNIT_PERCENT,
    UNIT_FRACTION,
    UNIT_DEGREES,
    UNIT_PIXELS,
    UNIT_FPS
};

struct value_type;

enum { CHOICE_LIST_MAX = 8 };

struct choice_list {
    int count;
    int items[CHOICE_LIST_MAX];
};

/* A table of these ends with a NULL key. */
struct setting {
    const char *key;
    size_t offset;       /* of the field in the settings' struct */
    const char *initial; /* the default as a user would type it; NULL for not set */
    double min, max;
    const char *const *choices; /* ends with NULL */
    const struct value_type *custom;
    const char *help; /* the manual has it word for word */
    enum setting_type type;
    enum unit unit;
    bool numbered; /* a choice may also be given by its index */
    bool whole;    /* a number has no fraction */
    bool per_card; /* it can't be a default in [card] */
    bool content;  /* decides what a card shows or when: an error drops the card */
};
