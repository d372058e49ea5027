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

layout(push_constant) uniform Part {
  mat3x4 node;       // rows; places a part that is not posed
  vec4 oneColor;
  int poseTexels;    // from one instance's pose to the next
  int matrixTexel;   // of the part's node or first joint, in its instance's pose
  int weightTexel;   // of its first morph weight
  int morphTargets;
  int vertexCount;
  uint shownJoint;
} part;

vec2 mapUV(int map, vec4 uvs) {
  UVTransform t = material.transforms[map];
  vec3 uv = vec3(t.u.w > 0.5 ? uvs.zw : uvs.xy, 1.0);
  return vec2(dot(t.u.xyz, uv), dot(t.v.xyz, uv));
}
