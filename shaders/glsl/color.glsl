vec3 decodeSRGB(vec3 c) {
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

// Khronos's PBR Neutral curve: colours stay as authored until they near white,
// and then lose saturation as they are compressed.
vec3 toneMap(vec3 c) {
  const float knee = 0.76;
  const float headroom = 1.0 - knee;
  // Takes away the 4% that a dielectric reflects on top of its base colour.
  float least = min(min(c.r, c.g), min(c.b, 0.08));
  c -= least - 6.25 * least * least;
  float peak = max(max(c.r, c.g), max(c.b, knee));
  float compressed = 1.0 - headroom * headroom / (peak + headroom - knee);
  float kept = 1.0 / (0.15 * (peak - compressed) + 1.0);
  return mix(vec3(compressed), c * (compressed / peak), kept);
}
