#version 300 es
precision highp float;

uniform vec3 fill;
out vec4 color;

void main()
{
    // Without the max, llvmpipe in Mesa 25 takes a short cut that can scramble the channels.
    color = vec4(max(fill, 0.0), 1.0);
}
