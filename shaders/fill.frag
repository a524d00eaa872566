#version 300 es
precision highp float;

uniform vec3 fill;
out vec4 color;

void main()
{
    color = vec4(fill, 1.0);
}
