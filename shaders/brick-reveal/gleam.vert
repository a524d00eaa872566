#version 300 es

// One quad for each cell. Those that the flood has only just uncovered catch the light, and the
// rest collapse to a point. Those beyond the tile are clamped to nothing.
uniform mediump sampler2D cells;
uniform mat3 to_clip;
uniform vec2 tile_size, cell_count;
uniform float strength;
out vec2 within; // -1 to 1
flat out float opacity;

const float CELLS_PER_SIDE = 24.0; // as in trail.h

void main()
{
    vec2 place = vec2(gl_VertexID >> 2 & 2047, gl_VertexID >> 13); // as patch.c packs it
    float state = texture(cells, (place + 0.5) / cell_count).r;
    float fresh = (3.0 - state) * 0.5;
    float chance = fract(dot(place, vec2(0.5698403, 0.7548777)));
    opacity = strength * fresh * fresh * (0.55 + 0.45 * chance);

    vec2 centre = place + 0.5 - 0.5 * cell_count;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) - 0.5;
    vec2 at = clamp((centre + corner) / CELLS_PER_SIDE, -0.5 * tile_size, 0.5 * tile_size);
    within = 2.0 * (at * CELLS_PER_SIDE - centre);
    vec3 clip = to_clip * vec3(at, 1.0);
    bool wanted = state > 0.5 && fresh > 0.0;
    gl_Position = wanted ? vec4(clip.xy, 0.0, clip.z) : vec4(0.0, 0.0, 0.0, 1.0);
}
