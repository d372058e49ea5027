#version 450
// Averages the occlusion of 4x4 pixels, without crossing edges in depth.
#include "depth.glsl"

layout(set = 0, binding = 1) uniform sampler2D occlusion;

layout(location = 0) out vec4 result;

void main() {
  ivec2 last = textureSize(depths, 0) - 1, pixel = ivec2(gl_FragCoord.xy);
  float centre = distanceOf(texelFetch(depths, pixel, 0).r);
  float tolerance = 0.06 * halfExtent.y * mix(1.0, centre, perspective);
  vec2 sum = vec2(0.0);
  for (int y = -1; y <= 2; y++) {
    for (int x = -1; x <= 2; x++) {
      ivec2 at = clamp(pixel + ivec2(x, y), ivec2(0), last);
      float weight = max(1.0 - abs(distanceOf(texelFetch(depths, at, 0).r) - centre) / tolerance, 1e-3);
      sum += vec2(texelFetch(occlusion, at, 0).r, 1.0) * weight;
    }
  }
  result = vec4(sum.x / sum.y);
}
