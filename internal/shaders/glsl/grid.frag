#version 450
#include "scene.glsl"
#include "grid.glsl"
#include "outputs.glsl"

layout(location = 0) in vec3 origin;
layout(location = 1) in vec3 direction;

void main() {
  vec2 p = origin.xy - direction.xy * (origin.z / direction.z);
  vec2 dx = dFdx(p), dy = dFdy(p);
  vec2 pixelsPerMetre = inversesqrt(dx * dx + dy * dy + 1e-30) / grid.lineWidth;

  // Each level fades in as its cells grow on the screen. A major line is a line
  // of several levels, and so the stronger.
  vec2 lines = vec2(0.0);
  for (int i = 0; i < 3; i++) {
    vec4 level = grid.levels[i];
    vec2 cell = pixelsPerMetre / level.z;
    vec2 away = abs(fract(p * level.z + level.xy + 0.5) - 0.5) * cell;
    lines += max(1.0 - away, 0.0) * clamp(cell * (1.0 / 36.0) - 0.11, 0.0, 1.0) * level.w;
  }
  vec4 color = vec4(grid.lineColor.rgb, min(grid.lineColor.a * max(lines.x, lines.y), 1.0));
  vec2 axes = clamp(1.25 - abs(p + grid.eye) * pixelsPerMetre, 0.0, 1.0);
  color = mix(color, grid.vColor, axes.x);
  color = mix(color, grid.uColor, axes.y);
  float fade = max(1.0 - dot(p, p) * grid.reach, 0.0);
  emit(color.rgb, vec3(0.0), color.a * fade * fade * fade);
}
