#version 300 es
precision highp float;

flat in vec2 centre;
flat in vec3 extent;
flat in vec3 fill_color;
flat in vec4 edge_color;
out vec4 color;

void main()
{
    vec2 offset = gl_FragCoord.xy - centre;
    float from_centre = max(abs(offset.x), abs(offset.y));
    // A square smaller than a pixel cannot fill one.
    float inside = clamp(extent.x + 0.5 - from_centre, 0.0, min(extent.x, 1.0));
    float on_edge = clamp(from_centre + 0.5 - extent.y, 0.0, 1.0);
    float halo = clamp(1.0 - (from_centre - extent.x) * extent.z, 0.0, 1.0);
    halo *= halo * edge_color.a * (1.0 - inside);
    vec3 square = mix(fill_color, edge_color.rgb, on_edge);
    color = vec4(square * inside + fill_color * halo, inside + halo);
}
