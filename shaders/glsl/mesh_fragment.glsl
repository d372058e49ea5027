#include "scene.glsl"
#include "color.glsl"
#include "material.glsl"
#include "maps.glsl"
#include "lighting.glsl"
#include "hdr.glsl"
#ifdef LAYERED
#include "layers.glsl"
#endif
#ifdef EXTENDED
#include "extension_maps.glsl"
#endif

// Metre squares with quarter lines, on the world plane that the surface faces most.
float worldGrid(vec3 position, vec3 normal) {
  vec3 facing = abs(normal);
  bvec2 along = bvec2(facing.x > max(facing.y, facing.z), facing.y >= max(facing.x, facing.z));
  vec3 p = position + lighting.worldGrid.xyz, change = fwidth(position);
  vec2 uv = along.x ? p.zy : along.y ? p.xz : p.xy;
  vec2 pixel = max(along.x ? change.zy : along.y ? change.xz : change.xy, 1e-6);
  vec2 square = clamp((abs(fract(uv * 0.5 - 0.25) - 0.5) - 0.25) * 4.0 / pixel, -1.0, 1.0) * clamp(1.5 - 2.0 * pixel, 0.0, 1.0);
  // Lines thinner than a pixel fade instead of breaking up.
  vec2 major = clamp((0.012 - abs(fract(uv + 0.5) - 0.5)) / pixel + 0.5, 0.0, 1.0) * min(0.024 / pixel, 1.0);
  vec2 minor = clamp((0.004 - abs(fract(uv * 4.0 + 0.5) - 0.5) * 0.25) / pixel + 0.5, 0.0, 1.0) * clamp(1.0 - 16.0 * pixel, 0.0, 1.0);
  return (0.9 + 0.1 * square.x * square.y) * (1.0 - max(0.55 * max(major.x, major.y), 0.22 * max(minor.x, minor.y)));
}

// What a view mode shows in place of light. A number is shown as that level of grey.
vec3 channel(vec3 base, vec2 metalRough) {
  // U in red and V in green, under eight squares a side that fade before they flicker.
  vec2 uv = surfaceUVs.xy, pixel = max(fwidth(uv * 4.0), 1e-6);
  vec2 square = clamp((abs(fract(uv * 4.0 - 0.25) - 0.5) - 0.25) * 2.0 / pixel, -1.0, 1.0) * clamp(1.5 - 4.0 * pixel, 0.0, 1.0);
  vec3 layoutColor = hasUVs || hasWorldTiling ? vec3(fract(uv), 0.3 + 0.3 * square.x * square.y) : vec3(0.5, 0.0, 0.5);
  // No branch: Mesa 22.3's software driver crashes on one that only uniforms decide.
  return mat4x3(min(base, 1.0), decodeSRGB(metalRough.yyy), decodeSRGB(metalRough.xxx), decodeSRGB(layoutColor)) * pass.oneColor;
}

// From this alpha on, a blended surface hides what is behind it.
const float solidAlpha = 0.95;

void main() {
  findUVs();
#ifdef LAYERED
  Blend blend = blendLayers(color);
  vec4 texel = vec4(1.0), base = vec4(blend.color, 1.0);
  vec3 bump = blend.bump;
  vec2 metalRough = blend.metalRough;
#else
  vec4 texel = colorTexel(), base = clamp(color, vec4(0.0), vec4(16.0, 16.0, 16.0, 1.0)) * texel;
  vec3 bump = hasNormalMap ? bumpOf(texture(normalMap, mapUV(2, surfaceUVs)).xy) * vec3(vec2(material.normalScale), 1.0) : vec3(0, 0, 1);
  vec2 metalRough = vec2(positionMetallic.w, normalRoughness.w);
#endif
  vec3 position = positionMetallic.xyz;
  float side = isDoubleSided && !gl_FrontFacing ? -1.0 : 1.0;

  Surface s;
  s.position = position;
  s.toEye = isOrthographic ? -view.forward.xyz : -unit(position);
  s.flatNormal = unit(normalRoughness.xyz) * side;
  s.normal = hasNormalMap ? mappedNormal(bump, s.flatNormal, side) : s.flatNormal;
  if (hasWorldGrid) base.rgb *= worldGrid(position, s.flatNormal);

  if (hasMetalRoughMap) metalRough *= texture(metalRoughMap, mapUV(1, surfaceUVs)).bg;
  s.diffuse = base.rgb * (1.0 - metalRough.x);
  s.f0 = mix(vec3(0.04), base.rgb, metalRough.x);
  s.roughness = clamp(metalRough.y, 0.06, 1.0);
  s.occlusion = hasOcclusionMap ? mix(1.0, texture(occlusionMap, mapUV(3, surfaceUVs)).r, material.occlusionStrength) : 1.0;
  vec3 emissive = isEmissive && !showsIndirect ? material.emissive * view.right.w : vec3(0.0);
  if (hasEmissiveMap) emissive *= texture(emissiveMap, mapUV(4, surfaceUVs)).rgb;
#ifdef EXTENDED
  vec4 behind = describeLobes(s, base.rgb, metalRough, side);
  emissive *= belowCoat(s);
#endif
  if (showsChannel) base.rgb = channel(base.rgb, metalRough);

  // After all sampling, which needs the neighbouring pixels alive.
#ifdef MASKS_SAMPLES
  uint lot;
  int samples = int(view.clock.z), covered = coveredSamples(texel.a, samples, lot);
  if (covered == 0) discard;
  // The lot also picks the samples, so that leaves behind one another do not all take the same.
  int mask = (1 << covered) - 1, turn = int(lot >> 4) & (samples - 1);
  gl_SampleMask[0] = mask << turn | mask >> (samples - turn);
#else
  if (isMasked && isHole(texel.a)) discard;
#endif
  if (hasSolidParts && base.a >= solidAlpha != drawsSolidParts) discard;

  vec4 light = vec4(base.rgb + emissive, 1.0);
  if (showsNormals) {
    light.rgb = decodeSRGB(s.normal * 0.5 + 0.5);
  } else if (showsWeights || showsLevels) {
    light.rgb = base.rgb * (0.35 + 0.65 * abs(dot(s.normal, s.toEye)));
  } else if (!isUnlit) {
    light = vec4(storable(shade(s) + emissive), 0.0);
    // What shines by itself blooms half as much again.
    if (isEmissive) light.a = -0.5 * min(dot(emissive, vec3(1.0)) / max(dot(light.rgb, vec3(1.0)), 1e-4), 1.0);
#ifdef EXTENDED
    if (hasTransmission) light = withTransmitted(light, s, behind);
#endif
  } else if (isEmissive) {
    light.rgb = storable(light.rgb);
  }
  if (hasFog) {
    vec4 fog = RELAYED(fog);
    light = mix(vec4(fog.rgb, 1.0), light, exp(-length(position) * fog.w));
  }
  outColor = isBlended ? vec4(light.rgb * base.a, base.a) : light;
}
