/* The keys that a kiosk knows, whatever device they come from. */
#pragma once

enum key {
    PRESSED_LEFT,
    PRESSED_RIGHT,
    PRESSED_UP,
    PRESSED_DOWN,
    PRESSED_ENTER,
    PRESSED_BACK,
    PRESSED_HOME,
    PRESSED_PAGE_UP,
    PRESSED_PAGE_DOWN,
    PRESSED_OTHER,
};
