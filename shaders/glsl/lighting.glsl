// Sums the light that a surface reflects, by the model of one of two files.
#include "environment.glsl"
#include "indirect.glsl"
#include "shadows.glsl"
#include "microfacet.glsl"
#ifdef EXTENDED
#include "extended.glsl"
#else
#include "standard.glsl"
#endif

layout(set = 2, binding = 1) uniform samplerBuffer lamps;
// For each cluster a word of first << 10 | count, and after those the lists.
layout(set = 2, binding = 2) uniform usamplerBuffer clusters;
layout(set = 2, binding = 6) uniform sampler2D ambientOcclusion;

const ivec3 clusterCount = ivec3(32, 18, 16);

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
  Surroundings around = surroundingsAt(s.position, s.flatNormal, s.normal, s.toEye);
  return showsIndirect ? around.irradiance * s.occlusion : direct + reflectedFromAround(s, around);
}
