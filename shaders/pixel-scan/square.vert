#version 300 es

// A square is one point: it stays upright however the screen is turned.
layout(location = 0) in vec4 shape; // centre, half size, halo's width
layout(location = 1) in vec3 fill;
layout(location = 2) in vec4 edge;  // with the halo's opacity
uniform mat3 to_clip;
uniform vec2 half_target; // in its pixels
uniform float scale;      // from the card's pixels to those
flat out vec2 centre;
flat out vec3 extent; // half size, the same inside the edge, 1 / halo's width
flat out vec3 fill_color;
flat out vec4 edge_color;

void main()
{
    vec2 clip = (to_clip * vec3(shape.xy, 1.0)).xy;
    vec2 size = shape.zw * scale;
    centre = (clip + 1.0) * half_target;
    extent = vec3(size.x, 0.83 * size.x, 1.0 / size.y);
    fill_color = fill;
    edge_color = edge;
    gl_PointSize = 2.0 * (size.x + size.y);
    gl_Position = vec4(clip, 0.0, 1.0);
}
