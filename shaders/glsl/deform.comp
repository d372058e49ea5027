#version 450
// Morphs and skins vertices once, for all the passes of a picture.
#include "frame.glsl"

layout(local_size_x = 64) in;

layout(push_constant) uniform Push {
  int first; // of the vertices to make
  int end;
};

layout(set = 0, binding = 0) uniform usamplerBuffer scene;
// Four texels a vertex, and after a surface's vertices two for each of them in each morph target.
layout(set = 0, binding = 1) uniform usamplerBuffer rigs;
// Two texels a job: its first output, rig, joints (or -1) and morph weights; then
// a word for gather.comp, its morph targets and its rig's vertices.
layout(set = 0, binding = 2) uniform usamplerBuffer jobs;
layout(set = 0, binding = 3) uniform usamplerBuffer firstJobs; // of each work group
layout(set = 0, binding = 4) writeonly buffer Vertices { uvec4 vertices[]; };

vec4 floatsAt(usamplerBuffer texels, int at) { return uintBitsToFloat(texelFetch(texels, at)); }

mat3x4 matrixAt(int at) { return mat3x4(floatsAt(scene, at), floatsAt(scene, at + 1), floatsAt(scene, at + 2)); }

void main() {
  int made = first + int(gl_GlobalInvocationID.x);
  if (made >= end) return;
  // The table ends with a job that starts beyond all vertices.
  int row = 2 * int(texelFetch(firstJobs, made / 64).x);
  while (texelFetch(jobs, row + 2).x <= uint(made)) row += 2;
  ivec4 job = ivec4(texelFetch(jobs, row));
  ivec2 morphs = ivec2(texelFetch(jobs, row + 1).yz);
  int vertex = made - job.x;

  uvec4 place = texelFetch(rigs, job.y + 4 * vertex), facing = texelFetch(rigs, job.y + 4 * vertex + 1);
  vec3 position = uintBitsToFloat(place.xyz), normal = uintBitsToFloat(facing.xyz);
  vec4 along = floatsAt(rigs, job.y + 4 * vertex + 2), weights = floatsAt(rigs, job.y + 4 * vertex + 3);
  for (int i = 0; i < morphs.x; i++) {
    float weight = floatsAt(scene, job.w + i).x;
    if (weight != 0.0) {
      int at = job.y + 4 * morphs.y + 2 * (i * morphs.y + vertex);
      position += weight * floatsAt(rigs, at).xyz;
      normal += weight * floatsAt(rigs, at + 1).xyz;
    }
  }
  if (job.z >= 0) {
    ivec4 joints = job.z + 3 * ivec4(place.w & 0xffffu, place.w >> 16, facing.w & 0xffffu, facing.w >> 16);
    mat3x4 skin = weights.x * matrixAt(joints.x) + weights.y * matrixAt(joints.y) + weights.z * matrixAt(joints.z) + weights.w * matrixAt(joints.w);
    position = vec4(position, 1.0) * skin;
    transformFrame(mat3(skin), normal, along);
  }
  vertices[made - first] = uvec4(floatBitsToUint(position), packFrame(normal, along));
}
