#define WAY in
#include "varyings.glsl"

layout(set = 1, binding = 2) uniform sampler2D colorMap;
layout(set = 1, binding = 3) uniform sampler2D metalRoughMap;
layout(set = 1, binding = 4) uniform sampler2D normalMap;
layout(set = 1, binding = 5) uniform sampler2D occlusionMap;
layout(set = 1, binding = 6) uniform sampler2D emissiveMap;

vec4 baseColor() { return hasColorMap ? color * texture(colorMap, colorUV) : color; }
