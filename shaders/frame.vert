#version 300 es

// A band around the tile's rounded outline, as one strip: even vertices inside, odd ones outside.
uniform mat3 to_clip;
uniform vec2 tile_size;
uniform vec2 band;  // how far outside the outline it starts and ends
uniform float drop; // how much further it ends below, and less far above
uniform float to_glow_corners; // 1: it ends at the corners of the glow instead
uniform mat3 clip_to_glow, glow_to_clip;
out float outside;  // the distance from the outline, but for the drop
out float downward; // -1 along the top to 1 along the bottom
out vec2 in_glow;   // -1 to 1 across the glow

const int STEPS = 8; // around each corner
const float RADIUS = 0.027, QUARTER_TURN = 1.57079633;

void main()
{
    int point = (gl_VertexID >> 1) % (4 * (STEPS + 1));
    int corner = point / (STEPS + 1);
    float angle = float(point - corner) / float(STEPS) * QUARTER_TURN;
    vec2 normal = vec2(cos(angle), sin(angle));
    vec2 side = vec2(corner == 0 || corner == 3, corner < 2) * 2.0 - 1.0;
    bool outer = (gl_VertexID & 1) == 1;

    outside = outer ? band.y : band.x;
    downward = normal.y;
    vec2 at = side * (0.5 * tile_size - RADIUS) + normal * (RADIUS + outside);
    at.y += outer ? drop * abs(normal.y) : 0.0;
    vec3 clip = to_clip * vec3(at, 1.0);
    clip = outer && to_glow_corners > 0.5 ? glow_to_clip * vec3(side, 1.0) : clip / clip.z;
    in_glow = (clip_to_glow * clip).xy;
    gl_Position = vec4(clip.xy, 0.0, 1.0);
}
