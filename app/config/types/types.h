/* How each type of setting is read from text and written back. */
#pragma once

#include "app/config/config.h"

/* One value on its way into a field. */
struct value {
    const struct setting *setting;
    const char *text; /* without quotes or comment */
    struct origin origin;
    void *field;
    bool repeated;          /* the section has given this key before */
    struct config *config;  /* keeps what the field points to */
    GHashTable *card_names; /* from each card's folded name to its name */
};

struct value_type {
    /* On failure the field holds what may safely be used: as a rule, what it held before. */
    bool (*parse)(const struct value *value, GError **error);
    /* Writes nothing when the field is not set, and a line for each repeat. */
    void (*print)(const struct setting *setting, const void *field, GString *out);
    bool repeats; /* the key may be given several times */
    bool prose;   /* `#` and `;` may be part of it */
    bool shown;   /* visitors see it, so a comment that cuts it short earns a warning */
    bool list;    /* so does a comment that reads as more of it */
};

const struct value_type *value_type_of(const struct setting *setting);
/* Appends a table's settings as the lines of an INI. */
void settings_print(GString *out, const struct setting *settings, const void *fields);

/* For the types of SETTING_CUSTOM. */
#define UNUSED_SETTING const struct setting *setting G_GNUC_UNUSED
bool value_is(const struct value *value, const char *keyword);
/* Reports `KEY: "TEXT" COMPLAINT`. */
G_GNUC_PRINTF(2, 3) void value_warn(const struct value *value, const char *complaint, ...);
/* The GArray * that its field holds, made if need be. */
GArray *value_array(const struct value *value, size_t item_size);
bool value_parse_path(const struct value *value, GError **error);
bool value_parse_word(const struct value *value, GError **error);
void value_print_choice(const struct setting *setting, const void *field, GString *out);
void value_print_string(const struct setting *setting, const void *field, GString *out);
