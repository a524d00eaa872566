#pragma once

/* A fault is on while a file of its name is in this folder. */
#define FAULTS "/run/faults"
#define TRACE FAULTS "/trace"
