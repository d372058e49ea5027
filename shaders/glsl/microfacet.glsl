// What every layer of a surface is made of. Lights are given as what a white
// surface shows, which cancels the pi of Lambert's and GGX's terms.

struct Surface {
  vec3 position;
  vec3 normal;
  vec3 flatNormal; // before the normal map
  vec3 toEye;
  vec3 diffuse;
  vec3 f0;
  float roughness;
  float occlusion;
};

// GGX times Hammon's fit of the height-correlated Smith visibility.
float highlight(float nl, float nv, float nh, float a) {
  float d = nh * nh * (a * a - 1.0) + 1.0;
  return 0.5 * a * a / (d * d * mix(2.0 * nl * nv, nl + nv, a) + 1e-14);
}

// The share of the way from f0 to f90 in Schlick's Fresnel term.
float grazing(float cosine) {
  float g = 1.0 - clamp(cosine, 0.0, 1.0), g2 = g * g;
  return g2 * g2 * g;
}

// Karis's fit of the split sum: all around, a layer reflects f0 * x + f90 * y.
vec2 splitSum(float nv, float roughness) {
  vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  return vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * nv)) * fit.x + fit.y) + fit.zw;
}

// A rough lobe leans from the mirror direction towards the normal.
vec3 lobeDirection(vec3 normal, vec3 toEye, float roughness) {
  float a = roughness * roughness;
  return mix(2.0 * clamp(dot(normal, toEye), 0.0, 1.0) * normal - toEye, normal, a * a);
}

// Light that bounces more than once among the microfacets comes back too.
vec3 multipleScattering(vec3 once, vec3 f0, vec2 scaleBias) {
  float lost = 1.0 - scaleBias.x - scaleBias.y;
  return once * f0 * (lost / (1.0 - lost));
}
