#version 300 es
precision highp float;

uniform vec2 band;
in float outside, downward;
out vec4 color;

void main()
{
    float near = 1.0 - outside / band.y;
    color = vec4(0.0, 0.0, 0.0, near * near * near * (0.2 + 0.14 * downward));
}
