/* Warnings about parts of the config that name nothing on this machine. */
#pragma once

#include "app/config/config.h"

/* `connectors` are names; with none, displays are not judged. `devices` holds struct input_device.
 * `warned` is a set of strings that it adds to, so that nothing is said twice. */
void unmatched_warn(const struct config *config, GStrv connectors, const GPtrArray *devices,
                    GHashTable *warned);
