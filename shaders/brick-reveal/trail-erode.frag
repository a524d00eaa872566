#version 300 es
precision highp float;

uniform mediump sampler2D field;
uniform vec2 reach;
uniform float kept;
in vec2 uv;
out float trail;

// The least of four diagonal neighbours: the patch shrinks evenly and stays one shape.
void main()
{
    vec2 across = vec2(reach.x, -reach.y);
    trail = kept * min(min(texture(field, uv + reach).r, texture(field, uv - reach).r),
                       min(texture(field, uv + across).r, texture(field, uv - across).r));
}
