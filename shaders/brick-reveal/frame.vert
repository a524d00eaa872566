#version 300 es

// A band around the tile as one strip: even vertices on its inner edge, odd ones on its outer.
// Each edge is a rounded rectangle: half its size less the radius, the radius, and its drop.
uniform mat3 inner_to_clip, outer_to_clip;
uniform vec4 inner, outer;
uniform int steps; // around each corner
uniform mat3 clip_to_glow, tile_to_shadow;
out vec3 in_glow;   // -1 to 1 across the glow, and the phase of its dither
out vec3 in_shadow; // homogeneous
out vec3 from_core; // homogeneous; its length is the radius
invariant gl_Position; // neighbouring bands must meet exactly

const float QUARTER_TURN = 1.57079633;

void main()
{
    int point = (gl_VertexID >> 1) % (4 * (steps + 1));
    int corner = point / (steps + 1);
    float angle = float(point - corner) / float(max(steps, 1)) * QUARTER_TURN;
    vec2 side = vec2(corner == 0 || corner == 3, corner < 2) * 2.0 - 1.0;
    bool is_outer = (gl_VertexID & 1) == 1;
    vec4 edge = is_outer ? outer : inner;

    vec2 spoke = vec2(cos(angle), sin(angle)) * edge.z;
    vec3 place = vec3(side * edge.xy + spoke + vec2(0.0, edge.w), 1.0);
    vec3 clip = (is_outer ? outer_to_clip : inner_to_clip) * place;
    // Interpolated without perspective: the glow, which has most of the pixels, lies flat.
    gl_Position = vec4(clip.xy / clip.z, 0.0, 1.0);
    in_glow = clip_to_glow * gl_Position.xyw;
    in_shadow = tile_to_shadow * place / clip.z;
    from_core = vec3(spoke, 1.0) / clip.z;
}
