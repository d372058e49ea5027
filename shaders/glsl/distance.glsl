// Turns the scene's depth into metres along the view, for glass and water to read while they write it.
#include "samples.glsl"

layout(push_constant) uniform Push {
  vec4 unproject; // as in depth.glsl
};

layout(location = 0) out vec4 result;

void main() {
  // The farthest sample: where a thing in front covers the others, it is not the bed of the water.
  float depth = 1.0;
  for (int s = 0; s < SAMPLES; s++) depth = min(depth, texelFetch(source, ivec2(gl_FragCoord.xy), s).r);
  result = vec4(depth > 0.0 ? (unproject.x * depth + unproject.y) / (unproject.z * depth + unproject.w) : 1e30);
}
