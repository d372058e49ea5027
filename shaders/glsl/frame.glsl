// A vertex's normal and tangent.

// The cofactor matrix is the inverse transpose but for a factor, which only
// matters by its sign, and it stays finite when a scale is zero.
void transformFrame(mat3 rows, inout vec3 normal, inout vec4 along) {
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  float handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  normal = normal * cofactors * handedness;
  along = vec4(along.xyz * rows, along.w * handedness);
}

// The two fit one word: 22 bits of the normal's place on an octahedron, 9 of the
// tangent's turn about the normal, and its sign.
vec2 fold(vec2 p) { return (1.0 - abs(p.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(p, vec2(0.0))); }

vec3 unpackNormal(uint word) {
  vec2 p = vec2(word & 2047u, word >> 11 & 2047u) / 1023.0 - 1.0;
  float z = 1.0 - abs(p.x) - abs(p.y);
  return normalize(vec3(z < 0.0 ? fold(p) : p, z));
}

// Two directions across a normal. The word's whole numbers choose them, so that
// no rounding can make two shaders choose differently.
mat2x3 planeOf(vec3 normal, uint word) {
  bool nearX = abs(int(word & 2047u) - 1023) > 700;
  vec3 u = normalize(cross(normal, nearX ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  return mat2x3(u, cross(normal, u));
}

vec4 unpackTangent(vec3 normal, uint word) {
  float turn = float(word >> 22 & 511u) / 128.0; // in sides of a square
  return vec4(normalize(planeOf(normal, word) * vec2(abs(turn - 2.0) - 1.0, turn < 3.0 ? 1.0 - abs(turn - 1.0) : turn - 4.0)), word >> 31 == 0u ? 1.0 : -1.0);
}

uint packFrame(vec3 normal, vec4 along) {
  vec2 p = normal.xy / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-36);
  uvec2 cell = uvec2(((normal.z < 0.0 ? fold(p) : p) + 1.0) * 1023.0 + 0.5);
  uint word = cell.x | cell.y << 11;
  vec2 t = along.xyz * planeOf(unpackNormal(word), word);
  t /= max(abs(t.x) + abs(t.y), 1e-36);
  float turn = t.y >= 0.0 ? 1.0 - t.x : 3.0 + t.x;
  return word | (uint(turn * 128.0 + 0.5) & 511u) << 22 | (along.w < 0.0 ? 1u << 31 : 0u);
}
