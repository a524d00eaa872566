#version 300 es
precision highp float;

uniform sampler2D picture;
uniform float relief;
in vec2 uv, within;
flat in vec4 cores;
out vec4 color;

// patch.vert has CORNER too.
const float CORNER = 0.3, BLEND = 0.16, EDGE = 0.06, BEVEL = 0.16, LIP = 0.42;
const vec2 TO_LIGHT = vec2(-0.6, -0.8);

// Each is a distance, and its gradient towards the light.
vec2 smooth_union(vec2 a, vec2 b)
{
    float share = clamp(0.5 + (b.x - a.x) * (0.5 / BLEND), 0.0, 1.0);
    return mix(b, a, share) - vec2(BLEND * share * (1.0 - share), 0.0);
}

void main()
{
    vec4 x = max(vec2(within.x, 1.0 - within.x).xyxy - cores, 0.0);
    vec4 y = max(vec2(within.y, 1.0 - within.y).xxyy - cores, 0.0);
    vec4 squared = x * x + y * y + 1e-8;
    vec4 inverse = inversesqrt(squared);
    vec4 reach = squared * inverse;
    vec4 facing = (x * TO_LIGHT.x * vec4(1, -1, 1, -1) + y * TO_LIGHT.y * vec4(1, 1, -1, -1)) * inverse;
    vec2 shape = smooth_union(smooth_union(vec2(reach.x, facing.x), vec2(reach.y, facing.y)),
                              smooth_union(vec2(reach.z, facing.z), vec2(reach.w, facing.w)));
    float depth = CORNER - shape.x;

    // Pressed in: the walls nearest the light are in shadow, and the far ones catch it.
    float mask = smoothstep(-EDGE, EDGE, depth);
    float wall = relief * (1.0 - smoothstep(EDGE, BEVEL, depth));
    float shadow = wall * (0.12 + 0.52 * shape.y), shine = -1.5 * shadow;
    vec3 plain = texture(picture, uv).rgb * (1.0 - max(shadow, 0.0));
    color = vec4(mix(plain, vec3(1.0), max(shine, 0.0)), 1.0) * mask;
    // The cut edge of the style, which shows the patch even where it is dark on dark.
    color += LIP * relief * smoothstep(-2.0 * EDGE, -EDGE, depth) * (1.0 - mask);
}
