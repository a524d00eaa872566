#include "platform/input.h"

#include <gio/gio.h>
#include <glib-unix.h>
#include <libevdev/libevdev.h>
#include <libinput.h>
#include <libudev.h>
#include <unistd.h>

#include "platform/machine.h"
#include "platform/node.h"

struct input {
    struct libinput *libinput;
    unsigned source;
    GPtrArray *devices;
    GHashTable *keyboards; /* a struct libevdev for each descriptor */
    bool grabbing;
    bool control_held;
    GError *problem;
    input_listener *listener;
    void *data;
};

/* Power and volume keys come after these, so a lone power button stays with the system. */
static bool can_type(const struct libevdev *evdev)
{
    for (unsigned key = KEY_ESC; key < KEY_MUTE; key++)
        if (libevdev_has_event_code(evdev, EV_KEY, key))
            return true;
    return false;
}

/* libinput has no way to ask this or to grab, so keyboards get a libevdev of their own. */
static void note_keyboard(struct input *input, int fd)
{
    struct libevdev *evdev = NULL;
    if (libevdev_new_from_fd(fd, &evdev) < 0 || !can_type(evdev)) {
        libevdev_free(evdev);
        return;
    }
    g_hash_table_insert(input->keyboards, g_memdup2(&fd, sizeof fd), evdev);
    if (input->grabbing)
        libevdev_grab(evdev, LIBEVDEV_GRAB);
}

static int open_device(const char *path, int flags, void *data)
{
    struct input *input = data;
    GError *error = NULL;
    int fd = node_open(path, flags, &error);
    if (fd < 0) {
        g_clear_error(&input->problem);
        input->problem = error;
    } else {
        note_keyboard(input, fd);
    }
    return fd;
}

static void close_device(int fd, void *data)
{
    struct input *input = data;
    g_hash_table_remove(input->keyboards, &fd);
    close(fd);
}

void input_grab_keyboards(struct input *input, bool grab)
{
    if (grab == input->grabbing)
        return;
    input->grabbing = grab;
    GHashTableIter keyboards;
    g_hash_table_iter_init(&keyboards, input->keyboards);
    for (void *evdev; g_hash_table_iter_next(&keyboards, NULL, &evdev);)
        libevdev_grab(evdev, grab ? LIBEVDEV_GRAB : LIBEVDEV_UNGRAB);
}

static struct input_device *device_create(struct libinput_device *handle)
{
    struct udev_device *node = libinput_device_get_udev_device(handle);
    struct input_device *device = g_new(struct input_device, 1);
    float matrix[6];
    *device = (struct input_device){
        .name = g_utf8_make_valid(libinput_device_get_name(handle), -1),
        .paths = machine_device_paths(node),
        .output = g_strdup(udev_device_get_property_value(node, "WL_OUTPUT")),
        .touch = libinput_device_has_capability(handle, LIBINPUT_DEVICE_CAP_TOUCH),
        .pointer = libinput_device_has_capability(handle, LIBINPUT_DEVICE_CAP_POINTER),
        .keyboard = libinput_device_has_capability(handle, LIBINPUT_DEVICE_CAP_KEYBOARD),
        .calibrated = libinput_device_config_calibration_get_default_matrix(handle, matrix),
        .handle = libinput_device_ref(handle),
    };
    udev_device_unref(node);
    libinput_device_set_user_data(handle, device);
    return device;
}

static void device_destroy(void *data)
{
    struct input_device *device = data;
    libinput_device_unref(device->handle);
    g_free(device->name);
    g_strfreev(device->paths);
    g_free(device->output);
    g_free(device);
}

void input_device_calibrate(struct input_device *device, const float *matrix)
{
    if (!libinput_device_config_calibration_has_matrix(device->handle))
        return;
    float udevs[6];
    libinput_device_config_calibration_get_default_matrix(device->handle, udevs);
    libinput_device_config_calibration_set_matrix(device->handle, matrix ? matrix : udevs);
}

