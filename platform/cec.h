/* One HDMI-CEC adapter, through the kernel's interface. Only cec_ask_power() ever waits. */
#pragma once

#include <glib.h>
#include <linux/cec-funcs.h>
#include <stdbool.h>
#include <stdint.h>

struct cec_port {
    char *path;
    int fd;
    char *connector; /* such as "HDMI-A-1"; NULL if the kernel doesn't say */
};

/* Both are invalid while the TV holds its hot-plug signal low, as many do in standby. */
struct cec_address {
    uint16_t physical;
    uint8_t logical; /* CEC_LOG_ADDR_UNREGISTERED without one */
};

struct cec_port *cec_open(const char *path, GError **error);
void cec_close(struct cec_port *port);

/* Joins the bus as a playback device, unless it has. The address comes later, with an event.
 * With `retry`, a claim that has no address yet is started again. */
bool cec_claim(struct cec_port *port, bool retry, GError **error);
/* A claim outlasts its descriptor, and its process. */
void cec_release(struct cec_port *port);
/* Also takes the events that are waiting. */
struct cec_address cec_address(struct cec_port *port);
/* False when no message from another device is waiting. */
bool cec_receive(struct cec_port *port, struct cec_msg *message);
/* Queues it, if the adapter can send just now. */
void cec_send(struct cec_port *port, struct cec_msg *message);

/* The TV's CEC_OP_POWER_STATUS, or -1 if it doesn't answer. It takes up to a few seconds, and
 * leaves the claim of a running sign as it is. */
int cec_ask_power(struct cec_port *port, GError **error);
/* "on", "standby", or for -1 "unknown". A TV that is on its way counts as where it comes from. */
const char *cec_power_name(int power);
