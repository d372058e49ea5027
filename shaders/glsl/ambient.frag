#version 450
// Ambient occlusion from depth alone: how far nearby points rise above a
// pixel's tangent plane. The pattern repeats every 4x4 pixels, for the blur to
// average away.
#include "depth.glsl"

layout(location = 0) out vec4 result;

const int taps = 8;

vec3 positionAt(ivec2 pixel, ivec2 size) {
  pixel = clamp(pixel, ivec2(0), size - 1);
  float z = distanceOf(texelFetch(depths, pixel, 0).r);
  return vec3(((vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0) * halfExtent * mix(1.0, z, perspective), z);
}

// Of the two neighbours along an axis, the nearer in depth is on this surface.
vec3 slope(vec3 p, ivec2 pixel, ivec2 axis, ivec2 size) {
  vec3 before = p - positionAt(pixel - axis, size), after = positionAt(pixel + axis, size) - p;
  bool useBefore = dot(after, after) == 0.0 || (abs(before.z) < abs(after.z) && dot(before, before) > 0.0);
  return useBefore ? before : after;
}

void main() {
  ivec2 size = textureSize(depths, 0), pixel = ivec2(gl_FragCoord.xy);
  vec3 p = positionAt(pixel, size);
  vec3 normal = cross(slope(p, pixel, ivec2(0, 1), size), slope(p, pixel, ivec2(1, 0), size));
  normal *= inversesqrt(max(dot(normal, normal), 1e-36));

  float pixelsPerMetre = 0.5 * float(size.y) / (halfExtent.y * mix(1.0, p.z, perspective));
  float reach = min(radius * pixelsPerMetre, 0.12 * float(size.y));
  float metres = reach / pixelsPerMetre;
  float noise = float(((pixel.x & 3) * 4 + (pixel.y & 3)) * 7 & 15) / 16.0;
  vec2 direction = vec2(cos(noise * 6.2831853), sin(noise * 6.2831853));
  const mat2 goldenTurn = mat2(-0.7373688, 0.6754904, -0.6754904, -0.7373688);
  float hidden = 0.0;
  for (int i = 0; i < taps; i++) {
    float along = (float(i) + fract(noise * 5.0)) / float(taps);
    vec3 v = positionAt(pixel + ivec2(round(direction * (1.0 + along * reach))), size) - p;
    float squared = max(dot(v, v), 1e-20);
    hidden += max(dot(v, normal) * inversesqrt(squared) - 0.12, 0.0) * max(1.0 - 0.4 * squared / (metres * metres), 0.0);
    direction = goldenTurn * direction;
  }
  result = vec4(exp(-hidden * strength * (3.5 / float(taps))));
}
