// The metallic-roughness model with Khronos's extensions. From the top: clearcoat, sheen,
// and a specular layer that may have a thin film, over a diffuse or transmitting base.

// What a pixel has beyond its Surface. extension_maps.glsl fills it in.
struct Lobes {
  float f90;
  vec3 dielectric; // f0 of the part that is not metal
  float specular;  // and its f90
  vec3 coatNormal;
  float coat, coatRoughness;
  vec3 sheen;
  float sheenRoughness;
  vec3 film; // Fresnel's term with the film
  float iridescence;
  vec3 grain; // the direction in which reflections stretch
  float anisotropy;
  vec3 passed; // the share of the light from behind that the base lets through
  float blur;  // of that light, as a roughness
  vec4 mirrored; // what water finds to reflect in the picture, and its share
} lobes;

float largest(vec3 v) { return max(max(v.x, v.y), v.z); }

// A fit, with an RMS error of 0.05, of all that Conty and Kulla's sheen reflects towards the eye.
float sheenAlbedo(float nv) {
  float r = max(lobes.sheenRoughness, 0.13);
  return min((1.021 - 0.298 * r) * exp(-nv * (2.173 / r - 0.143 / (r * r) - 0.596)), 1.0);
}

float sheenExponent(float cosine, float a) {
  float t = (1.0 - a) * (1.0 - a);
  vec4 k = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), t);
  return k.x / (1.0 + k.y * pow(max(cosine, 1e-6), k.z)) + k.w * cosine + mix(-4.32054, -4.85967, t);
}

float sheenShadowing(float cosine, float a) {
  float near = sheenExponent(min(cosine, 1.0 - cosine), a);
  return exp(cosine < 0.5 ? near : 2.0 * sheenExponent(0.5, a) - near);
}

float sheenHighlight(float nl, float nv, float nh) {
  float a = lobes.sheenRoughness * lobes.sheenRoughness;
  float distribution = (1.0 + 0.5 / a) * pow(max(1.0 - nh * nh, 1e-6), 0.5 / a);
  return distribution / max((1.0 + sheenShadowing(nv, a) + sheenShadowing(nl, a)) * 4.0 * nv * nl, 1.0);
}

float stretchedHighlight(Surface s, vec3 toLight, vec3 h, float nl, float nv) {
  float across = s.roughness * s.roughness, along = mix(across, 1.0, lobes.anisotropy * lobes.anisotropy);
  mat3 frame = mat3(lobes.grain, cross(s.normal, lobes.grain), s.normal);
  vec3 alpha = vec3(along, across, 1.0), slope = h * frame / alpha;
  float d = dot(slope, slope);
  return 0.5 / (along * across * d * d * (nl * length(s.toEye * frame * alpha) + nv * length(toLight * frame * alpha)) + 1e-14);
}

// What the specular layer lets through to the base, given the weights of f0 and f90.
float belowSpecular(vec2 weights) {
  float kept = largest(lobes.dielectric) * weights.x + lobes.specular * weights.y;
  return 1.0 - (hasIridescence ? mix(kept, largest(lobes.film) * (weights.x + weights.y), lobes.iridescence) : kept);
}

vec3 fresnel(Surface s, vec2 weights) {
  vec3 plain = s.f0 * weights.x + lobes.f90 * weights.y;
  return hasIridescence ? mix(plain, lobes.film * (weights.x + weights.y), lobes.iridescence) : plain;
}

float coatFresnel(Surface s) { return lobes.coat * mix(0.04, 1.0, grazing(dot(lobes.coatNormal, s.toEye))); }

float belowCoat(Surface s) { return hasClearcoat ? 1.0 - coatFresnel(s) : 1.0; }

float belowSheen(float nv) { return hasSheen ? 1.0 - largest(lobes.sheen) * sheenAlbedo(nv) : 1.0; }

