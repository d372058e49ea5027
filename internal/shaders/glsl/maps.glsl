layout(set = 1, binding = 2) uniform sampler2D colorMap;
layout(set = 1, binding = 3) uniform sampler2D metalRoughMap;
layout(set = 1, binding = 4) uniform sampler2D normalMap;
layout(set = 1, binding = 5) uniform sampler2D occlusionMap;
layout(set = 1, binding = 6) uniform sampler2D emissiveMap;

layout(location = 0) in vec4 color;
layout(location = 3) in vec4 uvs;

vec2 mapUV(int map) {
  UVTransform t = material.transforms[map];
  vec3 uv = vec3(t.u.w > 0.5 ? uvs.zw : uvs.xy, 1.0);
  return vec2(dot(t.u.xyz, uv), dot(t.v.xyz, uv));
}

vec4 baseColor() { return hasColorMap ? color * texture(colorMap, mapUV(0)) : color; }
