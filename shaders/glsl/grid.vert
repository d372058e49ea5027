#version 450
// A plane's depth is linear on the screen. So one triangle over the whole image
// is the infinite plane, and clipping cuts it off at the horizon.

// The grid has its own axes: u and v in its plane and n out of it.
layout(set = 0, binding = 0) uniform Grid {
  vec4 origin[3];    // of the ray through each corner of the screen's triangle, from the eye; w is the plane's depth there
  vec4 direction[3];
  vec4 levels[3];    // the eye's place in a cell, one over the cell's size, strength
  vec4 uColor;
  vec4 vColor;
  vec4 lineColor;
  vec4 eye;          // in the plane; one over the squared distance at which the grid has faded; the width of lines
} grid;

layout(location = 0) out vec3 origin;
layout(location = 1) out vec3 direction;
// See varyings.glsl for why these are handed on.
layout(location = 2) flat out vec4 uColor;
layout(location = 3) flat out vec4 vColor;
layout(location = 4) flat out vec4 lineColor;
layout(location = 5) flat out vec4 eye;
layout(location = 6) flat out vec4 levels[3];

void main() {
  origin = grid.origin[gl_VertexIndex].xyz;
  direction = grid.direction[gl_VertexIndex].xyz;
  uColor = grid.uColor;
  vColor = grid.vColor;
  lineColor = grid.lineColor;
  eye = grid.eye;
  levels = grid.levels;
  vec2 uv = vec2(gl_VertexIndex & 2, (gl_VertexIndex << 1) & 2);
  gl_Position = vec4(uv * 2.0 - 1.0, grid.origin[gl_VertexIndex].w, 1.0);
}
