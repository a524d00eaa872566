#version 300 es
precision highp float;

uniform mediump sampler2D cells, field;
uniform vec2 overhang; // the grid's size over the tile's
uniform float popping; // the share of a pop that this step takes
in vec2 uv;
out float cell;

void main()
{
    float before = texture(cells, uv).r;
    bool lit = texture(field, (uv - 0.5) * overhang + 0.5).r > 0.5;
    cell = lit ? min(before > 0.0 ? before + popping : 1.0 + 0.5 * popping, 2.0) : 0.0;
}
