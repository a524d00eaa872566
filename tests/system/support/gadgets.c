#include "tests/system/support/gadgets.h"

#include "tests/system/support/sign.h"

enum { RANGE = 4000, FINGERS = 10 };

/* A failing test jumps out, so its devices must be found some other way. */
static GPtrArray *plugged(void)
{
    static GPtrArray *devices;
    if (!devices)
        devices = g_ptr_array_new_with_free_func((GDestroyNotify)libevdev_uinput_destroy);
    return devices;
}

static void add_axis(struct libevdev *model, unsigned code, int maximum, int resolution)
{
    const struct input_absinfo axis = {.maximum = maximum, .resolution = resolution};
    libevdev_enable_event_code(model, EV_ABS, code, &axis);
}

static void describe(struct libevdev *model, enum gadget_kind kind)
{
    if (kind == TOUCH_PANEL || kind == ABSOLUTE_MOUSE) {
        add_axis(model, ABS_X, RANGE - 1, 20);
        add_axis(model, ABS_Y, RANGE - 1, 20);
    }
    if (kind == TOUCH_PANEL) {
        libevdev_enable_property(model, INPUT_PROP_DIRECT);
        libevdev_enable_event_code(model, EV_KEY, BTN_TOUCH, NULL);
        add_axis(model, ABS_MT_POSITION_X, RANGE - 1, 20);
        add_axis(model, ABS_MT_POSITION_Y, RANGE - 1, 20);
        add_axis(model, ABS_MT_SLOT, FINGERS - 1, 0);
        add_axis(model, ABS_MT_TRACKING_ID, FINGERS, 0);
    }
    if (kind == MOUSE) {
        libevdev_enable_event_code(model, EV_REL, REL_X, NULL);
        libevdev_enable_event_code(model, EV_REL, REL_Y, NULL);
    }
    if (kind == MOUSE || kind == ABSOLUTE_MOUSE)
        libevdev_enable_event_code(model, EV_KEY, BTN_LEFT, NULL);
    for (unsigned key = KEY_ESC; kind == KEYBOARD && key <= KEY_DELETE; key++)
        libevdev_enable_event_code(model, EV_KEY, key, NULL);
}

gadget *gadget_plug(enum gadget_kind kind, const char *name)
{
    struct libevdev *model = libevdev_new();
    libevdev_set_name(model, name);
    describe(model, kind);
    gadget *device = NULL;
    assert_int_equal(
        libevdev_uinput_create_from_device(model, LIBEVDEV_UINPUT_OPEN_MANAGED, &device), 0);
    libevdev_free(model);
    g_ptr_array_add(plugged(), device);
    run("udevadm settle");
    return device;
}

void gadget_unplug(gadget *device)
{
    g_ptr_array_remove(plugged(), device);
}

void gadgets_unplug_all(void)
{
    g_ptr_array_set_size(plugged(), 0);
}

void gadget_await_reader(gadget *device, long pid)
{
    eventually(succeeds("readlink /proc/%ld/fd/* | grep -qx %s", pid,
                        libevdev_uinput_get_devnode(device)));
    /* libinput throws away what it finds waiting as it opens a device. Once the sign has
     * answered, it is past that. */
    eventually(succeeds("vitrine status | grep -q ^clock:"));
}

gadget *gadget_plug_into_sign(enum gadget_kind kind, const char *name)
{
    gadget *device = gadget_plug(kind, name);
    gadget_await_reader(device, sign_number("MainPID"));
    return device;
}

static void emit(gadget *device, unsigned type, unsigned code, int value)
{
    assert_int_equal(libevdev_uinput_write_event(device, type, code, value), 0);
}

void finger_down(gadget *panel, int finger, float x, float y)
{
    emit(panel, EV_ABS, ABS_MT_SLOT, finger);
    emit(panel, EV_ABS, ABS_MT_TRACKING_ID, finger);
    finger_move(panel, finger, x, y);
}

void finger_move(gadget *panel, int finger, float x, float y)
{
    emit(panel, EV_ABS, ABS_MT_SLOT, finger);
    emit(panel, EV_ABS, ABS_MT_POSITION_X, x * RANGE);
    emit(panel, EV_ABS, ABS_MT_POSITION_Y, y * RANGE);
    emit(panel, EV_SYN, SYN_REPORT, 0);
}

void finger_up(gadget *panel, int finger)
{
    emit(panel, EV_ABS, ABS_MT_SLOT, finger);
    emit(panel, EV_ABS, ABS_MT_TRACKING_ID, -1);
    emit(panel, EV_SYN, SYN_REPORT, 0);
}

void mouse_move(gadget *mouse, int x, int y)
{
    emit(mouse, EV_REL, REL_X, x);
    emit(mouse, EV_REL, REL_Y, y);
    emit(mouse, EV_SYN, SYN_REPORT, 0);
}

void mouse_place(gadget *mouse, float x, float y)
{
    emit(mouse, EV_ABS, ABS_X, x * RANGE);
    emit(mouse, EV_ABS, ABS_Y, y * RANGE);
    emit(mouse, EV_SYN, SYN_REPORT, 0);
}

void gadget_press(gadget *device, const unsigned *keys)
{
    for (int down = 1; down >= 0; down--) {
        for (const unsigned *key = keys; *key; key++) {
            emit(device, EV_KEY, *key, down);
            emit(device, EV_SYN, SYN_REPORT, 0);
        }
    }
}
