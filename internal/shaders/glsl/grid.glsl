// The grid has its own axes: u and v in its plane and n out of it.
layout(set = 1, binding = 0) uniform Grid {
  vec4 origin[3];    // of the ray through each corner of the screen's triangle, from the eye; w is the plane's depth there
  vec4 direction[3];
  vec4 levels[3];    // the eye's place in a cell, one over the cell's size, strength
  vec4 uColor;
  vec4 vColor;
  vec4 lineColor;
  vec2 eye;
  float reach;       // one over the squared distance at which the grid has faded
  float lineWidth;
} grid;
