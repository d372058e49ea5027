// The holes of a masked material.

// How many of a pixel's samples the surface covers. Near by that is decided by the cutoff.
// Further off, where the colour map's mipmaps hold the share of texels that pass it, a lot
// rounds that share up or down, so that leaves cover as much at any distance.
int coveredSamples(float textureAlpha, int samples, out uint lot) {
  float over = color.a * textureAlpha - material.cutoff;
  float share = step(0.0, over);
  if (isMultisampled) {
    // The edge is a pixel wide, but an alpha of 0 or 1 is never part of it.
    float width = min(max(abs(dFdx(over)), abs(dFdy(over))), 2.0 * abs(share - material.cutoff));
    share = clamp((over + 1e-5) / max(width, 1e-6) + 0.5, 0.0, 1.0);
  }
  float rounding = 0.5;
  lot = 0u;
  if (hasColorMap && !isBlended) {
    vec2 level = textureQueryLod(colorMap, surfaceColorUV);
    // The lot belongs to a pixel-sized cell of the map, so it does not crawl as the view moves.
    uvec2 cell = uvec2(ivec2(floor(surfaceColorUV * vec2(textureSize(colorMap, 0)) * exp2(-clamp(round(level.y), 0.0, 24.0)))));
    // Each triangle starts from another, or leaves of one cell each would all show or all vanish.
    lot = triangleLot + cell.x * 3242174889u + cell.y * 2447445414u;
    float far = min(level.x, 1.0);
    share = mix(share, textureAlpha * step(material.cutoff, color.a), far);
    rounding = mix(0.5, 0.02 + 0.96 * fract(float(lot >> 8) / 16777216.0 + view.clock.y), far);
  }
  return int(share * float(samples) + rounding);
}

// For a pass that keeps a pixel whole or not at all.
bool isHole(float textureAlpha) {
  uint lot;
  return coveredSamples(textureAlpha, 1, lot) == 0;
}
