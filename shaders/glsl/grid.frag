#version 450
#include "scene.glsl"
#include "hdr.glsl"

layout(location = 0) in vec3 origin;
layout(location = 1) in vec3 direction;
layout(location = 2) flat in vec4 uColor;
layout(location = 3) flat in vec4 vColor;
layout(location = 4) flat in vec4 lineColor;
layout(location = 5) flat in vec4 eye;
layout(location = 6) flat in vec4 levels[3];

void main() {
  vec2 p = origin.xy - direction.xy * (origin.z / direction.z);
  vec2 dx = dFdx(p), dy = dFdy(p);
  vec2 pixelsPerMetre = inversesqrt(dx * dx + dy * dy + 1e-30) / eye.w;

  // Each level fades in as its cells grow on the screen. A major line is a line
  // of several levels, and so the stronger.
  vec2 lines = vec2(0.0);
  for (int i = 0; i < 3; i++) {
    vec4 level = levels[i];
    vec2 cell = pixelsPerMetre / level.z;
    vec2 away = abs(fract(p * level.z + level.xy + 0.5) - 0.5) * cell;
    lines += max(1.0 - away, 0.0) * clamp(cell * (1.0 / 36.0) - 0.11, 0.0, 1.0) * level.w;
  }
  vec4 color = vec4(lineColor.rgb, min(lineColor.a * max(lines.x, lines.y), 1.0));
  vec2 axes = clamp(1.25 - abs(p + eye.xy) * pixelsPerMetre, 0.0, 1.0);
  color = mix(color, vColor, axes.x);
  color = mix(color, uColor, axes.y);
  float fade = max(1.0 - dot(p, p) * eye.z, 0.0);
  emitOverlay(color.rgb, color.a * fade * fade * fade);
}
