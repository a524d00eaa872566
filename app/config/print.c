#include "app/config/config.h"
#include "app/config/declared_values.h"
#include "app/config/document.h"
#include "app/config/sections.h"
#include "app/config/types/types.h"

static void print_section(GString *out, enum section_kind kind, const char *name,
                          const struct setting *settings, const void *fields)
{
    g_string_append_printf(out, "%s[%s%s%s]\n", out->len ? "\n" : "", SECTION_WORDS[kind],
                           name ? " " : "", name ?: "");
    settings_print(out, settings, fields);
}

char *config_print(const struct config *config)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < config->displays->len; i++) {
        const struct display_config *display = config->displays->pdata[i];
        print_section(out, SECTION_DISPLAY, display->name, DISPLAY_SETTINGS, display);
    }
    for (guint i = 0; i < config->inputs->len; i++) {
        const struct input_config *input = config->inputs->pdata[i];
        print_section(out, SECTION_INPUT, input->label, INPUT_SETTINGS, input);
    }
    print_section(out, SECTION_PLAYLIST, NULL, PLAYLIST_SETTINGS, &config->playlist);
    print_section(out, SECTION_SCHEDULE, NULL, SCHEDULE_SETTINGS, &config->schedule);
    print_section(out, SECTION_KIOSK, NULL, KIOSK_SETTINGS, &config->kiosk);
    print_section(out, SECTION_USB, NULL, USB_SETTINGS, &config->usb);
    declared_values_print(out, config);
    for (guint i = 0; i < config->declared->len; i++) {
        const struct card_config *card = config->declared->pdata[i];
        print_section(out, SECTION_CARD, card->name, CARD_SETTINGS, card);
        settings_print(out, SCAN_SETTINGS, &card->words);
        settings_print(out, card->picture_effect->settings, card->settings);
    }
    return g_string_free(out, FALSE);
}
