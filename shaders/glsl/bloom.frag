#version 450
// One step down or up the chain of ever smaller copies that makes up bloom.
#include "features.glsl"

FEATURE(isFirstStep, 0);

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Push {
  vec2 spread;
  float weight;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// The part of the scene's light that the display cannot show, with a soft knee.
// See hdr.glsl for the alpha.
vec3 excess(vec4 texel) {
  vec3 light = texel.rgb * (1.0 - min(texel.a, 0.0));
  float peak = max(max(light.r, light.g), max(light.b, 1e-4));
  float over = max(peak - mix(0.9, 1.0, max(texel.a, 0.0)), 0.0);
  return light * (min(over * over / (over + 0.5), 12.0) / peak);
}

vec3 tap(float x, float y) {
  vec4 texel = textureLod(source, uv + vec2(x, y) * spread, 0.0);
  return isFirstStep ? excess(texel) : texel.rgb;
}

void main() { result = vec4((tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * (0.25 * weight), 0.0); }
