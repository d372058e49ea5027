// What the passes that list instances share. The renderer's drawlist.go writes
// the tables, and its scenebuffers.go the instances, poses and parts.
#include "features.glsl"

FEATURE(showsLevels, 17);

layout(local_size_x = 64) in;

layout(set = 0, binding = 0) uniform Gather {
  mat4 toClip;    // this and the next two are those of the specks' view
  vec4 viewer;    // its place with a w of 1, or the way to it with a w of 0
  vec4 target;    // its size in pixels, and its samples a pixel
  vec4 eyeHigh;   // the camera's position is the sum of these two
  vec4 eyeLow;
  int first;      // of the records to make
  int end;
  int firstBound; // the record that the output starts with
  int runCount;
  int drawCount;
} gather;

layout(set = 0, binding = 1) uniform usamplerBuffer scene;
layout(set = 0, binding = 2) uniform usamplerBuffer runs;  // first entry, instance, pose, first deform job
layout(set = 0, binding = 3) uniform usamplerBuffer draws; // first record, first entry, part, and one word more

layout(set = 0, binding = 4) writeonly buffer Records { uvec4 records[]; };

const int instanceTexels = 5;

// The last row of a table whose first word is at most key.
uvec4 rowOf(usamplerBuffer table, int rows, uint key) {
  int low = 0;
  for (int span = rows; span > 1; span -= span >> 1) {
    int middle = low + (span >> 1);
    low = texelFetch(table, middle).x <= key ? middle : low;
  }
  return texelFetch(table, low);
}

vec4 floatsAt(int texel) { return uintBitsToFloat(texelFetch(scene, texel)); }

mat3x4 matrixAt(int texel) { return mat3x4(floatsAt(texel), floatsAt(texel + 1), floatsAt(texel + 2)); }

// One part of one instance.
struct Placed {
  mat3x4 rows; // from the surface to the world, relative to the eye
  uvec4 paint; // tint, then metalness and roughness
  uvec4 draw;
  uvec4 run;
  ivec4 links; // the part's matrix in a pose, its place among the deformed, and the pose's middle; each may be -1
  int instance;
};

Placed place(int record) {
  Placed p;
  p.draw = rowOf(draws, gather.drawCount, uint(record));
  uint entry = p.draw.y + uint(record) - p.draw.x;
  p.run = rowOf(runs, gather.runCount, entry);
  p.instance = int(p.run.y + (entry - p.run.x) * instanceTexels);
  p.links = ivec4(texelFetch(scene, int(p.draw.z) + 3));
  p.paint = texelFetch(scene, p.instance + 4);
  mat3x4 world = matrixAt(p.instance), node = matrixAt(p.links.x < 0 ? int(p.draw.z) : int(p.run.z) + p.links.x);
  precise vec3 offset = (vec3(world[0].w, world[1].w, world[2].w) - gather.eyeHigh.xyz) + (floatsAt(p.instance + 3).xyz - gather.eyeLow.xyz);
  for (int i = 0; i < 3; i++) p.rows[i] = node * world[i].xyz + vec4(0.0, 0.0, 0.0, offset[i]);
  return p;
}

// From grey for the full mesh through blue, green and yellow to red, and violet for a speck.
uvec2 levelTint(uint level) {
  float t = min(float(level) - 1.0, 8.0) / 2.0;
  vec3 c = level == 0u ? vec3(0.75) : level > 15u ? vec3(0.8, 0.2, 1.0) : clamp(vec3(t - 2.0, min(t + 0.35, 4.0 - t), 2.0 - t), 0.15, 1.0);
  return uvec2(packUnorm2x16(c.rg * c.rg), packUnorm2x16(vec2(c.b * c.b, 1.0)));
}
