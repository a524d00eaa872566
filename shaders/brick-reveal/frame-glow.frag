#version 300 es
precision highp float;

uniform vec3 ground, glow; // the glow as its difference from the ground
in vec3 in_glow;
out vec4 color;

#ifdef SHADOW
uniform vec2 shadow_core; // half the size of its darkest part
uniform float shadow_root; // the cube root of its opacity, and the square of its blur's width
in vec3 in_shadow;
#endif

void main()
{
    vec2 falloff = 1.0 - in_glow.xy * in_glow.xy;
    float strength = falloff.x * falloff.y;
    vec3 lit = ground + glow * (strength * strength);
#ifdef SHADOW
    vec2 beyond = max(abs(in_shadow.xy / in_shadow.z) - shadow_core, 0.0);
    float near = max(shadow_root - dot(beyond, beyond), 0.0);
    lit *= 1.0 - near * near * near;
#endif
    // Just under one level, and the ground is given half of that darker: no bands, and where
    // there is no glow the ground stays exact.
    float dither = fract(in_glow.z) * (0.96 / 255.0);
    color = vec4(lit + dither, 1.0);
}
