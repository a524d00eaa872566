#include "app/config/hints.h"

#include "base/keyword.h"
#include "base/regex.h"

/* The first whose pattern matches is given. */
struct hint {
    const char *pattern, *text;
    GRegex *compiled;
};

/* clang-format off */
#define HINT(subject, advice) {.pattern = (subject), .text = (advice)}
/* clang-format on */
#define USE(key) "did you mean \"" key "\"?"

/* Matched against "SECTION KEY". */
static struct hint KEYS[] = {
    HINT("card "
         "(images?|photos?|pictures|img|file|folder|directory|path|src|source|pdf|background_image)"
         "$",
         USE("picture")),
    HINT("card (title|headline|heading|header|message|name)$", USE("text")),
    HINT("card (subtitle|subtext|description|body|price|caption)$", USE("detail")),
    HINT("card (items?|menu|table)$", USE("row")),
    HINT("card (url|link|website|qr_?code)$",
         "\"qr\" shows a link as a QR code; web pages can't be shown"),
    HINT("(card|playlist) (duration|time|delay|interval|length)$", USE("seconds")),
    HINT("card (bg|background)(_color)?$", USE("ground")),
    HINT("card (font_|text_)?color$",
         "\"text_color\" is the type's, and \"ground\" the background's"),
    HINT("card (font|text)_?size$", USE("size")),
    HINT("card (on|open|closed|days?|hours|schedule)$",
         "a card's own days and hours are like \"when = mon-fri 9:00-12:00\""),
    HINT("card (start|begin)s?(_date)?$", "\"from\" is its first day, and \"when\" its hours"),
    HINT("card (to|ends?|expires?|stop)(_date)?$",
         "\"until\" is its last day, and \"when\" its hours"),
    HINT("card (disabled?|hidden|hide|skip|active|show|visible)$",
         "\"enabled = no\" leaves a card out"),
    HINT("card (recursive|recurse)$", USE("subfolders")),
    HINT("card (video|movie)$", "videos can't be shown, only pictures and PDFs"),
    HINT(" (shuffle|random|randomi[sz]e)$",
         "\"order = shuffle\" in a card shuffles its folder; cards play in their order"),
    HINT("playlist (transition|fade|crossfade)$", USE("transition_seconds")),
    HINT("playlist (loop|repeat)$", "the playlist always repeats; remove the line"),
    HINT("playlist order$",
         "\"cards\" in [display] orders the cards, and \"order\" in a card its folder"),
    HINT("schedule (hours|open|opens|close|closes|when|days|start|end|from|until|to)$",
         "hours are like \"on = mon-fri 9:00-17:00\", and days off like \"closed = Dec 25\""),
    HINT("schedule (mon|tue|wed|thu|fri|sat|sun|week)[a-z_]*$",
         "days go after the =, as in \"on = mon-fri 9:00-17:00\""),
    HINT("schedule (holidays?|except)$", USE("closed")),
    HINT(" (tz|zone|time_zone)$", "did you mean \"timezone\", in [schedule]?"),
    HINT("display (rotation|orientation|portrait)$",
         "\"rotate = 90\" or 270 is for a screen on its side"),
    HINT("display (resolution|size|width|height|refresh(_rate)?)$",
         "the resolution is like \"mode = 1920x1080\""),
    HINT("display (overscan|border)$", USE("margin")),
    HINT("display brightness$", "set the brightness on the screen itself"),
    HINT("usb enabled$", USE("play")),
    HINT("(schedule|playlist|kiosk) enabled$",
         "this section has no switch; to turn a line off, put ; before it"),
    {0},
};

/* Matched against "KEY=VALUE". */
static struct hint VALUES[] = {
    HINT("^(off=.*\\d|on=[\\d:. ]+([ap]m)?$)",
         "Opening and closing time go on one line, as in \"on = 07:00-22:00\""),
    HINT("^(on|when|closed)=.*\\b(\\d(st|nd|rd|th)|first|second|third|last|other) "
         "(mon|tue|wed|thu|fri|sat|sun)",
         "Days that are not every week are given by their dates, in \"closed\""),
    HINT("^(on|when)=.*(\\d{4}-\\d\\d-|\\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))",
         "Dates go in a card's \"from\" and \"until\", or in \"closed\" under [schedule]"),
    HINT("^off=(mon|tue|wed|thu|fri|sat|sun|week)", "Days off are like \"closed = Sunday\""),
    HINT("^closed=.*(:\\d\\d|\\d ?[ap]m)",
         "For a break, leave it out of the hours, as in \"on = 09:00-12:00, 13:00-18:00\""),
    HINT("^(closed|on|when)=.*(easter|christmas|thanksgiving|holiday)",
         "Holidays are given by their dates, in \"closed\""),
    HINT("^(on|when)=.*\\b(2[5-9]|24:(?!00))", "A time after midnight is like \"18:00-01:00\""),
    HINT("^(from|until)=.*(:\\d\\d|\\d ?[ap]m)", "Times of day go in \"when\""),
    HINT("^(from|until|closed)=\\d\\d?([-/.])\\w+\\2\\d\\d(?!\\d)", "A year has four digits"),
    HINT("^(from|until|closed)=(.*\\P{L})?(?!jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|mon|tue|"
         "wed|thu|fri|sat|sun|the|and|unt|til|thr)\\pL{3}",
         "Months and days are in English"),
    HINT("^rotate=(portrait|vertical|left|right)",
         "For a screen on its side try 90, and 270 if that is upside down"),
    {0},
};

static const char *find(struct hint *hints, const char *subject)
{
    while (hints->pattern &&
           !g_regex_match(regex_once(&hints->compiled, hints->pattern, 0), subject, 0, NULL))
        hints++;
    return hints->text;
}

const char *hint_for_key(enum section_kind section, const char *key)
{
    g_autofree char *spelled = keyword_spelling(key),
                    *subject = g_strconcat(SECTION_WORDS[section], " ", spelled, NULL);
    return find(KEYS, subject);
}

const char *hint_for_value(const char *key, const char *value)
{
    g_autofree char *subject = g_strconcat(key, "=", value, NULL);
    return find(VALUES, subject);
}
