#pragma once

/* What each of our programs does first. */
void process_init(const char *name);