char *input_device_kinds(const struct input_device *device)
{
    const char *kinds[4] = {"other"}, **next = kinds;
    if (device->touch)
        *next++ = "touch";
    if (device->pointer)
        *next++ = "pointer";
    if (device->keyboard)
        *next = "keyboard";
    return g_strjoinv(", ", (char **)kinds);
}

static bool read_touch(struct libinput_event *raw, enum input_kind kind,
                       struct input_action *action)
{
    struct libinput_event_touch *touch = libinput_event_get_touch_event(raw);
    action->kind = kind;
    action->finger = libinput_event_touch_get_seat_slot(touch);
    if (kind == INPUT_TOUCH_DOWN || kind == INPUT_TOUCH_MOVE) {
        action->x = libinput_event_touch_get_x_transformed(touch, 1);
        action->y = libinput_event_touch_get_y_transformed(touch, 1);
    }
    return true;
}

static bool read_pointer(struct libinput_event *raw, enum input_kind kind,
                         struct input_action *action)
{
    struct libinput_event_pointer *pointer = libinput_event_get_pointer_event(raw);
    action->kind = kind;
    if (kind == INPUT_POINTER_CLICK) {
        if (libinput_event_pointer_get_button_state(pointer) == LIBINPUT_BUTTON_STATE_RELEASED)
            action->kind = INPUT_POINTER_RELEASE;
    } else if (kind == INPUT_POINTER_PLACE) {
        action->x = libinput_event_pointer_get_absolute_x_transformed(pointer, 1);
        action->y = libinput_event_pointer_get_absolute_y_transformed(pointer, 1);
    } else {
        action->x = libinput_event_pointer_get_dx(pointer);
        action->y = libinput_event_pointer_get_dy(pointer);
    }
    return true;
}

/* Keyboards, presenters, TV remotes and gpio-keys each have their own codes for these. */
static enum key key_of(uint32_t code)
{
    static const uint32_t CODES[PRESSED_OTHER][5] = {
        [PRESSED_LEFT] = {KEY_LEFT},
        [PRESSED_RIGHT] = {KEY_RIGHT},
        [PRESSED_UP] = {KEY_UP},
        [PRESSED_DOWN] = {KEY_DOWN},
        [PRESSED_ENTER] = {KEY_ENTER, KEY_KPENTER, KEY_SPACE, KEY_OK, KEY_SELECT},
        [PRESSED_BACK] = {KEY_ESC, KEY_BACKSPACE, KEY_BACK, KEY_EXIT},
        [PRESSED_HOME] = {KEY_HOME, KEY_HOMEPAGE},
        [PRESSED_PAGE_UP] = {KEY_PAGEUP, KEY_PREVIOUS, KEY_PREVIOUSSONG, KEY_CHANNELDOWN},
        [PRESSED_PAGE_DOWN] = {KEY_PAGEDOWN, KEY_NEXT, KEY_NEXTSONG, KEY_CHANNELUP},
    };
    for (enum key key = 0; key < PRESSED_OTHER; key++)
        for (size_t i = 0; i < G_N_ELEMENTS(CODES[key]) && CODES[key][i]; i++)
            if (CODES[key][i] == code)
                return key;
    return PRESSED_OTHER;
}

static bool read_key(struct input *input, struct libinput_event *raw, struct input_action *action)
{
    struct libinput_event_keyboard *keyboard = libinput_event_get_keyboard_event(raw);
    uint32_t key = libinput_event_keyboard_get_key(keyboard);
    bool pressed = libinput_event_keyboard_get_key_state(keyboard) == LIBINPUT_KEY_STATE_PRESSED;
    if (key == KEY_LEFTCTRL || key == KEY_RIGHTCTRL)
        input->control_held = pressed;
    action->kind = key == KEY_C && input->control_held ? INPUT_INTERRUPT : INPUT_KEY;
    action->key = key_of(key);
    action->escape = key == KEY_ESC;
    return pressed;
}

