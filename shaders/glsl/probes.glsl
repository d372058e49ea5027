// Looks up the indirect light that the bounce package has worked out. Its table.go
// does the same on the CPU, and field.go and octahedron.go say how the data is laid out.
struct Capture {
  vec4 position, low, high;
};

// Positions are in voxels of the finest lattice.
layout(set = 2, binding = 8) uniform Field {
  vec4 atlas; // one texel of the captures as a fraction of all, and a capture's side
  Capture captures[24];
} field;

// The tables that find bricks, and then the bricks' records.
layout(set = 2, binding = 9) uniform usamplerBuffer fieldWords;
layout(set = 2, binding = 10) uniform usamplerBuffer fieldQuads;
layout(set = 2, binding = 11) uniform sampler2D captureAtlas;

const int coarsest = 8, brickSide = 5, captureWords = 32, faceQuads = 80, brickQuads = 6 * faceQuads;

int fieldWord(int at) { return int(texelFetch(fieldWords, at).x); }

// The place of the finest brick at a point, above four bits of its level. It is zero where there is none.
int brickAt(vec3 p, vec3 centre) {
  vec3 away = abs(p - centre);
  int level = max((floatBitsToInt(max(max(away.x, away.y), away.z) * (1.0 / 480.0)) >> 23) - 126, 0);
  int window = min(level, coarsest);
  ivec3 brick = ivec3(floor(p)) >> (5 + window) & 31;
  int entry = fieldWord(window << 15 | brick.z << 10 | brick.y << 5 | brick.x);
  return level > coarsest ? 0 : entry;
}

struct ProbeLight {
  bool found;
  vec3 irradiance;
  float sky;   // the share of the view that is sky
  int capture; // its number, or -1
  vec3 place;
};

// Adds the light of one face of four probes, less a power of two for each channel.
void addQuad(inout vec4 sum, int at, vec4 weights) {
  ivec4 words = ivec4(texelFetch(fieldQuads, at));
  vec4 scales = intBitsToFloat(words >> 1 & 31 << 23 | 96 << 23) * weights;
  sum += vec4(dot(vec4(words & 0xff), scales), dot(vec4(words & 0xff00), scales), dot(vec4(words & 0xff0000), scales), dot(vec4(words >> 29 & 7), weights));
}

