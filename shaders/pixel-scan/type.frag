#version 300 es
precision highp float;

uniform sampler2D type; // premultiplied
uniform sampler2D solidity;
uniform vec2 lattice_share; // how much of the finest lattice the type covers
uniform vec3 ground, accent;
in vec2 uv;
out vec4 color;

void main()
{
    vec4 ink = texture(type, uv);
    float solid = texture(solidity, uv * lattice_share).r;
    // Type arrives in a deep shade of the accent and then darkens: faded ink would be grey.
    vec3 arriving = mix(accent * ink.a, ink.rgb, clamp(solid * 2.0 - 0.6, 0.0, 1.0));
#ifdef BLENDED
    color = vec4(arriving, ink.a) * min(solid * 4.0, 1.0);
#else
    color = vec4(ground + (arriving - ground * ink.a) * min(solid * 4.0, 1.0), 1.0);
#endif
}
