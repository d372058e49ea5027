#define WAY out
#include "scene.glsl"
#include "material.glsl"
#include "varyings.glsl"
#include "frame.glsl"

layout(set = 0, binding = 1) uniform usamplerBuffer deformed; // by deform.comp
layout(set = 0, binding = 2) uniform usamplerBuffer specks;   // by specks.comp
layout(set = 0, binding = 3) uniform usamplerBuffer rigs;

// The record that gather.comp made.
layout(location = 0) in vec4 row0;
layout(location = 1) in vec4 row1;
layout(location = 2) in vec4 row2;
layout(location = 3) in vec4 inTint;
layout(location = 4) in vec2 inMetalRough;
layout(location = 5) in uint deformedOffset;

layout(location = 6) in vec3 inPosition;
layout(location = 7) in vec3 inNormal;
layout(location = 8) in vec4 inTangent;
layout(location = 9) in vec2 inUV0;
layout(location = 10) in vec2 inUV1;
layout(location = 11) in vec4 inColor;

// Occluders and the weight map are drawn twice, and have to hit the same depth.
invariant gl_Position;

vec3 heat() {
  int at = pass.rig + 4 * gl_VertexIndex;
  uint low = texelFetch(rigs, at).w, high = texelFetch(rigs, at + 1).w;
  uvec4 joints = uvec4(low & 0xffffu, low >> 16, high & 0xffffu, high >> 16);
  float weight = dot(uintBitsToFloat(texelFetch(rigs, at + 3)), vec4(equal(joints, uvec4(pass.shownJoint))));
  vec3 ramp = clamp(vec3(4.0 * weight - 2.0, min(4.0 * weight, 4.0 - 4.0 * weight), 2.0 - 4.0 * weight), 0.0, 1.0);
  return ramp * ramp * mix(0.25, 1.0, min(weight * 8.0, 1.0));
}

// A random number that stays with a vertex of an instance, wherever the eye is.
uint drawLot() {
  uvec3 instance = uvec3(ivec3(floor((vec3(row0.w, row1.w, row2.w) + view.origin.xyz) * 3.7 + 0.37)));
  uvec3 mixed = ((isDeformed ? uvec3(gl_VertexIndex) : floatBitsToUint(inPosition)) ^ instance * 0x9e3779b9u) * uvec3(0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
  mixed ^= mixed >> 15;
  uint lot = (mixed.x + mixed.y + mixed.z) * 0x2c1b3c6du;
  return (lot ^ lot >> 13) * 0x297a2d39u;
}

void main() {
  vec3 position = inPosition, normal = inNormal;
  vec4 along = inTangent, tint = inTint, uv = vec4(inUV0, inUV1);
  vec2 metalRough = inMetalRough;
  if (isSpeck) {
    int at = gl_VertexIndex & ~3;
    uvec4 a = texelFetch(specks, at), b = texelFetch(specks, at + 1), paint = texelFetch(specks, at + 3);
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1) * 2.0 - 1.0;
    position = uintBitsToFloat(texelFetch(specks, at + 2).xyz) + uintBitsToFloat(a.xyz) * corner.x + uintBitsToFloat(b.xyz) * corner.y;
    normal = unpackSnorm4x8(b.w).xyz;
    uv = unpackUnorm2x16(a.w).xyxy;
    tint = vec4(unpackUnorm2x16(paint.x), unpackUnorm2x16(paint.y));
    metalRough = unpackUnorm2x16(paint.z);
  } else {
    if (isDeformed) {
      uvec4 vertex = texelFetch(deformed, int(deformedOffset) + gl_VertexIndex);
      position = uintBitsToFloat(vertex.xyz);
      normal = unpackNormal(vertex.w);
      if (hasTangents) along = unpackTangent(normal, vertex.w);
    }
    position = vec4(position, 1.0) * mat3x4(row0, row1, row2);
    mat3 rows = mat3(row0.xyz, row1.xyz, row2.xyz);
    if (hasVolume) along.w = (along.w < 0.0 ? -1.0 : 1.0) * length(normal * rows);
    if (isShaded || hasWorldTiling) transformFrame(rows, normal, along);
  }
  gl_Position = view.toClip * vec4(position, 1.0);

  if (hasColorMap) colorUV = mapUV(0, uv);
  if (hasUVs) uvs = uv;
  if (isMasked && hasColorMap) triangleLot = isSpeck ? 0u : drawLot();
  if (isShaded || isMasked) {
    color = showsLevels ? tint : material.color * tint;
    if (hasColors) color *= inColor;
    if (showsWeights) color = vec4(heat(), 1.0);
  }
  if (isShaded || hasWorldTiling) {
    positionMetallic = vec4(position, material.metallic * metalRough.x);
    normalRoughness = vec4(normal, material.roughness * metalRough.y);
    if (hasTangents || hasVolume) tangent = along;
  }
#if VARYINGS == FOR_RELAYED
#define RELAY(place, name) relayed_##name = view.name;
  RELAY_ALL
#endif
}
