#version 300 es

layout(location = 0) in vec4 shape; // centre, half size, halo's width
layout(location = 1) in vec3 fill;
layout(location = 2) in vec4 edge;  // with the halo's opacity
uniform mat3 to_clip;
out vec2 offset;
flat out vec3 extent; // half size, the same inside the edge, 1 / halo's width
flat out vec3 fill_color;
flat out vec4 edge_color;

void main()
{
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (shape.z + shape.w);
    extent = vec3(shape.z, 0.83 * shape.z, 1.0 / shape.w);
    fill_color = fill;
    edge_color = edge;
    gl_Position = vec4((to_clip * vec3(shape.xy + offset, 1.0)).xy, 0.0, 1.0);
}
