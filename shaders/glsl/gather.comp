#version 450
// Writes the record that the vertex shader reads for each part of each instance
// that is drawn. A draw's last word is its level of detail.
#include "instances.glsl"

layout(set = 0, binding = 5) uniform usamplerBuffer jobs;

void main() {
  int record = gather.first + int(gl_GlobalInvocationID.x);
  if (record >= gather.end) return;
  Placed p = place(record);
  if (showsLevels) p.paint.xy = levelTint(p.draw.w);
  p.paint.w = p.links.y < 0 ? 0u : texelFetch(jobs, 2 * (int(p.run.w) + p.links.y) + 1).x;
  int at = 4 * (record - gather.firstBound);
  for (int i = 0; i < 3; i++) records[at + i] = floatBitsToUint(p.rows[i]);
  records[at + 3] = p.paint;
}
