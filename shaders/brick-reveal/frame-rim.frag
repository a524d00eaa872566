#version 300 es
precision highp float;

uniform vec2 rim, hairline; // the middle of each as a corner's radius, and half its width
uniform float pixels_per_unit;
uniform vec3 rim_color, hairline_color;
in vec3 from_core;
out vec4 color;

float coverage(vec2 line)
{
    float radius = length(from_core.xy) / from_core.z;
    return clamp((line.y - abs(radius - line.x)) * pixels_per_unit + 0.5, 0.0, 1.0);
}

void main()
{
    color = vec4(rim_color, 1.0) * coverage(rim) + vec4(hairline_color, 1.0) * coverage(hairline);
}
