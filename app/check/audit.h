/* Warnings about a config that depend on where and when it plays. Each adds to a finding list. */
#pragma once

#include "app/config/config.h"
#include "platform/machine.h"

/* Sections that match nothing. A machine with no displays or no inputs at all is taken for one on
 * which the config is only being prepared. */
void audit_names(const struct config *config, const struct machine *machine, GPtrArray *findings);
/* Files that the service won't take or won't be allowed to read. It opens the config's files
 * itself, so it is given only those that are known not to hang. */
void audit_files(const struct config *config, const GPtrArray *reachable, GPtrArray *findings);
/* Likely slips in hours, and cards that will never be due again. */
void audit_dates(const struct config *config, double date, GPtrArray *findings);
/* In a kiosk: cards that no playlist, home or button leads to. */
void audit_reach(const struct config *config, GPtrArray *findings);
