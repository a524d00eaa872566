/* Which connectors and input devices this machine has. */
#pragma once

#include <glib.h>

struct machine {
    GPtrArray *connectors; /* their names */
    GPtrArray *inputs;     /* a GStrv for each device: its name, then its paths */
};

/* Asks udev, which takes no privileges and disturbs no sign. */
void machine_init(struct machine *machine);
void machine_finish(struct machine *machine);

struct udev_device;
/* Its node, then the lasting links to it. Free them. */
GStrv machine_device_paths(struct udev_device *device);
