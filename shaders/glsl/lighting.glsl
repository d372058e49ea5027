// glTF's metallic-roughness model.
#include "environment.glsl"
#include "indirect.glsl"
#include "shadows.glsl"

layout(set = 2, binding = 1) uniform samplerBuffer lamps;
// For each cluster a word of first << 10 | count, and after those the lists.
layout(set = 2, binding = 2) uniform usamplerBuffer clusters;
layout(set = 2, binding = 6) uniform sampler2D ambientOcclusion;

const ivec3 clusterCount = ivec3(32, 18, 16);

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

// The light reflected to the eye from a unit light. Lights are given as what a
// white surface shows, which cancels the pi of Lambert's and GGX's terms.
vec3 reflected(Surface s, vec3 toLight) {
  float nl = max(dot(s.normal, toLight), 0.0);
  float nv = max(dot(s.normal, s.toEye), 1e-4);
  vec3 h = toLight + s.toEye;
  float halfLength = inversesqrt(max(dot(h, h), 1e-8));
  float nh = clamp(dot(s.normal, h) * halfLength, 0.0, 1.0);
  float grazing = 1.0 - clamp(dot(s.toEye, h) * halfLength, 0.0, 1.0);
  float a = s.roughness * s.roughness;
  float d = nh * nh * (a * a - 1.0) + 1.0;
  // GGX times Hammon's fit of the height-correlated Smith visibility.
  float specular = 0.5 * a * a / (d * d * mix(2.0 * nl * nv, nl + nv, a) + 1e-14);
  float g2 = grazing * grazing;
  return nl * mix(s.diffuse * 0.96 + s.f0 * specular, vec3(specular), g2 * g2 * grazing);
}

vec3 environmentLight(Surface s) {
  float nv = clamp(dot(s.normal, s.toEye), 0.0, 1.0);
  float a = s.roughness * s.roughness;
  // A rough lobe leans from the mirror direction towards the normal.
  vec3 r = mix(2.0 * nv * s.normal - s.toEye, s.normal, a * a);
  Surroundings around = surroundingsAt(s.position, s.flatNormal, s.normal, s.toEye);
  if (showsIndirect) return around.irradiance * s.occlusion;
  vec3 diffuse = around.irradiance;
  vec3 specular = radianceFrom(around, r, s.roughness);
  // Karis's fit of the split sum's scale and bias.
  vec4 fit = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  vec2 scaleBias = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * nv)) * fit.x + fit.y) + fit.zw;
  vec3 once = s.f0 * scaleBias.x + scaleBias.y;
  // Light that bounces more than once among the microfacets comes back too, and
  // the base gets only what the coat let through: white loses and gains nothing.
  float lost = 1.0 - scaleBias.x - scaleBias.y;
  vec3 again = once * s.f0 * (lost / (1.0 - lost));
  return (once * specular + (again + s.diffuse * (1.0 - once - again)) * diffuse) * s.occlusion;
}

vec3 lampLight(Surface s, float depth) {
  vec3 slices = RELAYED(slices).xyz;
  vec2 atlas = vec2(lighting.tileTexel, lighting.tilesAcross);
  float slice = log2(max(depth * slices.x + slices.y, 1.0)) * slices.z;
  ivec3 cell = min(ivec3(vec3(gl_FragCoord.xy * RELAYED(pixel).xy * vec2(clusterCount.xy), slice)), clusterCount - 1);
  uint header = texelFetch(clusters, (cell.z * clusterCount.y + cell.y) * clusterCount.x + cell.x).x;
  vec3 sum = vec3(0.0);
  for (int i = int(header >> 10), end = i + int(header & 1023u); i < end; i++) {
    int at = 4 * int(texelFetch(clusters, i).x);
    vec4 place = texelFetch(lamps, at);     // position, 1 / range^2
    vec4 light = texelFetch(lamps, at + 1); // light at one metre, offset of the cone
    vec4 cone = texelFetch(lamps, at + 2);  // axis (zero for a point light), scale of the cone
    vec3 toLamp = place.xyz - s.position;
    float squared = max(dot(toLamp, toLamp), 1e-8);
    vec3 toLight = toLamp * inversesqrt(squared);
    float reach = squared * place.w;
    float window = max(1.0 - reach * reach, 0.0);
    float inCone = clamp(light.w - dot(toLight, cone.xyz) * cone.w, 0.0, 1.0);
    // The inverse square of a lamp that has a size, closed off at its range.
    float strength = window * window * inCone * inCone / (squared + 0.25);
    if (hasLocalShadows) {
      vec4 shadow = texelFetch(lamps, at + 3); // lens, first tile or -1
      if (shadow.w >= 0.0 && strength > 0.0) {
        strength *= lampShadow(-toLamp, s.flatNormal, dot(s.flatNormal, toLight), cone.xyz, shadow.w, shadow.xyz, atlas);
      }
    }
    sum += light.rgb * strength * reflected(s, toLight);
  }
  return sum;
}

vec3 shade(Surface s) {
  float depth = isOrthographic ? dot(s.position, view.forward.xyz) : 1.0 / gl_FragCoord.w;
  vec3 direct = RELAYED(sunLight).rgb * reflected(s, RELAYED(sunToward).xyz);
  if (hasSunShadow) direct *= sunShadow(s.position, s.flatNormal, depth);
  if (hasMoreSuns) {
    for (int i = 0; i < lighting.moreSunCount; i++) direct += lighting.moreSuns[i].light.rgb * reflected(s, lighting.moreSuns[i].toward.xyz);
  }
  if (hasLocalLights) direct += lampLight(s, depth);
  if (hasOcclusion) {
    float open = textureLod(ambientOcclusion, gl_FragCoord.xy * RELAYED(pixel).xy, 0.0).r;
    s.occlusion *= open;
    // Not physical, but without it corners in direct light would show none.
    direct *= 0.7 + 0.3 * open;
  }
  return showsIndirect ? environmentLight(s) : direct + environmentLight(s);
}
