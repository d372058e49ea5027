struct UVTransform {
  vec4 u; // factors of u and v, an offset, and 1 to use the second UV set
  vec4 v;
};

layout(set = 1, binding = 0) uniform Material {
  vec4 color;
  vec3 emissive;
  float cutoff;
  float metallic;
  float roughness;
  float normalScale;
  float occlusionStrength;
  UVTransform transforms[5]; // in the order of the maps
} material;

layout(push_constant) uniform Pass {
  vec4 oneColor;
  int rig; // where vertex zero would be among the rigs
  uint shownJoint;
} pass;

vec2 mapUV(int map, vec4 uvs) {
  UVTransform t = material.transforms[map];
  vec3 uv = vec3(t.u.w > 0.5 ? uvs.zw : uvs.xy, 1.0);
  return vec2(dot(t.u.xyz, uv), dot(t.v.xyz, uv));
}
