layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outGlow; // the HDR light that feeds bloom

void emit(vec3 shown, vec3 glow, float alpha) {
  outColor = vec4(shown * alpha, alpha);
  if (hasGlow) outGlow = vec4(glow * alpha, alpha);
}
