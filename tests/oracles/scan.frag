#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D type, cells;
uniform mat3 clip_to_card;
uniform vec2 origin;
uniform vec3 pitches, ground, accent, accent2, faint;
uniform vec4 pool, wake[24]; // place, strength, age
uniform float band, light_ahead, clock, reach, life;
in vec2 uv;
out vec4 color;

const float W = 0.085;

struct Cell {
    vec2 centre;
    float half_size, chance, light, solidity;
};

float lamp(vec4 point, vec2 at)
{
    float freshness = clamp(1.0 - point.w / life, 0.0, 1.0);
    vec2 away = at - point.xy;
    float angle = atan(away.y, away.x);
    float edge = reach * mix(0.35, 1.0, freshness) *
                 (1.0 + 0.3 * sin(3.0 * angle + 1.6 * clock) + 0.16 * sin(5.0 * angle - 1.1 * clock));
    return point.z * pow(freshness, 1.5) * (1.0 - smoothstep(0.4 * edge, edge, length(away)));
}

Cell cell_at(int lattice, ivec2 place)
{
    ivec2 size = textureSize(cells, 0) / ivec2(2, 3);
    ivec2 texel = clamp(place, ivec2(0), size - 1) * ivec2(2, 1) + ivec2(0, lattice * size.y);
    vec4 facts = texelFetch(cells, texel, 0), more = texelFetch(cells, texel + ivec2(1, 0), 0);
    float exists = place == clamp(place, ivec2(0), size - 1) ? more.y : 0.0;

    float light = 1.0 - smoothstep(0.0, 2.0 * W, abs(facts.w - band));
    if (band < facts.w)
        light = max(light, light_ahead * mix(0.6, 1.0, more.x));
    float pooled = lamp(pool, facts.xy);
    for (int i = 0; i < 24; i++)
        pooled = max(pooled, lamp(wake[i], facts.xy));
    pooled = clamp((pooled - 0.3 * more.x) / 0.7, 0.0, 1.0);

    vec2 towards = pool.xy - facts.xy;
    vec2 lean = towards / (length(towards) + facts.z + 1.0) * 0.18 * pitches[lattice] * pooled * pool.z;
    float solidity = smoothstep(-0.1 * W, 1.1 * W, band - facts.w) * (1.0 - smoothstep(0.3, 0.85, pooled));
    return Cell(facts.xy + lean, facts.z * exists, more.x, max(light, pooled), solidity);
}

vec3 under_square(vec3 behind, Cell cell, float pitch, vec2 at)
{
    if (cell.light <= 0.03 || cell.half_size == 0.0)
        return behind;
    float phase = 97.0 * cell.chance;
    float drift = sin(2.0 * clock + phase) + 0.4 * sin(3.7 * clock + 1.7 * phase);
    vec3 fill = mix(faint, mix(accent, accent2, smoothstep(-0.7, 0.7, drift)), smoothstep(0.0, 0.45, cell.light));
    vec3 edge = mix(fill, vec3(1.0), 0.42 * smoothstep(0.6, 1.0, cell.light));

    float half_size = cell.half_size * cell.light * (2.0 - cell.light);
    float outside = max(abs(at.x - cell.centre.x), abs(at.y - cell.centre.y)) - half_size;
    float halo = 0.16 * cell.light * pow(clamp(1.0 - outside / (0.2 * pitch * cell.light + 1.0), 0.0, 1.0), 2.0);
    vec3 square = mix(fill, edge, clamp(outside + 0.17 * half_size + 0.5, 0.0, 1.0));
    return mix(mix(behind, fill, halo), square, clamp(0.5 - outside, 0.0, min(half_size, 1.0)));
}

void main()
{
    vec2 at = (clip_to_card * vec3(uv * 2.0 - 1.0, 1.0)).xy, in_type = at - origin;
    vec2 type_size = vec2(textureSize(type, 0));
    vec4 ink = in_type == clamp(in_type, vec2(0.0), type_size) ? texture(type, in_type / type_size) : vec4(0.0);
    float solid = cell_at(2, ivec2(floor(in_type / pitches.z))).solidity;
    ink.rgb = mix(accent * accent * ink.a, ink.rgb, clamp(2.0 * solid - 0.6, 0.0, 1.0));
    vec3 seen = mix(ground, ground * (1.0 - ink.a) + ink.rgb, min(4.0 * solid, 1.0));

    for (int lattice = 0; lattice < 3; lattice++) {
        ivec2 own = ivec2(floor(in_type / pitches[lattice]));
        for (int i = 0; i < 9; i++)
            seen = under_square(seen, cell_at(lattice, own + ivec2(i % 3 - 1, i / 3 - 1)), pitches[lattice], at);
    }
    color = vec4(seen, 1.0);
}
