// Belcour and Barla's thin film, as KHR_materials_iridescence has it. The waves that leave
// the film after each number of reflections are summed in the Fourier space of the eye's sensitivity.

const float tau = 6.2831853;

// The colour of one order of interference. Each of X, Y and Z is fitted by Gaussians over
// frequency; the fourth is X's second.
vec3 interference(float nanometres, vec3 shift) {
  const vec4 height = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);
  const vec4 middle = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
  const vec4 variance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
  const mat3 toRGB = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
  float phase = tau * 1e-9 * nanometres;
  vec4 terms = height * sqrt(tau * variance) / 1.0685e-7 * cos(middle * phase + shift.xyzx) * exp(-variance * (phase * phase));
  return toRGB * vec3(terms.x + terms.w, terms.yz);
}

vec3 reflectance(vec3 inner, float outer) {
  vec3 amplitude = (inner - outer) / (inner + outer);
  return amplitude * amplitude;
}

// Fresnel's term of a film over a base that alone has f0.
vec3 filmFresnel(float cosine, float ior, float nanometres, vec3 f0) {
  ior = mix(1.0, ior, smoothstep(0.0, 0.03, nanometres));
  float inside = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
  vec3 root = sqrt(clamp(f0, 0.0, 0.9999)), baseIOR = (1.0 + root) / (1.0 - root);
  float top = mix(reflectance(vec3(ior), 1.0).x, 1.0, grazing(cosine)), through = 1.0 - top;
  vec3 bottom = mix(reflectance(baseIOR, ior), vec3(1.0), grazing(inside));
  // A reflection from a less dense medium is half a wave apart from that at the top.
  vec3 shift = 0.5 * tau * (1.0 + vec3(lessThan(baseIOR, vec3(ior))));
  vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999), fromBelow = through * through * bottom / (1.0 - roundTrip);
  vec3 sum = top + fromBelow, weight = fromBelow - through;
  for (float order = 1.0; order <= 2.0; order++) {
    weight *= sqrt(roundTrip);
    sum += 2.0 * weight * interference(order * 2.0 * ior * nanometres * inside, order * shift);
  }
  return clamp(sum, 0.0, 1.0);
}
