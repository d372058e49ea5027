#version 450
#include "scene.glsl"
#include "color.glsl"
#include "environment.glsl"
#include "outputs.glsl"

layout(set = 2, binding = 7) uniform sampler2D panorama;

layout(location = 0) in vec2 uv;

const float pi = 3.14159265;

void main() {
  vec2 clip = uv * 2.0 - 1.0;
  vec3 d = normalize(view.forward.xyz + view.right.xyz * clip.x - view.up.xyz * clip.y);
  vec3 shown, light;
  if (hasEnvironmentMap) {
    vec3 m = turnToMap(d);
    if (lighting.skyBlur > 0.0) {
      light = textureLod(reflections, m, lighting.skyBlur * lighting.mapLevels).rgb;
    } else {
      light = textureLod(panorama, vec2(atan(m.x, -m.z) / (2.0 * pi) + 0.5, acos(clamp(m.y, -1.0, 1.0)) / pi), 0.0).rgb;
    }
    light *= lighting.skyShown;
    shown = toneMap(light);
  } else {
    float away = 1.0 - dot(d, lighting.suns[0].toward.xyz);
    float sun = 0.0012 / (away + 0.004) + 6.0 * clamp(3.0 - away * 2e4, 0.0, 1.0);
    light = skyGradient(d.y, 0.0) * lighting.skyShown + lighting.suns[0].light.rgb * (sun * clamp(d.y * 50.0 + 1.0, 0.0, 1.0));
    // Not tone-mapped, so that the sky has the colours that were picked for it.
    shown = light;
  }
  if (hasFog) {
    // Seen through a layer of fog about 30 m deep.
    float clear = exp(-lighting.fog.w * 30.0 / max(abs(d.y), 1e-3) * (d.y < 0.0 ? 0.3 : 1.0));
    shown = mix(lighting.fog.rgb, shown, clear);
    light *= clear;
  }
  emit(shown, excess(light), 1.0);
}