vec3 reflected(Surface s, vec3 toLight) {
  float nl = clamp(dot(s.normal, toLight), 0.0, 1.0), nv = clamp(dot(s.normal, s.toEye), 1e-4, 1.0);
  vec3 h = unit(toLight + s.toEye);
  float nh = clamp(dot(s.normal, h), 0.0, 1.0), edge = grazing(dot(s.toEye, h));
  vec2 weights = vec2(1.0 - edge, edge);
  float specular = hasAnisotropy ? stretchedHighlight(s, toLight, h, nl, nv) : highlight(nl, nv, nh, s.roughness * s.roughness);
  vec3 light = nl * (s.diffuse * belowSpecular(weights) + fresnel(s, weights) * specular);
  if (hasTransmission && !isWater) {
    // A light behind frosted glass glows in it. Behind clear glass it is as unseen as without.
    float behind = max(-dot(s.normal, toLight), 0.0);
    vec3 mirrored = unit(toLight + 2.0 * behind * s.normal + s.toEye);
    float glow = highlight(behind, nv, clamp(dot(s.normal, mirrored), 0.0, 1.0), max(lobes.blur * lobes.blur, 0.01));
    light += lobes.passed * (behind * glow * smoothstep(0.1, 0.3, lobes.blur));
  }
  if (hasSheen) light = light * belowSheen(nv) + lobes.sheen * (nl * sheenHighlight(nl, nv, nh));
  if (hasClearcoat) {
    vec3 cosines = clamp(lobes.coatNormal * mat3(toLight, s.toEye, h), vec3(0.0, 1e-4, 0.0), vec3(1.0));
    light = mix(light, vec3(cosines.x * highlight(cosines.x, cosines.y, cosines.z, lobes.coatRoughness * lobes.coatRoughness)), coatFresnel(s));
  }
  return light;
}

// A stretched lobe is several round ones in a row, each from a facet that is tilted along the grain.
vec3 stretchedRadiance(Surface s, Surroundings around) {
  const int facets = 6;
  float across = s.roughness * s.roughness, along = mix(across, 1.0, lobes.anisotropy * lobes.anisotropy);
  float spread = sqrt(max(along * along - across * across, 0.0));
  float roughness = min(sqrt(across + 0.15 * spread), 1.0);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < facets; i++) {
    float u = (2.0 * float(i) + 1.0) / float(facets) - 1.0;
    vec3 facet = unit(s.normal + lobes.grain * (spread * u * inversesqrt(1.0 - 0.6 * u * u)));
    vec3 direction = lobeDirection(facet, s.toEye, s.roughness);
    sum += vec4(radianceFrom(around, unit(direction), roughness), 1.0) * max(dot(direction, s.normal), 0.01);
  }
  return sum.rgb / sum.a;
}

vec3 reflectedFromAround(Surface s, Surroundings around) {
  float nv = clamp(dot(s.normal, s.toEye), 0.0, 1.0);
  vec3 direction = lobeDirection(s.normal, s.toEye, s.roughness);
  // What a wave would mirror of the water itself is the sky again.
  if (isWater) direction -= s.flatNormal * (2.0 * min(dot(direction, s.flatNormal), 0.0));
  vec3 specular = hasAnisotropy ? stretchedRadiance(s, around) : radianceFrom(around, direction, s.roughness);
  if (isWater) specular = mix(specular, lobes.mirrored.rgb, lobes.mirrored.a);
  vec2 scaleBias = max(splitSum(nv, s.roughness), 0.0);
  vec3 once = fresnel(s, scaleBias), again = multipleScattering(once, s.f0, scaleBias);
  vec3 light = once * specular + (again + s.diffuse * max(belowSpecular(scaleBias) - again, 0.0)) * around.irradiance;
  if (hasSheen) light = light * belowSheen(nv) + lobes.sheen * sheenAlbedo(nv) * around.irradiance;
  if (hasClearcoat) {
    vec2 coat = splitSum(clamp(dot(lobes.coatNormal, s.toEye), 0.0, 1.0), lobes.coatRoughness);
    vec3 mirrored = radianceFrom(around, lobeDirection(lobes.coatNormal, s.toEye, lobes.coatRoughness), lobes.coatRoughness);
    light = mix(light, mirrored, lobes.coat * (0.04 * coat.x + coat.y));
  }
  return light * s.occlusion;
}

// The share of the light from behind that reaches the eye.
vec3 transmitted(Surface s) {
  float nv = clamp(dot(s.normal, s.toEye), 0.0, 1.0);
  return lobes.passed * (max(belowSpecular(max(splitSum(nv, s.roughness), 0.0)), 0.0) * belowSheen(nv) * belowCoat(s));
}
