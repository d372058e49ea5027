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
  vec2 scroll;
} material;

layout(push_constant) uniform Pass {
  vec4 oneColor; // or, with showsChannel, a 1 for one of base colour, roughness, metallic and UVs
  int rig; // where vertex zero would be among the rigs
  uint shownJoint;
} pass;

vec2 transformUV(UVTransform t, vec4 uvs) {
  vec3 uv = vec3(t.u.w > 0.5 ? uvs.zw : uvs.xy, 1.0);
  // Two repeats are one of a mirrored image.
  return vec2(dot(t.u.xyz, uv), dot(t.v.xyz, uv)) - (scrolls ? mod(material.scroll * view.clock.x, 2.0) : vec2(0.0));
}

vec2 mapUV(int map, vec4 uvs) { return transformUV(material.transforms[map], uvs); }
