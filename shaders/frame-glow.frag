#version 300 es
precision highp float;

uniform vec3 ground, glow; // the glow as its difference from the ground
in vec2 in_glow;
out vec4 color;

void main()
{
    vec2 falloff = 1.0 - in_glow * in_glow;
    float strength = falloff.x * falloff.y;
    // Just under half a level either way: no bands, and the plain ground stays exact.
    float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.96 / 255.0);
    color = vec4(ground + dither + glow * (strength * strength), 1.0);
}
