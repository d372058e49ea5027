#version 450
// One step down or up the chain of ever smaller copies that makes up bloom.
#include "features.glsl"

FEATURE(isLastStep, 0);

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Push {
  vec2 spread;
  float weight;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec3 tap(float x, float y) { return textureLod(source, uv + vec2(x, y) * spread, 0.0).rgb; }

void main() {
  if (isLastStep) {
    vec3 glow = tap(0.0, 0.0) * weight;
    result = vec4(glow / (1.0 + max(max(glow.r, glow.g), glow.b)), 0.0);
  } else {
    result = vec4((tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * (0.25 * weight), 0.0);
  }
}
