#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;

// For a square tile.
uniform sampler2D before;
uniform vec2 from, to;
uniform float elapsed, clock, radius;
in vec2 uv;
out float trail;

vec3 gradient(ivec3 corner)
{
    uvec3 place = uvec3(corner);
    uint bits = place.x * 0x9e3779b1u + place.y * 0x85ebca77u + place.z % 256u * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return vec3(uvec3(bits >> 24, bits >> 16, bits >> 8) % 256u) / 127.5 - 1.0;
}

float perlin(vec3 at)
{
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = floor(at) + vec3(i & 1, i >> 1 & 1, i >> 2);
        vec3 t = 1.0 - abs(at - corner);
        vec3 weight = 6.0 * pow(t, vec3(5.0)) - 15.0 * pow(t, vec3(4.0)) + 10.0 * pow(t, vec3(3.0));
        sum += weight.x * weight.y * weight.z * dot(gradient(ivec3(corner)), at - corner);
    }
    return sum;
}

void main()
{
    trail = 1.0;
    for (int i = 0; i < 4; i++) {
        vec2 diagonal = normalize(vec2(i & 1, i >> 1) - 0.5);
        trail = min(trail, texture(before, uv + diagonal * 16.0 * elapsed / 220.0).r);
    }
    trail *= pow(1.0 - 0.35, elapsed);

    vec2 at = uv - 0.5;
    float noise = clamp(1.3 * perlin(vec3(at * 2.3 + 0.37, 0.6 * clock)), -1.0, 1.0);
    for (int i = 0; i <= 32 && radius > 0.0; i++) {
        float away = distance(at, mix(from, to, float(i) / 32.0)) / radius;
        trail = max(trail, 1.0 - smoothstep(0.2, 1.0 + 0.45 * noise, away));
    }
}
