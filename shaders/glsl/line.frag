#version 450
#include "scene.glsl"
#include "hdr.glsl"

layout(location = 0) flat in vec4 color;
layout(location = 1) in vec2 across;

void main() { emitOverlay(color.rgb, color.a * clamp(across.y - abs(across.x), 0.0, 1.0)); }
