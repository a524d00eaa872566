#include "app/config/sections.h"

#include "app/config/types/card_types.h"
#include "app/config/types/dates.h"
#include "app/config/types/hours.h"
#include "app/config/types/section_types.h"
#include "app/config/types/zone.h"

#define CHOICES(...)                                                                               \
    .choices = (const char *const[])                                                               \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }
#define KEY(name, kind, owner, field)                                                              \
    .type = (kind), .key = (name), .offset = offsetof(owner, field)
#define DISPLAY(field, kind) KEY(#field, kind, struct display_config, field)
#define INPUT(field, kind) KEY(#field, kind, struct input_config, field)
#define PLAYLIST(field, kind) KEY(#field, kind, struct playlist_config, field)
#define SCHEDULE(name, field, kind) KEY(name, kind, struct schedule_config, field)
#define KIOSK(field, kind) KEY(#field, kind, struct kiosk_config, field)
#define USB(field, kind) KEY(#field, kind, struct usb_config, field)
#define CARD(name, field, kind) KEY(name, kind, struct card_config, field)

enum { LONGEST_SECONDS = 24 * 60 * 60 };

const struct setting DISPLAY_SETTINGS[] = {
    {DISPLAY(enabled, SETTING_BOOL), .initial = "yes", .help = "Whether to use the display."},
    {DISPLAY(mode, SETTING_CUSTOM), .initial = "auto", .custom = &MODE_TYPE,
     .help = "The resolution and refresh rate."},
    {DISPLAY(rotate, SETTING_CUSTOM), .initial = "auto", .custom = &ROTATION_TYPE,
     CHOICES("auto", "0", "90", "180", "270"), .help = "Clockwise degrees. Touch turns with it."},
    {DISPLAY(margin, SETTING_NUMBER), .unit = UNIT_PERCENT, .initial = "0", .min = 0, .max = 20,
     .help = "Percent of each edge that the TV cuts off."},
    {DISPLAY(rgb_range, SETTING_CHOICE), .initial = "auto", CHOICES("auto", "full", "limited"),
     .help = "The range of levels sent over HDMI."},
    {DISPLAY(render_limit, SETTING_CUSTOM), .unit = UNIT_PIXELS, .initial = "2016", .min = 160,
     .max = 16384, .custom = &PIXEL_LIMIT_TYPE, .help = "The longest side drawn, in pixels."},
    {DISPLAY(max_fps, SETTING_NUMBER), .unit = UNIT_FPS, .initial = "60", .min = 1, .max = 240,
     .help = "The most frames drawn in a second."},
    {DISPLAY(cec, SETTING_CUSTOM), .initial = "auto", .custom = &CEC_TYPE,
     .help = "The HDMI-CEC adapter, where the kernel can't match it to the connector."},
    {DISPLAY(cards, SETTING_CUSTOM), .initial = "all", .custom = &CARD_NAMES_TYPE,
     .help = "Which cards, in which order."},
    {0},
};

