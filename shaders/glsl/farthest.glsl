// Finds the farthest depth among all the samples of each tile of 8x8 pixels.
#include "samples.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 1) writeonly buffer Tiles { float tiles[]; };

void main() {
  ivec2 size = SIZE, count = (size + 7) / 8, tile = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(tile, count))) return;
  float farthest = 1.0;
  for (int i = 0; i < 64; i++) {
    ivec2 pixel = min(8 * tile + ivec2(i & 7, i >> 3), size - 1);
    for (int s = 0; s < SAMPLES; s++) farthest = min(farthest, texelFetch(source, pixel, s).r);
  }
  tiles[tile.y * count.x + tile.x] = farthest;
}
