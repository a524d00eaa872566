#include "app/daemon/tv/control.h"

#include <math.h>

static const double RETRY_SECONDS = 4;
/* Of the hot-plug signal, when a TV changes its input. */
static const double BLIP_SECONDS = 10;
/* A held key is repeated at least this often, by the CEC specification. */
static const double KEY_REPEAT_SECONDS = 0.55;
enum { WAKING_TRIES = 30, DOZING_TRIES = 4 };

void tv_control_init(struct tv_control *control, void (*send)(struct cec_msg *message, void *data),
                     void *data)
{
    *control = (struct tv_control){send,
                                   data,
                                   {CEC_PHYS_ADDR_INVALID, CEC_LOG_ADDR_UNREGISTERED},
                                   .power = -1,
                                   .due = INFINITY,
                                   .held_key = -1};
}

static bool has_address(const struct tv_control *control)
{
    return control->address.logical != CEC_LOG_ADDR_UNREGISTERED;
}

/* The operands follow the opcode, each a byte. The kernel sends nothing but Image View On for an
 * adapter that has no address. */
static void say(const struct tv_control *control, uint8_t to, int length, const uint8_t *bytes)
{
    struct cec_msg message;
    cec_msg_init(&message, control->address.logical, to);
    memcpy(message.msg + 1, bytes, length);
    message.len = 1 + length;
    if (has_address(control) || bytes[0] == CEC_MSG_IMAGE_VIEW_ON)
        control->send(&message, control->data);
}

#define SAY(control, to, ...)                                                                      \
    say(control, to, sizeof((uint8_t[]){__VA_ARGS__}), (uint8_t[]){__VA_ARGS__})

static void announce_input(struct tv_control *control)
{
    if (!has_address(control))
        return;
    SAY(control, CEC_LOG_ADDR_BROADCAST, CEC_MSG_ACTIVE_SOURCE, control->address.physical >> 8,
        control->address.physical & 0xff);
    control->input = TV_INPUT_OURS;
    control->announced = true;
}

static void enter(struct tv_control *control, int phase, double due)
{
    control->phase = phase;
    control->tries = 0;
    control->due = due;
}

static void try_waking(struct tv_control *control)
{
    /* In this order, or some TVs don't wake. Nobody confirms a broadcast, so it goes twice. */
    SAY(control, CEC_LOG_ADDR_TV, CEC_MSG_IMAGE_VIEW_ON);
    for (int times = control->announced ? 0 : 2; times > 0; times--)
        announce_input(control);
}

static void try_dozing(const struct tv_control *control)
{
    if (control->tries == 0 && control->input == TV_INPUT_UNKNOWN)
        SAY(control, CEC_LOG_ADDR_BROADCAST, CEC_MSG_REQUEST_ACTIVE_SOURCE);
    else if (control->input != TV_INPUT_OTHER)
        SAY(control, CEC_LOG_ADDR_TV, CEC_MSG_STANDBY);
}

void tv_control_step(struct tv_control *control, double clock)
{
    if (clock < control->due)
        return;
    if (control->phase == TV_WAKING)
        try_waking(control);
    else if (control->phase == TV_DOZING)
        try_dozing(control);
    else
        announce_input(
            control); /* once more: a TV that has just come on may pick an input itself */
    SAY(control, CEC_LOG_ADDR_TV, CEC_MSG_GIVE_DEVICE_POWER_STATUS);
    control->due = clock + RETRY_SECONDS;
    if (++control->tries >= (control->phase == TV_WAKING   ? WAKING_TRIES
                             : control->phase == TV_DOZING ? DOZING_TRIES
                                                           : 1))
        enter(control, TV_IDLE, INFINITY);
}

void tv_control_wish(struct tv_control *control, enum tv_wish wish, double clock)
{
    if (wish == control->wish)
        return;
    control->wish = wish;
    control->announced = false;
    if (wish == TV_WISH_NONE)
        enter(control, TV_IDLE, INFINITY);
    else
        enter(control, wish == TV_WISH_ON ? TV_WAKING : TV_DOZING, clock);
}

void tv_control_address(struct tv_control *control, struct cec_address address, double clock)
{
    bool had_address = has_address(control);
    control->address = address;
    control->address_time = clock;
    if (had_address && !has_address(control)) {
        control->lost_time = clock;
        control->power = control->power == CEC_OP_POWER_STATUS_ON ? -1 : control->power;
    }
    if (had_address || !has_address(control))
        return;
    /* Some TVs hold hot-plug low on another input, and tell of the way back before we can hear. */
    if (control->input == TV_INPUT_OTHER && clock > control->lost_time + BLIP_SECONDS)
        control->input = TV_INPUT_UNKNOWN;
    if (control->wish == TV_WISH_ON && !control->announced)
        enter(control, TV_WAKING, clock);
    else if (control->phase == TV_DOZING && control->tries == 1 &&
             control->input == TV_INPUT_UNKNOWN)
        enter(control, TV_DOZING, clock); /* its question came before our first address */
    else
        SAY(control, CEC_LOG_ADDR_TV, CEC_MSG_GIVE_DEVICE_POWER_STATUS);
}

