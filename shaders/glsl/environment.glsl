struct Sun {
  vec4 toward;
  vec4 light;
};

// The lighting that is not in View.
layout(set = 2, binding = 0) uniform Lighting {
  Sun moreSuns[3];
  vec4 irradiance[6]; // an environment map's further terms: x, z, xy, yz, xz, xx - zz
  vec4 shownSky[3];   // the procedural sky as it is seen: zenith, horizon, ground
  vec4 worldGrid;     // the eye's position within a block of the grid material
  vec2 mapTurn;       // cosine and sine of the environment map's rotation
  float mapLight;     // scales the map where it lights surfaces
  float mapShown;     // and where it is seen
  float mapLevels;
  float mapBlur;
  float tileTexel;    // of one tile in the lamps' atlas, as a fraction of the tile
  float tilesAcross;
  int moreSunCount;
} lighting;

// The procedural sky at the height y of a unit direction. Softness widens the
// horizon, which stands in for the blur of a rough reflection. The renderer's
// sky.go integrates the same gradient.
vec3 skyGradient(vec3 zenith, vec3 horizon, vec3 ground, float y, float softness) {
  float above = max(y, 0.0);
  vec3 sky = mix(horizon, zenith, above * 1.35 / (above + 0.35));
  float below = clamp((softness - y) / (2.0 * softness + 0.09), 0.0, 1.0);
  below = 1.0 - below;
  return mix(ground, sky, below * below * below);
}

vec3 turnToMap(vec3 d) {
  return vec3(lighting.mapTurn.x * d.x - lighting.mapTurn.y * d.z, d.y, lighting.mapTurn.y * d.x + lighting.mapTurn.x * d.z);
}
