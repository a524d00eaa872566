#include "app/daemon/input/inputs.h"

#include "app/daemon/input/routing.h"

const struct input_config *inputs_settings(const struct input_device *device)
{
    return device->data;
}

static void configure_device(const struct inputs *inputs, struct input_device *device)
{
    const struct input_config *config = config_input(inputs->config, device->name, device->paths);
    device->data = config;
    input_device_calibrate(device, config->calibration.given ? config->calibration.matrix : NULL);
}

struct screen *inputs_screen(const struct inputs *inputs, const struct input_device *device)
{
    const struct input_config *config = inputs_settings(device);
    int count = (int)inputs->screens->len;
    struct screen_status *statuses = g_new(struct screen_status, count);
    for (int i = 0; i < count; i++)
        statuses[i] = screen_status(inputs->screens->pdata[i]);
    int index = routing_choose_screen(config->display, device->output, statuses, count);
    g_free(statuses);
    return config->enabled && index >= 0 ? inputs->screens->pdata[index] : NULL;
}

bool inputs_allow_virtual_cursor(const struct inputs *inputs, const struct screen *screen)
{
    bool usual = config_input(inputs->config, NULL, NULL)->virtual_cursor;
    const GPtrArray *devices = input_devices(inputs->input);
    for (unsigned i = 0; i < devices->len; i++) {
        const struct input_config *config = inputs_settings(devices->pdata[i]);
        if (config->virtual_cursor != usual && inputs_screen(inputs, devices->pdata[i]) == screen)
            return !usual;
    }
    return usual;
}

/* A finger stays with its screen until it lifts, whatever changes meanwhile. */
static struct screen *follow_finger(struct inputs *inputs, const struct input_action *action)
{
    struct screen *screen =
        action->kind == INPUT_TOUCH_DOWN ? inputs_screen(inputs, action->device) : NULL;
    if (screen) {
        g_hash_table_insert(inputs->fingers, g_memdup2(&action->finger, sizeof action->finger),
                            g_strdup(screen_status(screen).name));
        return screen;
    }
    screen = screens_find(inputs->screens, g_hash_table_lookup(inputs->fingers, &action->finger));
    if (action->kind == INPUT_TOUCH_UP || action->kind == INPUT_TOUCH_CANCEL)
        g_hash_table_remove(inputs->fingers, &action->finger);
    return screen;
}

static void deliver(struct screen *screen, const struct input_action *action,
                    enum contact_kind kind)
{
    if (!screen)
        return;
    const struct input_config *config = inputs_settings(action->device);
    struct point point = {action->x, action->y};
    if (kind != CONTACT_MOUSE_MOTION)
        point = routing_place(config, point);
    const struct contact contact = {
        .kind = kind,
        .id = kind == CONTACT_KEY ? (int)action->key : action->finger,
        .x = point.x,
        .y = point.y,
        .idle_seconds = config->idle_seconds,
        .arrow = kind == CONTACT_MOUSE_MOTION && config->mouse_cursor,
    };
    player_contact(screen_activate_player(screen), &contact);
    screen_request_step(screen);
}

static void announce(const struct input_device *device)
{
    if (device->touch || device->pointer)
        g_message("input: %s%s", device->name,
                  device->calibrated && !inputs_settings(device)->calibration.given
                      ? ", with a calibration from a udev rule; if that is there to turn it with "
                        "the picture, remove it"
                      : "");
}

static void on_action(const struct input_action *action, void *data)
{
    struct inputs *inputs = data;
    switch (action->kind) {
    case INPUT_ADDED:
        configure_device(inputs, action->device);
        announce(action->device);
        G_GNUC_FALLTHROUGH;
    case INPUT_REMOVED:
    case INPUT_INTERRUPT:
        inputs->notify(action->kind, inputs->data);
        break;
    case INPUT_TOUCH_DOWN:
        deliver(follow_finger(inputs, action), action, CONTACT_DOWN);
        break;
    case INPUT_TOUCH_MOVE:
        deliver(follow_finger(inputs, action), action, CONTACT_MOVE);
        break;
    case INPUT_TOUCH_UP:
        deliver(follow_finger(inputs, action), action, CONTACT_UP);
        break;
    case INPUT_TOUCH_CANCEL:
        deliver(follow_finger(inputs, action), action, CONTACT_CANCEL);
        break;
    case INPUT_KEY:
        /* In a kiosk Esc goes back, and must not lead out. */
        if (config_is_kiosk(inputs->config))
            deliver(inputs_screen(inputs, action->device), action, CONTACT_KEY);
        else if (action->escape)
            inputs->notify(INPUT_INTERRUPT, inputs->data);
        break;
    case INPUT_POINTER_RELEASE:
        deliver(inputs_screen(inputs, action->device), action, CONTACT_MOUSE_RELEASE);
        break;
    case INPUT_POINTER_MOVE:
        deliver(inputs_screen(inputs, action->device), action, CONTACT_MOUSE_MOTION);
        break;
    case INPUT_POINTER_PLACE:
        deliver(inputs_screen(inputs, action->device), action, CONTACT_MOUSE_PLACE);
        break;
    case INPUT_POINTER_CLICK:
        deliver(inputs_screen(inputs, action->device), action, CONTACT_MOUSE_CLICK);
        break;
    }
}

void inputs_init(struct inputs *inputs, const struct config *config, const GPtrArray *screens,
                 void (*notify)(enum input_kind kind, void *data), void *data)
{
    *inputs = (struct inputs){
        .input = input_create(on_action, inputs),
        .config = config,
        .screens = screens,
        .fingers = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, g_free),
        .notify = notify,
        .data = data,
    };
}

void inputs_finish(struct inputs *inputs)
{
    g_clear_pointer(&inputs->input, input_destroy);
    g_clear_pointer(&inputs->fingers, g_hash_table_unref);
}

void inputs_configure(struct inputs *inputs, const struct config *config)
{
    inputs->config = config;
    const GPtrArray *devices = input_devices(inputs->input);
    for (unsigned i = 0; i < devices->len; i++)
        configure_device(inputs, devices->pdata[i]);
}