static void take_power(struct tv_control *control, int power, double clock)
{
    bool was_asleep = control->power > CEC_OP_POWER_STATUS_ON;
    control->power = power;
    if (control->phase == TV_WAKING && power == CEC_OP_POWER_STATUS_ON) {
        announce_input(control);
        enter(control, was_asleep ? TV_CONFIRMING : TV_IDLE,
              was_asleep ? clock + RETRY_SECONDS : INFINITY);
    } else if (control->phase == TV_DOZING && power == CEC_OP_POWER_STATUS_STANDBY) {
        enter(control, TV_IDLE, INFINITY);
    }
}

/* `at` is where the message has the physical address that the TV now shows. */
static void take_route(struct tv_control *control, const struct cec_msg *message, int at)
{
    bool ours = (message->msg[at] << 8 | message->msg[at + 1]) == control->address.physical;
    control->input = ours ? TV_INPUT_OURS : TV_INPUT_OTHER;
    if (ours && control->wish != TV_WISH_STANDBY)
        announce_input(control);
}

static int take_key(struct tv_control *control, int code, double clock)
{
    static const uint8_t CODES[PRESSED_OTHER][2] = {
        [PRESSED_LEFT] = {CEC_OP_UI_CMD_LEFT, CEC_OP_UI_CMD_LEFT},
        [PRESSED_RIGHT] = {CEC_OP_UI_CMD_RIGHT, CEC_OP_UI_CMD_RIGHT},
        [PRESSED_UP] = {CEC_OP_UI_CMD_UP, CEC_OP_UI_CMD_UP},
        [PRESSED_DOWN] = {CEC_OP_UI_CMD_DOWN, CEC_OP_UI_CMD_DOWN},
        [PRESSED_ENTER] = {CEC_OP_UI_CMD_SELECT, CEC_OP_UI_CMD_ENTER},
        [PRESSED_BACK] = {CEC_OP_UI_CMD_BACK, CEC_OP_UI_CMD_CLEAR},
        [PRESSED_HOME] = {CEC_OP_UI_CMD_DEVICE_ROOT_MENU, CEC_OP_UI_CMD_MEDIA_TOP_MENU},
        [PRESSED_PAGE_UP] = {CEC_OP_UI_CMD_CHANNEL_DOWN, CEC_OP_UI_CMD_SKIP_BACKWARD},
        [PRESSED_PAGE_DOWN] = {CEC_OP_UI_CMD_CHANNEL_UP, CEC_OP_UI_CMD_SKIP_FORWARD},
    };
    bool repeated = code == control->held_key && clock < control->held_until;
    control->held_key = code;
    control->held_until = clock + KEY_REPEAT_SECONDS;
    for (int key = 0; key < PRESSED_OTHER && !repeated; key++)
        if (memchr(CODES[key], code, sizeof CODES[key]))
            return key;
    return -1;
}

/* The kernel has dropped any message that is too short for its opcode. */
int tv_control_receive(struct tv_control *control, const struct cec_msg *message, double clock)
{
    uint8_t from = cec_msg_initiator(message), opcode = message->msg[1];
    bool directed = !cec_msg_is_broadcast(message) && from != CEC_LOG_ADDR_UNREGISTERED;
    switch (opcode) {
    case CEC_MSG_REPORT_POWER_STATUS:
    case CEC_MSG_STANDBY:
        if (from == CEC_LOG_ADDR_TV)
            take_power(control,
                       opcode == CEC_MSG_STANDBY ? CEC_OP_POWER_STATUS_STANDBY : message->msg[2],
                       clock);
        break;
    case CEC_MSG_ACTIVE_SOURCE:
        control->input = TV_INPUT_OTHER;
        break;
    case CEC_MSG_ROUTING_CHANGE:
    case CEC_MSG_ROUTING_INFORMATION:
    case CEC_MSG_SET_STREAM_PATH:
        take_route(control, message, opcode == CEC_MSG_ROUTING_CHANGE ? 4 : 2);
        break;
    case CEC_MSG_REQUEST_ACTIVE_SOURCE:
        if (control->input == TV_INPUT_OURS && control->wish != TV_WISH_STANDBY)
            announce_input(control);
        break;
    case CEC_MSG_GIVE_DEVICE_POWER_STATUS:
        SAY(control, from, CEC_MSG_REPORT_POWER_STATUS,
            control->wish == TV_WISH_STANDBY ? CEC_OP_POWER_STATUS_STANDBY
                                             : CEC_OP_POWER_STATUS_ON);
        break;
    case CEC_MSG_MENU_REQUEST: /* some TVs pass their keys on only to a device with a menu up */
        SAY(control, from, CEC_MSG_MENU_STATUS, CEC_OP_MENU_STATE_ACTIVATED);
        break;
    case CEC_MSG_USER_CONTROL_PRESSED:
        return take_key(control, message->msg[2], clock);
    case CEC_MSG_USER_CONTROL_RELEASED:
        control->held_key = -1;
        break;
    default: /* with a follower, the kernel leaves this answer to it */
        if (directed && opcode != CEC_MSG_FEATURE_ABORT)
            SAY(control, from, CEC_MSG_FEATURE_ABORT, opcode, CEC_OP_ABORT_UNRECOGNIZED_OP);
    }
    return -1;
}
