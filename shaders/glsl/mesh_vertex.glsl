#define WAY out
#include "scene.glsl"
#include "material.glsl"
#include "varyings.glsl"

layout(set = 1, binding = 7) uniform samplerBuffer poses;
layout(set = 1, binding = 1) uniform samplerBuffer morphDeltas;

// The instance. Its translation is the rows' last column plus translationLow.
layout(location = 0) in vec4 row0;
layout(location = 1) in vec4 row1;
layout(location = 2) in vec4 row2;
layout(location = 3) in vec3 translationLow;
layout(location = 4) in vec4 tint;
layout(location = 5) in vec2 metalRough;

layout(location = 6) in vec3 inPosition;
layout(location = 7) in vec3 inNormal;
layout(location = 8) in vec4 inTangent;
layout(location = 9) in vec2 inUV0;
layout(location = 10) in vec2 inUV1;
layout(location = 11) in vec4 inColor;
layout(location = 12) in uvec4 joints;
layout(location = 13) in vec4 weights;

// The weight map is drawn over the same surface, and has to hit the same depth.
invariant gl_Position;

mat3x4 poseMatrix(uint index) {
  int at = gl_InstanceIndex * part.poseTexels + part.matrixTexel + 3 * int(index);
  return mat3x4(texelFetch(poses, at), texelFetch(poses, at + 1), texelFetch(poses, at + 2));
}

// The cofactor matrix is the inverse transpose but for a factor, which only
// matters by its sign, and it stays finite when a scale is zero.
void transformFrame(mat3 rows, inout vec3 normal, inout vec4 along) {
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  float handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  normal = normal * cofactors * handedness;
  along = vec4(along.xyz * rows, along.w * handedness);
}

vec3 heat(float weight) {
  vec3 ramp = clamp(vec3(4.0 * weight - 2.0, min(4.0 * weight, 4.0 - 4.0 * weight), 2.0 - 4.0 * weight), 0.0, 1.0);
  return ramp * ramp * mix(0.25, 1.0, min(weight * 8.0, 1.0));
}

void main() {
  vec3 position = inPosition;
  vec3 normal = inNormal;
  vec4 along = inTangent;
  if (isMorphed) {
    for (int i = 0; i < part.morphTargets; i++) {
      float weight = texelFetch(poses, gl_InstanceIndex * part.poseTexels + part.weightTexel + i).x;
      if (weight != 0.0) {
        int at = 2 * (i * part.vertexCount + gl_VertexIndex);
        position += weight * texelFetch(morphDeltas, at).xyz;
        normal += weight * texelFetch(morphDeltas, at + 1).xyz;
      }
    }
  }
  if (hasNode || isPosed) {
    mat3x4 node = part.node;
    if (isSkinned) {
      node = weights.x * poseMatrix(joints.x) + weights.y * poseMatrix(joints.y) +
             weights.z * poseMatrix(joints.z) + weights.w * poseMatrix(joints.w);
    } else if (isPosed) {
      node = poseMatrix(0u);
    }
    position = vec4(position, 1.0) * node;
    transformFrame(mat3(node), normal, along);
  }
  mat3 rows = mat3(row0.xyz, row1.xyz, row2.xyz);
  precise vec3 offset = (vec3(row0.w, row1.w, row2.w) - view.eyeHigh.xyz) + (translationLow - view.eyeLow.xyz);
  position = position * rows + offset;
  gl_Position = view.toClip * vec4(position, 1.0);

  if (hasColorMap) colorUV = mapUV(0, vec4(inUV0, inUV1));
  if (hasMetalRoughMap || hasNormalMap || hasOcclusionMap || hasEmissiveMap) uvs = vec4(inUV0, inUV1);
  if (isShaded || isMasked) {
    color = material.color * tint;
    if (hasColors) color *= inColor;
    if (showsWeights) color = vec4(heat(dot(weights, vec4(equal(joints, uvec4(part.shownJoint))))), 1.0);
  }
  if (isShaded) {
    transformFrame(rows, normal, along);
    positionMetallic = vec4(position, material.metallic * metalRough.x);
    normalRoughness = vec4(normal, material.roughness * metalRough.y);
    if (hasNormalMap) tangent = along;
  }
#if VARYINGS == FOR_RELAYED
#define RELAY(place, name) relayed_##name = view.name;
  RELAY_ALL
#endif
}
