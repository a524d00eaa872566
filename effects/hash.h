/* Seeded randomness in integers, so that every machine shows the same picture. */
#pragma once

#include <stdint.h>

static inline uint32_t hash_cell(int x, int y, uint32_t seed)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u + seed * 0xc2b2ae3du;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

/* From 0 up to, but without, 1. */
static inline float hash_unit(int x, int y, uint32_t seed)
{
    return (float)(hash_cell(x, y, seed) >> 8) / (1 << 24);
}
