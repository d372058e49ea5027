#version 450
// A plane's depth is linear on the screen. So one triangle over the whole image
// is the infinite plane, and clipping cuts it off at the horizon.
#include "grid.glsl"

layout(location = 0) out vec3 origin;
layout(location = 1) out vec3 direction;

void main() {
  origin = grid.origin[gl_VertexIndex].xyz;
  direction = grid.direction[gl_VertexIndex].xyz;
  vec2 uv = vec2(gl_VertexIndex & 2, (gl_VertexIndex << 1) & 2);
  gl_Position = vec4(uv * 2.0 - 1.0, grid.origin[gl_VertexIndex].w, 1.0);
}