ProbeLight probeLight(vec3 position, vec3 flatNormal, vec3 normal, vec3 toEye) {
  vec4 eye = RELAYED(fieldEye), centre = RELAYED(fieldCentre);
  ProbeLight result;
  result.place = eye.xyz + position * eye.w;
  int entry = brickAt(result.place, centre.xyz), block, mask;
  float size = float(1 << (entry & 15)), toGo = length(position) * eye.w;
  vec3 p, next = result.place + flatNormal * (1.5 * min(size, 2.0));
  ivec3 voxel;
  // No probe reaches into a crevice, but the way to the eye leads out of it.
  int tries = 0;
  do {
    p = next;
    entry = brickAt(p, centre.xyz);
    voxel = ivec3(floor(p)) >> (entry & 15);
    ivec3 cell = voxel >> 3 & 3;
    int masks = (entry >> 4) + captureWords;
    block = entry == 0 ? 0 : fieldWord(masks + (cell.z << 4 | cell.y << 2 | cell.x));
    mask = fieldWord(masks + (block & 0xffff) + ((voxel.z & 7) << 4 | (voxel.y & 7) << 1 | (voxel.x & 7) >> 2)) >> ((voxel.x & 3) << 3) & 255;
    tries++;
    next = result.place + flatNormal * (1.5 * size) + toEye * min(float(tries * tries) * size, toGo);
  } while (mask == 0 && entry != 0 && tries < 4);
  int level = entry & 15;
  if (mask == 0 && level >= 2) mask = 255;

  ivec3 cell = voxel >> 3;
  vec3 f = 0.001 + 0.998 * clamp(p * intBitsToFloat(124 - level << 23) - vec3(cell), 0.0, 1.0);
  cell &= 3;
  // The weights of the cell's four corners of least Z, and of the other four. A probe behind the surface counts for little.
  const vec4 x = vec4(0, 1, 0, 1), y = vec4(0, 0, 1, 1);
  vec4 square = vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(1.0 - f.yy, f.yy);
  vec4 ahead = 1.0 + 3.0 * (x * flatNormal.x + y * flatNormal.y - dot(f, flatNormal));
  vec4 near = mix(square * (1.0 - f.z) * (0.002 + clamp(ahead, 0.0, 1.0)), vec4(0.0), equal(mask & ivec4(1, 2, 4, 8), ivec4(0)));
  vec4 far = mix(square * f.z * (0.002 + clamp(ahead + 3.0 * flatNormal.z, 0.0, 1.0)), vec4(0.0), equal(mask & ivec4(16, 32, 64, 128), ivec4(0)));
  ivec3 faces = (block >> 16) * brickQuads + (cell.z << 4 | cell.y << 2 | cell.x) + faceQuads * (ivec3(0, 2, 4) + ivec3(lessThan(normal, vec3(0.0))));
  vec3 shares = normal * normal;
  vec4 sum = vec4(0.0);
  addQuad(sum, faces.x, near * shares.x);
  addQuad(sum, faces.x + 16, far * shares.x);
  addQuad(sum, faces.y, near * shares.y);
  addQuad(sum, faces.y + 16, far * shares.y);
  addQuad(sum, faces.z, near * shares.z);
  addQuad(sum, faces.z + 16, far * shares.z);
  sum /= dot(near + far, vec4(1.0)) + 1e-20;
  result.found = entry != 0;
  result.irradiance = sum.rgb * vec3(128.0, 0.5, 0.5 / 256.0) * centre.w;
  result.sky = sum.a / 7.0;
  result.capture = -1;
  if (hasCaptures) {
    // That of the corner with the most weight, whose place is put in the weights' last bits.
    const ivec4 offsets = ivec4(0, 1, brickSide, brickSide + 1);
    ivec4 ranks = max(floatBitsToInt(near) & ~63 | offsets, floatBitsToInt(far) & ~63 | offsets + brickSide * brickSide);
    int nearest = cell.x + (cell.y + cell.z * brickSide) * brickSide + (max(max(ranks.x, ranks.y), max(ranks.z, ranks.w)) & 63);
    int number = fieldWord((entry >> 4) + (nearest >> 2)) >> ((nearest & 3) << 3) & 255;
    result.capture = entry != 0 && mask != 0 ? number - 1 : -1;
  }
  return result;
}

// One of a capture's five pictures: the sharp one, or one in the column beside it.
vec4 capturePicture(int capture, vec2 folded, float level, vec3 atlas) {
  float side = level < 0.5 ? atlas.z : 128.0 * exp2(-level);
  vec2 corner = level < 0.5 ? vec2(0.0) : vec2(atlas.z, 128.0 - 2.0 * side);
  return textureLod(captureAtlas, (corner + vec2(0.5, 0.5 + float(capture) * atlas.z) + folded * (side - 1.0)) * atlas.xy, 0.0);
}

// The light from the surfaces that a place sees in a direction, and in alpha the share that is sky.
vec4 capturedLight(int capture, vec3 place, vec3 direction, float roughness) {
  // The capture stands elsewhere, so it is asked for the point where the ray leaves the room's box.
  vec3 wall = mix(field.captures[capture].low.xyz, field.captures[capture].high.xyz, greaterThan(direction, vec3(0.0)));
  vec3 exits = abs(wall - place) / max(abs(direction), 1e-6);
  vec3 d = place - field.captures[capture].position.xyz + direction * max(min(min(exits.x, exits.y), exits.z), 1.0);
  d /= max(abs(d.x) + abs(d.y) + abs(d.z), 1e-20);
  vec2 folded = (d.y < 0.0 ? (1.0 - abs(d.zx)) * mix(vec2(1.0), vec2(-1.0), lessThan(d.xz, vec2(0.0))) : d.xz) * 0.5 + 0.5;
  float level = clamp((roughness - 0.06) * (4.0 / 0.64), 0.0, 3.999);
  vec3 atlas = field.atlas.xyz;
  vec4 light = mix(capturePicture(capture, folded, floor(level), atlas), capturePicture(capture, folded, floor(level) + 1.0, atlas), fract(level));
  return vec4(light.rgb * RELAYED(fieldCentre).w, light.a);
}
