#version 450
#include "scene.glsl"
#include "environment.glsl"
#include "hdr.glsl"

layout(set = 2, binding = 5) uniform samplerCube reflections;
layout(set = 2, binding = 7) uniform sampler2D panorama;

layout(location = 0) in vec3 ray;
layout(location = 1) flat in vec3 sunToward;
layout(location = 2) flat in vec3 sunLight;
layout(location = 3) flat in vec4 fog;
layout(location = 4) flat in vec3 sky[3];

const float pi = 3.14159265;

void main() {
  vec3 d = normalize(ray);
  vec3 light;
  if (hasEnvironmentMap) {
    vec3 m = turnToMap(d);
    if (lighting.mapBlur > 0.0) {
      light = textureLod(reflections, m, lighting.mapBlur * lighting.mapLevels).rgb;
    } else {
      light = textureLod(panorama, vec2(atan(m.x, -m.z) / (2.0 * pi) + 0.5, acos(clamp(m.y, -1.0, 1.0)) / pi), 0.0).rgb;
    }
    light *= lighting.mapShown;
  } else {
    float away = 1.0 - dot(d, sunToward);
    float sun = 0.0012 / (away + 0.004) + 6.0 * clamp(3.0 - away * 2e4, 0.0, 1.0);
    light = skyGradient(sky[0], sky[1], sky[2], d.y, 0.0) + sunLight * (sun * clamp(d.y * 50.0 + 1.0, 0.0, 1.0));
  }
  // The procedural sky has the colours that were picked for it.
  outColor = vec4(storable(light), hasEnvironmentMap ? 0.0 : 1.0);
  if (hasFog) {
    // Seen through a layer of fog about 30 m deep.
    float clear = exp(-fog.w * 30.0 / max(abs(d.y), 1e-3) * (d.y < 0.0 ? 0.3 : 1.0));
    outColor = mix(vec4(fog.rgb, 1.0), outColor, clear);
  }
}