const struct setting INPUT_SETTINGS[] = {
    {INPUT(match, SETTING_CUSTOM), .custom = &GLOB_TYPE,
     .help = "A glob on the device's name or path."},
    {INPUT(enabled, SETTING_BOOL), .initial = "yes", .help = "Whether to use the device."},
    {INPUT(idle_seconds, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "3", .min = 0.1,
     .max = 3600, .help = "How long after its last movement a pointer counts as gone."},
    {INPUT(virtual_cursor, SETTING_BOOL), .initial = "yes",
     .help = "Whether cards move a cursor of their own while nobody does."},
    {INPUT(mouse_cursor, SETTING_BOOL), .initial = "yes",
     .help = "Whether an arrow shows while a real mouse moves."},
    {INPUT(rotate, SETTING_CUSTOM), .initial = "0", .custom = &ROTATION_TYPE,
     CHOICES("0", "90", "180", "270"),
     .help = "Clockwise degrees, for a touch panel mounted differently from its display."},
    {INPUT(flip, SETTING_CHOICE), .initial = "none", CHOICES("none", "x", "y", "xy"),
     .help = "Which of a touch panel's axes run backwards."},
    {INPUT(calibration, SETTING_CUSTOM), .initial = "auto", .custom = &CALIBRATION_TYPE,
     .help = "libinput's calibration matrix."},
    {INPUT(display, SETTING_CUSTOM), .initial = "auto", .custom = &CONNECTOR_TYPE,
     .help = "The display that the device belongs to."},
    {0},
};

const struct setting PLAYLIST_SETTINGS[] = {
    {PLAYLIST(seconds, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "12", .min = 0.1,
     .max = LONGEST_SECONDS, .help = "A card's time, unless it has its own."},
    {PLAYLIST(max_hold_seconds, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "120", .min = 0,
     .max = LONGEST_SECONDS, .help = "How long touches may hold a card beyond its time."},
    {PLAYLIST(transition_seconds, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "0.6", .min = 0,
     .max = 10, .help = "The length of the crossfade."},
    {PLAYLIST(reduced_motion, SETTING_BOOL), .initial = "no",
     .help = "Whether cards are shown as stills."},
    {PLAYLIST(sync, SETTING_BOOL), .initial = "no",
     .help = "Whether the playlist follows the wall clock."},
    {0},
};

const struct setting SCHEDULE_SETTINGS[] = {
    {SCHEDULE("on", timetable.spans, SETTING_CUSTOM), .custom = &HOURS_TYPE, .content = true,
     .help = "Days, times or both, on which the screen is on."},
    {SCHEDULE("closed", timetable.closed, SETTING_CUSTOM), .custom = &DATES_TYPE, .content = true,
     .help = "Dates or weekdays on which it stays off."},
    {SCHEDULE("timezone", zone, SETTING_CUSTOM), .custom = &ZONE_TYPE, .content = true,
     .help = "The zone of all hours and dates."},
    {SCHEDULE("off", off, SETTING_CHOICE), .initial = "auto",
     CHOICES("auto", "black", "no-signal", "standby"), .content = true,
     .help = "How the screen is turned off."},
    {0},
};

const struct setting KIOSK_SETTINGS[] = {
    {KIOSK(home, SETTING_CUSTOM), .custom = &CARD_NAME_TYPE,
     .help = "The card that a touch on the playlist opens."},
    {KIOSK(idle_seconds, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "45", .min = 1,
     .max = 1800, .help = "How long after its last touch or key a visit ends."},
    {KIOSK(swipe, SETTING_CUSTOM), .initial = "auto", .custom = &SWIPE_TYPE,
     CHOICES("auto", "yes", "no"),
     .help = "Whether visitors can swipe, and leaf through the playlist; auto is yes with a home."},
    {0},
};

const struct setting USB_SETTINGS[] = {
    {USB(play, SETTING_BOOL), .initial = "no", .content = true,
     .help = "Whether a USB stick plays instead of the cards, for as long as it is in."},
    {USB(label, SETTING_CUSTOM), .custom = &GLOB_TYPE, .content = true,
     .help = "Only sticks whose volume name matches this glob."},
    {0},
};

const struct setting CARD_SETTINGS[] = {
    {CARD("enabled", enabled, SETTING_BOOL), .initial = "yes", .content = true,
     .help = "Whether it plays; the files of a card that doesn't need not exist."},
    {CARD("picture", picture, SETTING_PATH), .content = true, .per_card = true,
     .help = "A picture, or a folder or a PDF for one after another."},
    {CARD("qr", qr, SETTING_CUSTOM), .custom = &QR_TYPE, .content = true, .per_card = true,
     .help = "A QR code of this text."},
    {CARD("button", buttons, SETTING_CUSTOM), .custom = &BUTTONS_TYPE, .per_card = true,
     .help = "A card to open, with its label after a | if that is not its headline; repeat the key "
             "for more."},
    {CARD("effect", effect, SETTING_CUSTOM), .custom = &EFFECT_TYPE, .content = true,
     .per_card = true,
     .help = "Needed only for the painted lake, which is brick-reveal with no picture."},
    {CARD("logo", logo, SETTING_CUSTOM), .initial = "none", .custom = &OPTIONAL_PATH_TYPE,
     .help = "A small picture in a corner, with its transparency."},
    {CARD("logo_corner", logo_corner, SETTING_CHOICE), .initial = "bottom-right",
     CHOICES("top-left", "top-right", "bottom-left", "bottom-right"), .help = "Which corner."},
    {CARD("ground", ground, SETTING_AUTO_COLOR), .initial = "auto",
     .help = "The colour behind it all; auto is #f2f1ef with a picture, and #fafdff without."},
    {CARD("layout", layout, SETTING_CHOICE), .initial = "auto",
     CHOICES("auto", "picture-left", "picture-right", "picture-top", "over"),
     .help = "Where the picture stands to the words."},
    {CARD("order", order, SETTING_CUSTOM), .initial = "name", .custom = &ORDER_TYPE,
     CHOICES("name", "shuffle", "newest"), .help = "The order of a folder's pictures."},
    {CARD("count", count, SETTING_NUMBER), .initial = "1", .min = 1, .max = 10000, .whole = true,
     CHOICES("all"), .help = "How many of them are shown in a turn, each for the card's seconds."},
    {CARD("subfolders", subfolders, SETTING_BOOL), .initial = "no",
     .help = "Whether the pictures in its subfolders count too."},
    {CARD("captions", captions, SETTING_CHOICE), .initial = "no", CHOICES("no", "files", "names"),
     .help = "Words for each picture, from the text file beside it or from its name."},
    {CARD("seconds", seconds, SETTING_NUMBER), .unit = UNIT_SECONDS, .min = 0.1,
     .max = LONGEST_SECONDS, .help = "Its own time, instead of the playlist's."},
    {CARD("when", timetable.spans, SETTING_CUSTOM), .custom = &HOURS_TYPE, .content = true,
     .per_card = true, .help = "Days, times or both, on which it is shown."},
    {CARD("from", timetable.from, SETTING_CUSTOM), .custom = &FIRST_DAY_TYPE, .content = true,
     .per_card = true, .help = "Its first day."},
    {CARD("until", timetable.until, SETTING_CUSTOM), .custom = &LAST_DAY_TYPE, .content = true,
     .per_card = true, .help = "Its last day."},
    {0},
};
