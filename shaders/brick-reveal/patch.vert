#version 300 es

// One quad between every four cell centres, since no box reaches past its neighbours' centres.
// Those that are not this pass's kind collapse to a point, and cost no pixels.
uniform mediump sampler2D cells;
uniform mat3 to_clip;
uniform vec2 tile_size, cell_count;
uniform vec2 lit_range; // of this pass's kind: the fewest and the most lit cells at a quad's corners
out vec2 uv;
out vec2 within;     // 0 to 1 from the top left centre
flat out vec4 cores; // each box's half-size less its corner's radius, in cells
invariant gl_Position; // the passes' quads must meet exactly

// trail.h has CELLS_PER_SIDE too, and patch-edge.frag has CORNER.
const float CELLS_PER_SIDE = 24.0, HALF_SIZE = 0.62, POP = 0.14, CORNER = 0.3, PI = 3.14159265;

void main()
{
    // As patch.c packs it, since a GPU takes long to divide.
    vec2 first = vec2(gl_VertexID >> 2 & 2047, gl_VertexID >> 13) - 1.0;
    vec4 texels = (first.xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / cell_count.xyxy;
    vec4 states = vec4(texture(cells, texels.xy).r, texture(cells, texels.zy).r,
                       texture(cells, texels.xw).r, texture(cells, texels.zw).r);
    vec4 lit = step(0.5, states);
    float lit_count = dot(lit, vec4(1.0));
    bool wanted = lit_count >= lit_range.x && lit_count <= lit_range.y;
    cores = mix(vec4(-4.0), HALF_SIZE - CORNER + POP * sin(PI * (min(states, 2.0) - 1.0)), lit);

    vec2 first_centre = first + 0.5 - 0.5 * cell_count;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec2 at = clamp((first_centre + corner) / CELLS_PER_SIDE, -0.5 * tile_size, 0.5 * tile_size);
    within = at * CELLS_PER_SIDE - first_centre;
    uv = at / tile_size + 0.5;
    vec3 clip = to_clip * vec3(at, 1.0);
    gl_Position = wanted ? vec4(clip.xy, 0.0, clip.z) : vec4(0.0, 0.0, 0.0, 1.0);
}
