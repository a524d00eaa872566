#version 300 es
precision highp float;

uniform mediump sampler2D cells, field;
uniform vec2 overhang; // the grid's size over the tile's
uniform float popping; // the share of a pop that this step takes
uniform vec2 tile_size, flood_origin;
uniform float flood_radius; // 0 for no flood
in vec2 uv;
out float cell;

// Lobes, and a spray of single cells along the edge. reveal.c knows how far they fall short.
bool is_flooded(vec2 at)
{
    vec2 away = at - flood_origin;
    float lobes = 1.0 + 0.09 * sin(7.0 * at.x + 3.0 * at.y) + 0.05 * sin(11.0 * at.y - 5.0 * at.x);
    float chance = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    return length(away) < (flood_radius - 0.09 * chance) * lobes;
}

void main()
{
    float before = texture(cells, uv).r;
    bool lit = texture(field, (uv - 0.5) * overhang + 0.5).r > 0.5;
    if (flood_radius > 0.0)
        lit = lit || before > 0.0 || is_flooded((uv - 0.5) * overhang * tile_size);
    float oldest = flood_radius > 0.0 ? 3.0 : 2.0; // a gleam lasts for two pops
    cell = lit ? min(before > 0.0 ? before + popping : 1.0 + 0.5 * popping, oldest) : 0.0;
}
