#version 450
// Turns each thing of a pixel or two into one quad that covers as much, culls
// those that touch no sample, and counts the rest into their draw commands. A
// draw's last word is its command, then eight bits of how much wider to make it.
#include "instances.glsl"

struct Command {
  uint indices, instances, firstIndex, baseVertex, firstInstance;
};

layout(set = 0, binding = 5) buffer Commands { Command commands[]; };

float area(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

bool holds(vec2 low, vec2 high, vec2 offset) { return all(lessThanEqual(ceil(low - offset), high - offset)); }

// The places of one and of four samples are those that Vulkan calls standard.
// No branch goes by a uniform alone, or Mesa 22.3 compiles the shader anew in every frame.
bool touchesSample(vec2 low, vec2 high) {
  if (any(lessThan(high, vec2(0.0))) || any(greaterThan(low, gather.target.xy))) return false;
  bool four = any(bvec4(holds(low, high, vec2(0.375, 0.125)), holds(low, high, vec2(0.875, 0.375)),
                        holds(low, high, vec2(0.125, 0.625)), holds(low, high, vec2(0.625, 0.875))));
  return mix(mix(true, four, gather.target.z == 4.0), holds(low, high, vec2(0.5)), gather.target.z == 1.0);
}

void main() {
  int record = gather.first + int(gl_GlobalInvocationID.x);
  if (record >= gather.end) return;
  Placed p = place(record);
  int part = int(p.draw.z);
  vec4 extent = floatsAt(part + 5); // half the box, and the root of its fill
  vec3 centre = vec4(floatsAt(p.links.z < 0 ? part + 4 : int(p.run.z)).xyz, 1.0) * p.rows;
  vec4 clip = gather.toClip * vec4(centre, 1.0);
  if (!(clip.w > 0.0)) return;

  // The box's half edges in the world and in pixels.
  mat3 axes = transpose(mat3(p.rows)), edges;
  mat3x2 seen;
  vec2 middle = clip.xy / clip.w;
  for (int i = 0; i < 3; i++) {
    edges[i] = axes[i] * extent[i];
    vec4 along = gather.toClip * vec4(edges[i], 0.0);
    seen[i] = (along.xy - middle * along.w) * gather.target.xy * (0.5 / clip.w);
  }
  vec3 faces = abs(vec3(area(seen[1], seen[2]), area(seen[2], seen[0]), area(seen[0], seen[1])));
  float outline = faces.x + faces.y + faces.z;
  if (!(outline > 0.0)) return;

  // The quad cuts the box along the diagonal of its least face, and is widened to
  // make up for that face.
  bool x = faces.x <= min(faces.y, faces.z), y = !x && faces.y <= faces.z;
  mat3 turned = x ? edges : y ? mat3(edges[1], edges[2], edges[0]) : mat3(edges[2], edges[0], edges[1]);
  seen = x ? seen : y ? mat3x2(seen[1], seen[2], seen[0]) : mat3x2(seen[2], seen[0], seen[1]);
  float size = extent.w * exp2(float(p.draw.w & 255u) / 16.0);
  float widened = size * outline / (outline - min(min(faces.x, faces.y), faces.z));
  vec3 diagonal = vec3(0.0, size, area(seen[0], seen[1]) * area(seen[0], seen[2]) < 0.0 ? -size : size);
  vec2 pixel = (middle + 1.0) * 0.5 * gather.target.xy, reach = abs(seen[0]) * widened + abs(seen * diagonal) + 0.01;
  if (!touchesSample(pixel - reach, pixel + reach)) return;

  // Each speck shows one face and one point of its surface, by a lot that stays
  // with it, so that a crowd of them averages to the right light and colour.
  uint lot = (texelFetch(scene, p.instance).w * 0x9e3779b9u ^ texelFetch(scene, p.instance + 2).w) * 0x85ebca6bu + uint(p.links.w);
  lot = ((lot ^ lot >> 15) + texelFetch(scene, p.instance + 1).w) * 0xc2b2ae35u;
  lot = (lot ^ lot >> 13) * 0x9e3779b9u;
  float pick = float(lot >> 16) / 65536.0 * outline;
  vec3 normal = pick < faces.x ? cross(axes[1], axes[2]) : pick < faces.x + faces.y ? cross(axes[2], axes[0]) : cross(axes[0], axes[1]);
  normal /= max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-36));
  if (dot(normal, gather.viewer.xyz - centre * gather.viewer.w) < 0.0) normal = -normal;
  uvec4 points = texelFetch(scene, part + 6 + int(lot >> 14 & 1u));
  uvec2 point = (lot >> 15 & 1u) == 0u ? points.xy : points.zw; // its UV and colour
  vec4 tint = vec4(unpackUnorm2x16(p.paint.x), unpackUnorm2x16(p.paint.y)) * unpackUnorm4x8(point.y);

  uint command = p.draw.w >> 8;
  int at = 4 * (int(commands[command].baseVertex / 4u + atomicAdd(commands[command].indices, 6u) / 6u) - gather.firstBound);
  records[at] = uvec4(floatBitsToUint(turned[0] * widened), point.x);
  records[at + 1] = uvec4(floatBitsToUint(turned * diagonal), packSnorm4x8(vec4(normal, 0.0)));
  records[at + 2] = uvec4(floatBitsToUint(centre), 0u);
  records[at + 3] = uvec4(showsLevels ? levelTint(16u) : uvec2(packUnorm2x16(tint.rg), packUnorm2x16(tint.ba)), p.paint.zw);
}