/* False for an event that is of no interest. */
static bool translate(struct input *input, struct libinput_event *raw, struct input_action *action)
{
    struct libinput_device *handle = libinput_event_get_device(raw);
    *action = (struct input_action){.device = libinput_device_get_user_data(handle)};
    switch (libinput_event_get_type(raw)) {
    case LIBINPUT_EVENT_DEVICE_ADDED:
        action->kind = INPUT_ADDED;
        action->device = device_create(handle);
        g_ptr_array_add(input->devices, action->device);
        return true;
    case LIBINPUT_EVENT_DEVICE_REMOVED:
        action->kind = INPUT_REMOVED;
        return true;
    case LIBINPUT_EVENT_TOUCH_DOWN:
        return read_touch(raw, INPUT_TOUCH_DOWN, action);
    case LIBINPUT_EVENT_TOUCH_MOTION:
        return read_touch(raw, INPUT_TOUCH_MOVE, action);
    case LIBINPUT_EVENT_TOUCH_UP:
        return read_touch(raw, INPUT_TOUCH_UP, action);
    case LIBINPUT_EVENT_TOUCH_CANCEL:
        return read_touch(raw, INPUT_TOUCH_CANCEL, action);
    case LIBINPUT_EVENT_POINTER_MOTION:
        return read_pointer(raw, INPUT_POINTER_MOVE, action);
    case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
        return read_pointer(raw, INPUT_POINTER_PLACE, action);
    case LIBINPUT_EVENT_POINTER_BUTTON:
        return read_pointer(raw, INPUT_POINTER_CLICK, action);
    case LIBINPUT_EVENT_KEYBOARD_KEY:
        return read_key(input, raw, action);
    default:
        return false;
    }
}

void input_drain(struct input *input)
{
    if (!input->libinput)
        return;
    libinput_dispatch(input->libinput);
    for (struct libinput_event *raw; (raw = libinput_get_event(input->libinput));
         libinput_event_destroy(raw)) {
        struct input_action action;
        if (!translate(input, raw, &action))
            continue;
        bool gone = action.kind == INPUT_REMOVED;
        unsigned index;
        if (gone && g_ptr_array_find(input->devices, action.device, &index))
            g_ptr_array_steal_index(input->devices, index);
        if (input->listener)
            input->listener(&action, input->data);
        if (gone)
            device_destroy(action.device);
    }
}

static gboolean on_readable(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *input)
{
    input_drain(input);
    return G_SOURCE_CONTINUE;
}

G_GNUC_PRINTF(3, 0)
static void on_log(G_GNUC_UNUSED struct libinput *libinput,
                   G_GNUC_UNUSED enum libinput_log_priority priority, const char *format,
                   va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_message("libinput: %s", g_strchomp(text));
}

struct input *input_create(input_listener *listener, void *data)
{
    static const struct libinput_interface interface = {open_device, close_device};
    struct input *input = g_new(struct input, 1);
    *input = (struct input){
        .devices = g_ptr_array_new_with_free_func(device_destroy),
        .keyboards =
            g_hash_table_new_full(g_int_hash, g_int_equal, g_free, (GDestroyNotify)libevdev_free),
        .listener = listener,
        .data = data,
    };
    struct udev *udev = udev_new();
    input->libinput = libinput_udev_create_context(&interface, input, udev);
    udev_unref(udev);
    if (input->libinput)
        libinput_log_set_handler(input->libinput, on_log);
    if (!input->libinput || libinput_udev_assign_seat(input->libinput, "seat0") != 0) {
        g_clear_error(&input->problem);
        input->problem =
            g_error_new(G_IO_ERROR, G_IO_ERROR_FAILED, "udev tells nothing of input devices");
        g_clear_pointer(&input->libinput, libinput_unref);
        return input;
    }
    input->source = g_unix_fd_add(libinput_get_fd(input->libinput), G_IO_IN, on_readable, input);
    return input;
}

void input_destroy(struct input *input)
{
    if (!input)
        return;
    g_clear_handle_id(&input->source, g_source_remove);
    g_ptr_array_unref(input->devices);
    libinput_unref(input->libinput);
    g_hash_table_unref(input->keyboards);
    g_clear_error(&input->problem);
    g_free(input);
}

const GPtrArray *input_devices(const struct input *input)
{
    return input->devices;
}

const char *input_problem(const struct input *input)
{
    return input->problem ? input->problem->message : NULL;
}
