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

vec4 product(vec4 a, vec4 b) { return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)); }

// The axes of the turn that takes X and Y nearest to a matrix's.
mat3 turnOf(mat3 m) {
  vec3 z = cross(m[0], m[1]);
  if (!(dot(z, z) > 1e-30)) return mat3(1.0);
  vec3 x = normalize(m[0]);
  z = normalize(z);
  return mat3(x, cross(z, x), z);
}

// Each candidate is the quaternion times one of its own parts, and the largest is the most exact.
vec4 quaternionOf(mat3 m) {
  vec3 sums = vec3(m[1].z + m[2].y, m[2].x + m[0].z, m[0].y + m[1].x), differences = vec3(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x);
  float trace = m[0].x + m[1].y + m[2].z;
  vec3 squares = 1.0 - trace + 2.0 * vec3(m[0].x, m[1].y, m[2].z);
  float most = max(squares.x, max(squares.y, squares.z));
  return normalize(1.0 + trace >= most ? vec4(differences, 1.0 + trace)
    : squares.x == most ? vec4(most, sums.z, sums.y, differences.x)
    : squares.y == most ? vec4(sums.z, most, sums.x, differences.y)
    : vec4(sums.y, sums.x, most, differences.z));
}

// Blends the joints' turns and moves as dual quaternions, after their scale and shear, as package influence does.
mat3x4 dualQuaternionSkin(ivec4 joints, vec4 weights) {
  vec4 firstTurn = vec4(0.0), turn = vec4(0.0), dual = vec4(0.0);
  mat3 stretch = mat3(0.0);
  for (int k = 0; k < 4 && weights[k] > 0.0; k++) {
    mat4x3 m = transpose(matrixAt(joints[k]));
    mat3 axes = turnOf(mat3(m));
    vec4 q = quaternionOf(axes);
    if (k == 0) firstTurn = q;
    q *= dot(q, firstTurn) < 0.0 ? -weights[k] : weights[k];
    stretch += weights[k] * (transpose(axes) * mat3(m));
    turn += q;
    dual += product(vec4(m[3], 0.0), q);
  }
  float square = dot(turn, turn);
  vec4 back = vec4(-turn.xyz, turn.w) / square;
  mat4x3 skin;
  for (int axis = 0; axis < 3; axis++) skin[axis] = product(product(turn, vec4(stretch[axis], 0.0)), back).xyz;
  skin[3] = product(dual, back).xyz;
  return transpose(skin);
}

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
    float share = abs(along.w) - 1.0;
    if (share > 0.0) skin += share * (dualQuaternionSkin(joints, weights) - skin);
    position = vec4(position, 1.0) * skin;
    transformFrame(mat3(skin), normal, along);
  }
  vertices[made - first] = uvec4(floatBitsToUint(position), packFrame(normal, along));
}
