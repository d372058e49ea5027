// Four materials, blended by the vertex colour. The maps of the first five slots
// are those of any material.
layout(set = 3, binding = 0) uniform Layers {
  vec4 colors[4];
  vec4 metallic, roughness;
  vec4 normalScale; // zero without a normal map
  vec4 mapped;      // one with a colour map
  UVTransform transforms[4];
} layers;

layout(set = 3, binding = 1) uniform sampler2D sixthMap;
layout(set = 3, binding = 2) uniform sampler2D seventhMap;
layout(set = 3, binding = 3) uniform sampler2D eighthMap;

struct Blend {
  vec3 color;
  vec3 bump;
  vec2 metalRough;
};

void addLayer(inout Blend sum, int i, float weight, sampler2D colors, sampler2D normals) {
  vec3 at = vec3(uvs.xy, 1.0), own = layers.colors[i].rgb;
  vec2 uv = vec2(dot(layers.transforms[i].u.xyz, at), dot(layers.transforms[i].v.xyz, at));
  if (hasColorMap) own *= mix(vec3(1.0), texture(colors, uv).rgb, layers.mapped[i]);
  sum.color += weight * own;
  if (hasNormalMap) {
    vec3 bump = bumpOf(texture(normals, uv).xy);
    sum.bump += weight * (layers.normalScale[i] == 0.0 ? vec3(0, 0, 1) : vec3(bump.xy * layers.normalScale[i], bump.z));
  }
}

Blend blendLayers(vec4 weights) {
  weights /= max(dot(weights, vec4(1.0)), 1e-6);
  Blend sum = Blend(vec3(0.0), vec3(0.0), vec2(dot(weights, layers.metallic), dot(weights, layers.roughness)));
  addLayer(sum, 0, weights.x, colorMap, metalRoughMap);
  addLayer(sum, 1, weights.y, normalMap, occlusionMap);
  addLayer(sum, 2, weights.z, emissiveMap, sixthMap);
  addLayer(sum, 3, weights.w, seventhMap, eighthMap);
  return sum;
}
