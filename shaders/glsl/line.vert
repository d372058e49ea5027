#version 450
// Widens a segment into a strip of a fixed width on the screen.
#include "scene.glsl"
#include "color.glsl"

layout(location = 0) in vec4 fromWidth;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 inColor;

layout(location = 0) flat out vec4 color;
layout(location = 1) out vec2 across; // pixels from the middle, and to the edge

void main() {
  // Pulled a little towards the eye, to win against a surface that it lies on.
  vec3 pull = view.forward.xyz * (1.0 - view.forward.w) * 0.004 * length(view.up.xyz);
  float shrink = 1.0 - 0.002 * view.forward.w;
  vec4 a = view.toClip * vec4(fromWidth.xyz * shrink - pull, 1.0), b = view.toClip * vec4(to * shrink - pull, 1.0);
  float aInside = a.w - a.z, bInside = b.w - b.z;
  if (aInside < 0.0 && bInside < 0.0) {
    gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
    return;
  }
  vec4 onNearPlane = mix(a, b, aInside / (aInside - bInside));
  a = aInside < 0.0 ? onNearPlane : a;
  b = bInside < 0.0 ? onNearPlane : b;
  a /= a.w;
  b /= b.w;
  vec2 along = (b.xy - a.xy) * view.pixel.zw;
  along *= inversesqrt(max(dot(along, along), 1e-12));

  const vec2 corners[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));
  vec2 corner = corners[gl_VertexIndex];
  float reach = 0.5 * fromWidth.w + 0.5;
  gl_Position = corner.x > 0.5 ? b : a;
  gl_Position.xy += vec2(-along.y, along.x) * (corner.y * reach * 2.0) * view.pixel.xy;
  color = vec4(decodeSRGB(inColor.rgb), inColor.a);
  across = vec2(corner.y * reach, reach);
}
