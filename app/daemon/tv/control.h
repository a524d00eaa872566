/* What to say to one TV, and when. A pure state machine.
 *
 * It acts only when the wish changes. WAKING, it calls the TV every few seconds until that says
 * that it is on, or two minutes have passed. It asks for our input when it can first speak and when
 * the TV comes on, and never otherwise, so whoever then chooses another is left in peace. DOZING,
 * it sends the TV to standby a few times, unless another input is being watched. A hot-plug starts
 * nothing, but for a TV that could not be reached at all when it was to wake. */
#pragma once

#include "base/key.h"
#include "platform/cec.h"

enum tv_wish { TV_WISH_NONE, TV_WISH_ON, TV_WISH_STANDBY };
enum tv_input { TV_INPUT_UNKNOWN, TV_INPUT_OURS, TV_INPUT_OTHER };

struct tv_control {
    void (*send)(struct cec_msg *message, void *data);
    void *data;

    struct cec_address address;
    double address_time; /* when that was last told */
    double lost_time;    /* when it was last lost */
    int power;           /* the CEC_OP_POWER_STATUS that it last reported, or -1 */
    enum tv_input input;

    enum tv_wish wish;
    enum { TV_IDLE, TV_WAKING, TV_CONFIRMING, TV_DOZING } phase;
    int tries;
    double due;     /* of the next; INFINITY while idle */
    bool announced; /* our input, since the wish to be on */
    int held_key;   /* the remote's, or -1 */
    double held_until;
};

void tv_control_init(struct tv_control *control, void (*send)(struct cec_msg *message, void *data),
                     void *data);
/* Call this at `due`, and after each of those below. */
void tv_control_step(struct tv_control *control, double clock);
void tv_control_wish(struct tv_control *control, enum tv_wish wish, double clock);
void tv_control_address(struct tv_control *control, struct cec_address address, double clock);
/* Returns the key that the message presses, or -1. */
int tv_control_receive(struct tv_control *control, const struct cec_msg *message, double clock);
