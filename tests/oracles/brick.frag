#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D from, to, plain, trail, pops;
uniform mat3 clip_to_tile, clip_to_glow;
uniform vec2 tile_size;
uniform vec3 ground, glow;
uniform float side, framed, fade;
in vec2 uv;
out vec4 color;

float rounded_box(vec2 at, vec2 half_size, float corner)
{
    vec2 q = abs(at) - half_size + corner;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - corner;
}

float smooth_minimum(float a, float b, float width)
{
    float overlap = max(width - abs(a - b), 0.0) / width;
    return min(a, b) - overlap * overlap * width / 4.0;
}

vec2 grid()
{
    return vec2(textureSize(pops, 0));
}

bool is_lit(vec2 cell)
{
    vec2 centre = (clamp(cell, vec2(0.0), grid() - 1.0) + 0.5 - grid() / 2.0) / 24.0;
    return textureLod(trail, centre / tile_size + 0.5, 0.0).r > 0.5;
}

float patch_distance(vec2 at)
{
    float nearest = 10.0;
    for (int i = 0; i < 25; i++) {
        vec2 cell = floor(at) + vec2(i % 5 - 2, i / 5 - 2);
        float popped = textureLod(pops, (cell + 0.5) / grid(), 0.0).r - 1.0;
        vec2 half_size = vec2(0.62 + 0.14 * sin(3.14159265 * popped));
        if (is_lit(cell))
            nearest = smooth_minimum(nearest, rounded_box(at - cell - 0.5, half_size, 0.3), 0.16);
    }
    return nearest;
}

vec3 tile_color(vec2 place)
{
    vec2 in_picture = place / tile_size + 0.5, at = place * 24.0 + grid() / 2.0;
    vec3 style = mix(texture(from, in_picture).rgb, texture(to, in_picture).rgb, fade);
    vec3 picture = texture(plain, in_picture).rgb;

    // Where four boxes meet, the union's distance dimples, but there is no edge.
    vec2 first = floor(at - 0.5);
    if (is_lit(first) && is_lit(first + vec2(1, 0)) && is_lit(first + vec2(0, 1)) && is_lit(first + 1.0))
        return picture;

    float depth = -patch_distance(at);
    vec2 to_light = 0.002 * vec2(-0.6, -0.8);
    float facing = (patch_distance(at + to_light) - patch_distance(at - to_light)) / 0.004;
    float shadow = (1.0 - smoothstep(0.06, 0.16, depth)) * (0.12 + 0.52 * facing);
    picture = shadow > 0.0 ? picture * (1.0 - shadow) : mix(picture, vec3(1.0), -1.5 * shadow);
    style = mix(style, vec3(1.0), 0.42 * smoothstep(-0.12, -0.06, depth));
    return mix(style, picture, smoothstep(-0.06, 0.06, depth));
}

float line(float outside, float start, float width)
{
    return clamp((width / 2.0 - abs(outside - start - width / 2.0)) * side + 0.5, 0.0, 1.0);
}

void main()
{
    vec3 clip = vec3(uv * 2.0 - 1.0, 1.0), on_tile = clip_to_tile * clip;
    vec2 place = on_tile.xy / on_tile.z;
    vec3 seen = tile_color(place);
    if (framed > 0.5) {
        float luma = dot(ground, vec3(0.2126, 0.7152, 0.0722));
        vec2 falloff = max(1.0 - pow(abs((clip_to_glow * clip).xy), vec2(2.0)), 0.0);
        vec3 behind = mix(ground, glow, mix(0.7, 1.05, luma) * pow(falloff.x * falloff.y, 2.0));
        float from_shadow = max(rounded_box(place - vec2(0.0, 0.042), tile_size / 2.0 - 0.045, 0.0), 0.0);
        behind *= 1.0 - 0.24 * pow(max(1.0 - pow(from_shadow / 0.1, 2.0), 0.0), 3.0);

        float outside = rounded_box(place, tile_size / 2.0, 0.027);
        float rim = max(0.0055, 2.0 / side), hairline = max(0.0018, 1.2 / side);
        seen = outside < 0.0 ? seen : behind;
        seen = mix(seen, mix(vec3(0.98), glow, 0.06), line(outside, -0.5 / side, rim));
        seen = mix(seen, glow * (1.0 - 0.2 * luma), line(outside, rim + 0.0075 - hairline / 2.0, hairline));
    }
    color = vec4(seen, 1.0);
}
