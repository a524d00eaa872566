#version 300 es
precision highp float;

uniform vec3 ground, glow; // the glow as its difference from the ground
uniform vec2 glow_scale, glow_shift; // from the target's pixels to -1 to 1 across the glow
out vec4 color;

#ifdef SHADOW
uniform vec2 shadow_core; // half the size of its darkest part
uniform float shadow_drop, shadow_sharpness, shadow_opacity;
in vec2 place;
#endif

void main()
{
    vec2 in_glow = gl_FragCoord.xy * glow_scale + glow_shift;
    vec2 falloff = 1.0 - in_glow * in_glow;
    float strength = falloff.x * falloff.y;
    vec3 lit = ground + glow * (strength * strength);
#ifdef SHADOW
    vec2 beyond = max(abs(vec2(place.x, place.y - shadow_drop)) - shadow_core, 0.0);
    float near = max(1.0 - dot(beyond, beyond) * shadow_sharpness, 0.0);
    lit *= 1.0 - near * near * near * shadow_opacity;
#endif
    // Just under one level, and the ground is given half of that darker: no bands, and where
    // there is no glow the ground stays exact.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) * (0.96 / 255.0);
    color = vec4(lit + dither, 1.0);
}
