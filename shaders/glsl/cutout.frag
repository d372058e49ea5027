#version 450
// Cuts the holes of a masked material in a pass that only writes depth.
#define VARYINGS FOR_MAPPED
#include "scene.glsl"
#include "material.glsl"
#include "maps.glsl"

void main() {
  findUVs();
  if (isHole(colorTexel().a)) discard;
}
