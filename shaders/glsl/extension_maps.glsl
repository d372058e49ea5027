// Reads a material's extensions for one pixel.
layout(set = 3, binding = 0) uniform Extensions {
  vec3 specularColor;
  float specular;
  vec3 sheenColor;
  float sheenRoughness;
  vec3 absorption; // for each metre
  float ior;
  vec3 waterColor;
  float waterClarity;
  float transmission, thickness;
  float clearcoat, clearcoatRoughness, clearcoatNormalScale;
  float iridescence, filmIOR, filmMin, filmMax;
  float anisotropy, anisotropyRotation;
  float foam, ripples, rippleSize, rippleSpeed;
  UVTransform transforms[12]; // in the order of the maps
} extensions;

layout(set = 3, binding = 1) uniform sampler2D specularMap;
layout(set = 3, binding = 2) uniform sampler2D specularColorMap;
layout(set = 3, binding = 3) uniform sampler2D clearcoatMap;
layout(set = 3, binding = 4) uniform sampler2D clearcoatRoughnessMap;
layout(set = 3, binding = 5) uniform sampler2D clearcoatNormalMap;
layout(set = 3, binding = 6) uniform sampler2D sheenColorMap;
layout(set = 3, binding = 7) uniform sampler2D sheenRoughnessMap;
layout(set = 3, binding = 8) uniform sampler2D transmissionMap;
layout(set = 3, binding = 9) uniform sampler2D thicknessMap;
layout(set = 3, binding = 10) uniform sampler2D iridescenceMap;
layout(set = 3, binding = 11) uniform sampler2D filmThicknessMap;
layout(set = 3, binding = 12) uniform sampler2D anisotropyMap;

#include "film.glsl"
#include "backdrop.glsl"
#include "water.glsl"

// A map that is not there is white.
#define MAP(map, index) (HAS_EXTENSION_MAP(index) ? texture(map, transformUV(extensions.transforms[index], surfaceUVs)) : vec4(1.0))

void describeGrain(Surface s, float side) {
  vec3 texel = HAS_EXTENSION_MAP(11) ? MAP(anisotropyMap, 11).rgb * vec3(2, 2, 1) - vec3(1, 1, 0) : vec3(1, 0, 1);
  vec2 turn = vec2(cos(extensions.anisotropyRotation), sin(extensions.anisotropyRotation));
  vec3 grain = mappedNormal(vec3(mat2(turn.x, turn.y, -turn.y, turn.x) * texel.xy + vec2(1e-6, 0.0), 0.0), s.flatNormal, side);
  lobes.grain = unit(grain - s.normal * dot(grain, s.normal));
  lobes.anisotropy = extensions.anisotropy * texel.z;
}

// Returns the light from behind the glass.
vec4 describeGlass(inout Surface s) {
  float transmission = extensions.transmission * MAP(transmissionMap, 7).r;
  lobes.passed = s.diffuse * transmission;
  s.diffuse *= 1.0 - transmission;
  // A facet turns light by 1 - 1 / ior of its slope, so glass with the index of air blurs nothing.
  lobes.blur = min(lobes.blur * sqrt(3.0 - 3.0 / extensions.ior), 1.0);
  vec2 place = gl_FragCoord.xy * view.pixel.xy;
  if (hasVolume) {
    float metres = extensions.thickness * MAP(thicknessMap, 8).g * abs(tangent.w);
    place = bentTo(s.position + refract(-s.toEye, s.normal, 1.0 / extensions.ior) * metres, dot(s.position, view.forward.xyz));
    lobes.passed *= exp(-extensions.absorption * metres);
  }
  return blurredBackdrop(place, lobes.blur);
}

// Fills in lobes, and changes the surface to match. It returns the light from behind, if any passes.
vec4 describeLobes(inout Surface s, vec3 color, vec2 metalRough, float side) {
  lobes.dielectric = vec3(0.04);
  lobes.f90 = lobes.specular = 1.0;
  lobes.blur = clamp(metalRough.y, 0.0, 1.0);
  if (hasSpecular) {
    lobes.specular = extensions.specular * MAP(specularMap, 0).a;
    lobes.dielectric = min(reflectance(vec3(extensions.ior), 1.0) * extensions.specularColor * MAP(specularColorMap, 1).rgb, 1.0) * lobes.specular;
    lobes.f90 = mix(lobes.specular, 1.0, metalRough.x);
    s.f0 = mix(lobes.dielectric, color, metalRough.x);
  }
  if (hasClearcoat) {
    lobes.coat = extensions.clearcoat * MAP(clearcoatMap, 2).r;
    lobes.coatRoughness = max(extensions.clearcoatRoughness * MAP(clearcoatRoughnessMap, 3).g, 0.06);
    vec3 bump = bumpOf(MAP(clearcoatNormalMap, 4).xy) * vec3(vec2(extensions.clearcoatNormalScale), 1.0);
    lobes.coatNormal = hasCoatNormalMap ? mappedNormal(bump, s.flatNormal, side) : s.flatNormal;
  }
  if (hasSheen) {
    lobes.sheen = extensions.sheenColor * MAP(sheenColorMap, 5).rgb;
    lobes.sheenRoughness = max(extensions.sheenRoughness * MAP(sheenRoughnessMap, 6).a, 0.07);
  }
  vec4 behind = isWater ? describeWater(s, color) : hasTransmission ? describeGlass(s) : vec4(0.0);
  if (hasIridescence) {
    float nanometres = mix(extensions.filmMin, extensions.filmMax, MAP(filmThicknessMap, 10).g);
    lobes.iridescence = sign(nanometres) * extensions.iridescence * MAP(iridescenceMap, 9).r;
    lobes.film = filmFresnel(clamp(dot(s.normal, s.toEye), 0.0, 1.0), extensions.filmIOR, nanometres, s.f0);
  }
  if (hasAnisotropy) describeGrain(s, side);
  return behind;
}

// Adds the light from behind to the surface's own. See hdr.glsl for the alpha.
vec4 withTransmitted(vec4 own, Surface s, vec4 behind) {
  if (hasFog) {
    // The fog between the eye and the surface is in the backdrop already, and is about to be added again.
    float clear = max(exp(-length(s.position) * view.fog.w), 0.01);
    behind = (behind - vec4(view.fog.rgb, 1.0) * (1.0 - clear)) / clear;
  }
  vec3 passed = storable(behind.rgb * transmitted(s)), sum = storable(own.rgb + passed);
  return vec4(sum, mix(own.a, clamp(behind.a, -0.5, 1.0), min(dot(passed, vec3(1.0)) / max(dot(sum, vec3(1.0)), 1e-6), 1.0)));
}
