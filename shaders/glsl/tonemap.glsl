// Turns the scene's light into the colours that are shown. Each sample is mapped
// before they are averaged, so edges stay smooth beside bright light.
#include "features.glsl"
#include "color.glsl"
#include "samples.glsl"

FEATURE(hasBloom, 0);

layout(set = 0, binding = 1) uniform sampler2D bloom;

layout(push_constant) uniform Push {
  float bloomWeight;
  float share; // of this picture, where it is averaged with earlier ones
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
  vec3 shown = vec3(0.0);
  for (int s = 0; s < SAMPLES; s++) {
    vec4 light = texelFetch(source, ivec2(gl_FragCoord.xy), s);
    shown += mix(toneMap(light.rgb), min(light.rgb, 1.0), clamp(light.a, 0.0, 1.0));
  }
  shown /= float(SAMPLES);
  if (hasBloom) {
    vec3 glow = textureLod(bloom, uv, 0.0).rgb * bloomWeight;
    shown += (1.0 - shown) * glow / (1.0 + max(max(glow.r, glow.g), glow.b));
  }
  result = vec4(shown, 1.0) * share;
}
