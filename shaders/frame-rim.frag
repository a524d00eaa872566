#version 300 es
precision highp float;

uniform float pixel; // in tile units, as are the next two
uniform float rim_width;
uniform vec2 hairline; // its middle and half its width
uniform vec3 rim_color, hairline_color;
in float outside, downward;
out vec4 color;

float coverage(float middle, float half_width)
{
    return clamp((half_width - abs(outside - middle)) / pixel + 0.5, 0.0, 1.0);
}

void main()
{
    float rim = coverage(0.5 * rim_width - pixel, 0.5 * rim_width);
    float line = coverage(hairline.x, hairline.y);
    color = vec4(rim_color * (0.98 - 0.02 * downward) * rim + hairline_color * line, rim + line);
}
