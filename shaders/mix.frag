#version 300 es
precision highp float;

uniform sampler2D from, to;
uniform float amount;
in vec2 uv;
out vec4 color;

void main()
{
    color = vec4(mix(texture(from, uv).rgb, texture(to, uv).rgb, amount), 1.0);
}
