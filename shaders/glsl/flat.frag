#version 450
// Draws a mesh in one colour, for the outline's mask and the wireframe.
#define VARYINGS FOR_MAPPED
#include "scene.glsl"
#include "material.glsl"
#include "maps.glsl"

layout(location = 0) out vec4 result;

void main() {
  findUVs();
  if (isMasked && isHole(colorTexel().a)) discard;
  result = pass.oneColor;
}
