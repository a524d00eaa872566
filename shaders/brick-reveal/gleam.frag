#version 300 es
precision highp float;

in vec2 within;
flat in float opacity;
out vec4 color;

// A rounded square of light. It adds more than it covers, so colours brighten and don't go grey.
void main()
{
    float light = opacity * smoothstep(0.42, 0.3, length(max(abs(within) - 0.56, 0.0)));
    color = vec4(vec3(1.0, 0.96, 0.86) * light, 0.55 * light);
}
