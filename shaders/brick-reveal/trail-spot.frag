#version 300 es
precision highp float;

precision highp int;

uniform vec2 tile_size;
uniform vec2 from, path;
uniform float radius;
uniform float drift; // 0 to 256, where the noise repeats
in vec2 uv;
out float trail;

// The gradients at four corners of one layer of the lattice, each times the way from its corner.
vec4 slopes(uvec4 corners, uint layer, vec4 x, vec4 y, float z)
{
    uvec4 bits = corners + (layer & 255u) * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (vec4(bits >> 24) * x + vec4(bits >> 16 & 255u) * y + vec4(bits >> 8 & 255u) * z) /
               127.5 - (x + y + z);
}

float perlin(vec3 at)
{
    uvec3 cell = uvec3(ivec3(floor(at)));
    vec3 within = fract(at);
    vec3 fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    uvec4 corners = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u +
                    uvec4(0u, 0x9e3779b1u, 0x85ebca77u, 0x9e3779b1u + 0x85ebca77u);
    vec4 x = within.x - vec4(0, 1, 0, 1), y = within.y - vec4(0, 0, 1, 1);
    vec4 layer = mix(slopes(corners, cell.z, x, y, within.z),
                     slopes(corners, cell.z + 1u, x, y, within.z - 1.0), fade.z);
    vec2 row = mix(layer.xy, layer.zw, fade.y);
    return mix(row.x, row.y, fade.x);
}

void main()
{
    vec2 at = (uv - 0.5) * tile_size;
    vec2 away = at - from;
    away -= path * clamp(dot(away, path) / (dot(path, path) + 1e-12), 0.0, 1.0);
    float noise = clamp(1.3 * perlin(vec3(at * 2.3 + 0.37, drift)), -1.0, 1.0);
    // Noise moves the edge and spares the middle, so that a pointer always lights its own cell.
    float edge = radius * (1.0 + 0.45 * noise);
    trail = 1.0 - smoothstep(0.2 * radius, edge, length(away));
}
