#version 300 es

// A band around the tile as one strip: even vertices on its inner edge, odd ones on its outer.
// Each edge is a rounded rectangle: half its size less the radius, the radius, and its drop.
uniform mat3 inner_to_clip, outer_to_clip;
uniform vec4 inner, outer;
uniform int steps; // around each corner
out vec2 place;
out vec2 from_core; // its length is the radius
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

    from_core = vec2(cos(angle), sin(angle)) * edge.z;
    place = side * edge.xy + from_core + vec2(0.0, edge.w);
    vec3 clip = (is_outer ? outer_to_clip : inner_to_clip) * vec3(place, 1.0);
    gl_Position = vec4(clip.xy, 0.0, clip.z);
}
