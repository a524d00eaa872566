/* A slot is a piece of a text, such as a clock, that keeps its width whatever it says, so that the
 * text around it stays where it is. It is written
 *
 *   SLOT_START, what it says, SLOT_SAMPLE and a sample for each of its longest forms, SLOT_END
 *
 * and is as wide as a sample can be with any digits. An owner's text can't hold these marks. */
#pragma once

#define SLOT_START "\x02"
#define SLOT_SAMPLE "\x03"
#define SLOT_END "\x04"
