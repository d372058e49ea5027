// The light that comes from all around, not straight from a sun or a lamp.
#include "probes.glsl"

layout(set = 2, binding = 5) uniform samplerCube reflections;

// What a point of a surface has around it. Find it once, and use it for every lobe.
struct Surroundings {
  vec3 irradiance; // what a white surface with the given normal shows
  float open;      // how much of a reflection is of the sky, where no capture says
  int capture;
  vec3 place;
};

vec3 skyIrradiance(vec3 n) {
  vec3 sum = RELAYED(irradiance0).rgb + (RELAYED(irradianceY).rgb + RELAYED(irradianceYY).rgb * n.y) * n.y;
  // The procedural sky is the same all around, so its other terms are zero.
  if (hasEnvironmentMap) {
    n = turnToMap(n);
    sum += lighting.irradiance[0].rgb * n.x + lighting.irradiance[1].rgb * n.z + lighting.irradiance[2].rgb * (n.x * n.y) +
           lighting.irradiance[3].rgb * (n.y * n.z) + lighting.irradiance[4].rgb * (n.x * n.z) +
           lighting.irradiance[5].rgb * (n.x * n.x - n.z * n.z);
  }
  return max(sum, 0.0);
}

Surroundings surroundingsAt(vec3 position, vec3 flatNormal, vec3 normal, vec3 toEye) {
  Surroundings around = Surroundings(skyIrradiance(normal), 1.0, -1, vec3(0.0));
  if (hasProbes) {
    ProbeLight light = probeLight(position, flatNormal, normal, toEye);
    if (light.found) around = Surroundings(light.irradiance, light.sky, light.capture, light.place);
  }
  return around;
}

// The light that arrives against a direction, blurred for a roughness.
vec3 radianceFrom(Surroundings around, vec3 direction, float roughness) {
  float a = roughness * roughness;
  vec3 sky = hasEnvironmentMap ? textureLod(reflections, turnToMap(direction), roughness * lighting.mapLevels).rgb * lighting.mapLight
                               : mix(skyGradient(RELAYED(zenith).rgb, RELAYED(horizon).rgb, RELAYED(ground).rgb, direction.y, a), around.irradiance, a);
  if (!hasProbes) return sky;
  vec3 light = mix(around.irradiance, sky, around.open);
  // The probes are nearer than a capture, and know enough for a rough surface.
  float sharp = clamp((0.7 - roughness) * 5.0, 0.0, 1.0);
  if (hasCaptures && around.capture >= 0 && sharp > 0.0) {
    vec4 captured = capturedLight(around.capture, around.place, direction, roughness);
    light = mix(light, captured.rgb + captured.a * sky, sharp);
  }
  return light;
}
