#version 300 es

uniform mat3 to_clip;
out vec2 uv;

void main()
{
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec3 clip = to_clip * vec3(uv, 1.0);
    gl_Position = vec4(clip.xy, 0.0, clip.z);
}
