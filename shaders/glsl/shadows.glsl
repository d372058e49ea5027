layout(set = 2, binding = 3) uniform sampler2DShadow sunShadows;
layout(set = 2, binding = 4) uniform sampler2DShadow lampShadows;

// Four bilinear comparisons, placed and weighted so that together they are a
// 3x3 tent filter.
float filterShadow(sampler2DShadow atlas, vec3 at, float texel) {
  if (!hasSoftShadows) return textureLod(atlas, at, 0.0);
  vec2 position = at.xy / texel;
  vec2 base = floor(position + 0.5);
  vec2 f = position + 0.5 - base;
  vec2 w0 = 3.0 - 2.0 * f, w1 = 1.0 + 2.0 * f;
  vec2 p0 = (base - 1.5 + (2.0 - f) / w0) * texel, p1 = (base + 0.5 + f / w1) * texel;
  return (w0.x * w0.y * textureLod(atlas, vec3(p0, at.z), 0.0) + w1.x * w0.y * textureLod(atlas, vec3(p1.x, p0.y, at.z), 0.0) +
          w0.x * w1.y * textureLod(atlas, vec3(p0.x, p1.y, at.z), 0.0) + w1.x * w1.y * textureLod(atlas, vec3(p1, at.z), 0.0)) / 16.0;
}

// How far to lift a point off its surface, in texels, so that the filter does
// not find the surface itself. Grazing light needs the most.
float lift(float cosine) { return (hasSoftShadows ? 1.5 : 1.0) * sqrt(max(1.0 - cosine * cosine, 0.0)) + 0.3; }

float sunShadow(vec3 position, vec3 normal, float depth) {
  vec4 end = RELAYED(cascadeEnd), x = RELAYED(shadowX), y = RELAYED(shadowY);
  vec3 beyond = step(end.xyz, vec3(depth));
  vec4 pick = vec4(1.0, beyond) - vec4(beyond, 0.0);
  float scale = dot(pick, RELAYED(cascadeScale));
  position += normal * (x.w / scale * lift(dot(normal, RELAYED(sunToward).xyz)));
  vec3 at = vec3(dot(position, x.xyz) * scale + dot(pick, RELAYED(cascadeU)), dot(position, y.xyz) * scale + dot(pick, RELAYED(cascadeV)),
                 dot(position, RELAYED(shadowZ).xyz) * dot(pick, RELAYED(cascadeDepthScale)) + dot(pick, RELAYED(cascadeDepth)));
  float fade = clamp((depth - end.w) * y.w + 1.0, 0.0, 1.0);
  return max(filterShadow(sunShadows, vec3(at.xy, min(at.z, 1.0)), x.w), fade);
}

// A spot light has one tile, which looks along its axis, and a point light has
// six. lens holds the tangent of half a tile's angle and the two terms of depth.
// atlas is tileTexel and tilesAcross.
float lampShadow(vec3 fromLamp, vec3 normal, float cosine, vec3 axis, float tile, vec3 lens, vec2 atlas) {
  fromLamp += normal * (length(fromLamp) * 2.0 * lens.x * atlas.x * lift(cosine));
  if (dot(axis, axis) < 0.5) {
    vec3 size = abs(fromLamp);
    axis = size.x >= max(size.y, size.z) ? vec3(1, 0, 0) : size.y >= size.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
    bool negative = dot(axis, fromLamp) < 0.0;
    tile += dot(axis, vec3(0, 2, 4)) + (negative ? 1.0 : 0.0);
    axis = negative ? -axis : axis;
  }
  vec3 across = normalize(abs(axis.y) < 0.99 ? vec3(-axis.z, 0.0, axis.x) : vec3(0.0, axis.z, -axis.y));
  float depth = max(dot(fromLamp, axis), 1e-6);
  vec2 uv = vec2(dot(fromLamp, across), dot(fromLamp, cross(axis, across))) / (depth * lens.x) * 0.5 + 0.5;
  uv = clamp(uv, 2.0 * atlas.x, 1.0 - 2.0 * atlas.x);
  float row = floor((tile + 0.5) / atlas.y);
  uv = (uv + vec2(tile - row * atlas.y, row)) / atlas.y;
  return filterShadow(lampShadows, vec3(uv, lens.y + lens.z / depth), atlas.x / atlas.y);
}
