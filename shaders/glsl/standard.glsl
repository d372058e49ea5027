// glTF's metallic-roughness model.

// The light reflected to the eye from a unit light.
vec3 reflected(Surface s, vec3 toLight) {
  float nl = max(dot(s.normal, toLight), 0.0);
  float nv = max(dot(s.normal, s.toEye), 1e-4);
  vec3 h = toLight + s.toEye;
  float halfLength = inversesqrt(max(dot(h, h), 1e-8));
  float specular = highlight(nl, nv, clamp(dot(s.normal, h) * halfLength, 0.0, 1.0), s.roughness * s.roughness);
  return nl * mix(s.diffuse * 0.96 + s.f0 * specular, vec3(specular), grazing(dot(s.toEye, h) * halfLength));
}

// The base gets only what the coat let through: white loses and gains nothing.
vec3 reflectedFromAround(Surface s, Surroundings around) {
  vec3 specular = radianceFrom(around, lobeDirection(s.normal, s.toEye, s.roughness), s.roughness);
  vec2 scaleBias = splitSum(clamp(dot(s.normal, s.toEye), 0.0, 1.0), s.roughness);
  vec3 once = s.f0 * scaleBias.x + scaleBias.y, again = multipleScattering(once, s.f0, scaleBias);
  return (once * specular + (again + s.diffuse * (1.0 - once - again)) * around.irradiance) * s.occlusion;
}
