/* The installed service, and the faults that can be put in its way. */
#pragma once

#include "tests/system/support/machine.h"

#define SIGN_CONFIG "/etc/vitrine/vitrine.ini"

/* For systemd-run: a copy of the service's compiled shaders, which saves a quarter of a minute. */
#define WITH_WARM_CACHE "-E XDG_CACHE_HOME=$(cp -rT /var/cache/vitrine /run/cache; echo /run/cache)"

/* Config text. A plain card is one colour with a small word; stills are drawn once. */
#define PLAIN_CARD(name, color)                                                                    \
    "[card " name "]\neffect = pixel-scan\ntext = i\nground = " color "\n"
#define RED_CARD PLAIN_CARD("red", "#f00")
#define BLUE_CARD PLAIN_CARD("blue", "#00f")
#define GREEN_CARD PLAIN_CARD("green", "#0f0")
#define RESTING "[playlist]\nreduced_motion = yes\nseconds = 3600\n"
#define STILLS "[playlist]\nreduced_motion = yes\nseconds = 0.7\n"
/* Red and blue in turn, which costs little and shows that frames are getting through. */
#define BLINKING STILLS RED_CARD BLUE_CARD
/* A card that changes only where a pointer peels it. */
#define PEELING_CARD                                                                               \
    "[card peel]\neffect = brick-reveal\ntile = screen\nstyles = blocks\nseconds = 3600\n"
#define NO_VIRTUAL_CURSOR "[input]\nvirtual_cursor = no\n"

/* For sign_override. Long enough for a start under emulation. */
#define SHORT_WATCHDOG "WatchdogSec=12"

void sign_reset(void);
void sign_configure(const char *config);
/* Adds settings to the unit's [Service] section, until the next test. */
void sign_override(const char *settings);
/* Returns when the unit is ready. */
void sign_start(const char *config);
/* The same, and waits for the first monitor to show it: BLINKING must be part of the config. */
void sign_start_blinking(const char *config);
struct shot sign_await_still(enum monitor monitor);
/* Fails the test unless it exits with status 0. */
void sign_stop(void);

/* A property of the unit, such as "MainPID" or "NRestarts". */
long sign_number(const char *property);
bool sign_status_has(const char *text);
/* How many lines that it has logged during this test contain the text. */
int sign_logged(const char *text);

/* The command exits with just this status, and its stdout and stderr hold `text`. */
void expect(const char *command, int status, const char *text);
void await_shade(enum shade shade);
/* Waits to see red and blue follow each other. */
void await_blinking(enum monitor monitor);
/* The same, and prints how long the first of them took to appear. */
void await_recovery(enum monitor monitor);

/* The names are those in tests/system/faults.c. */
void fault_begin(const char *name);
void fault_end(const char *name);
/* False once a fault that ends by itself has. */
bool fault_is_on(const char *name);
/* How many lines of the fault library's trace start with the text. */
int traced(const char *text);
/* Those lines. */
GStrv trace_lines(const char *text);
