// The scene's target holds linear light. Its alpha is the share of that which is
// to be shown as it is, without tone mapping: one for an unlit colour, the fog,
// the procedural sky and overlays. Below zero it asks for more bloom instead.
layout(location = 0) out vec4 outColor;

// A half float holds no more, and a NaN would spread through the bloom.
vec3 storable(vec3 light) { return mix(vec3(0.0), min(light, 6e4), greaterThan(light, vec3(0.0))); }

void emitOverlay(vec3 color, float alpha) { outColor = vec4(color * alpha, alpha); }
