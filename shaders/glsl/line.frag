#version 450
#include "scene.glsl"
#include "outputs.glsl"

layout(location = 0) flat in vec4 color;
layout(location = 1) in vec2 across;

void main() { emit(color.rgb, vec3(0.0), color.a * clamp(across.y - abs(across.x), 0.0, 1.0)); }
