#define WAY in
#include "varyings.glsl"
#include "mesh_uvs.glsl"

layout(set = 1, binding = 1) uniform sampler2D colorMap;
layout(set = 1, binding = 2) uniform sampler2D metalRoughMap;
layout(set = 1, binding = 3) uniform sampler2D normalMap;
layout(set = 1, binding = 4) uniform sampler2D occlusionMap;
layout(set = 1, binding = 5) uniform sampler2D emissiveMap;

// A compressed normal map keeps only two channels.
vec3 bumpOf(vec2 texel) {
  texel = texel * 2.0 - 1.0;
  return vec3(texel, sqrt(max(1.0 - dot(texel, texel), 0.0)));
}

vec4 colorTexel() { return hasColorMap ? texture(colorMap, surfaceColorUV) : vec4(1.0); }

#include "cover.glsl"
