#version 300 es
precision highp float;

// A rounded rectangle, or its outline. Lengths are in pixels, and the quad is a pixel larger.
uniform vec2 half_size;
uniform float radius, thickness, opacity;
uniform vec3 fill;
in vec2 uv;
out vec4 color;

void main()
{
    vec2 beyond = abs(2.0 * uv - 1.0) * (half_size + 1.0) - half_size + radius;
    float depth = radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    float cover = clamp(min(depth, thickness - depth) + 0.5, 0.0, 1.0);
    color = vec4(fill, 1.0) * (opacity * cover);
}
