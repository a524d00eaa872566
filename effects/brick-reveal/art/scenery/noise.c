/* Perlin's gradient noise, a cell's four corners at once. */
#include "effects/brick-reveal/art/scenery/landscape.h"

typedef float corners __attribute__((vector_size(16)));
typedef int32_t corner_bits __attribute__((vector_size(16)));

float noise(float x, float y, uint32_t seed)
{
    int column = (int)x - (x < 0), row = (int)y - (y < 0);
    x -= column;
    y -= row;
    corner_bits bits = {
        (int32_t)hash_cell(column, row, seed), (int32_t)hash_cell(column + 1, row, seed),
        (int32_t)hash_cell(column, row + 1, seed), (int32_t)hash_cell(column + 1, row + 1, seed)};
    corners slope_x = __builtin_convertvector(bits >> 16, corners);
    corners slope_y = __builtin_convertvector((bits & 0xffff) - 0x8000, corners);
    corners values = slope_x * (x - (corners){0, 1, 0, 1}) + slope_y * (y - (corners){0, 0, 1, 1});
    float across = x * x * (3 - 2 * x), down = y * y * (3 - 2 * y);
    return lerp(lerp(values[0], values[1], across), lerp(values[2], values[3], across), down) /
           0x6000;
}

float rough_noise(float x, float y, int layers, uint32_t seed)
{
    float sum = 0, weight = 1;
    for (int layer = 0; layer < layers; layer++) {
        sum += weight * noise(x, y, seed + layer);
        weight *= 0.54f;
        /* Turned as well as shrunk, so that the lattices don't line up. */
        float turned = 1.9f * x + 0.7f * y + 0.31f;
        y = 1.9f * y - 0.7f * x + 0.57f;
        x = turned;
    }
    return sum;
}
