struct Sun {
  vec4 toward;
  vec4 light; // what a white surface that faces it shows
};

// All light in here is already multiplied by the exposure.
layout(set = 2, binding = 0) uniform Lighting {
  Sun suns[4];
  vec4 irradiance[9]; // of a polynomial in the normal: 1, y, yy, x, z, xy, yz, xz, xx - zz
  vec4 zenith;
  vec4 horizon;
  vec4 ground;
  vec4 fog;           // colour and density
  mat3x4 toShadow;    // rows; into the axes of the sun
  vec4 cascadeScale[4];  // w is the size of a texel in metres
  vec4 cascadeOffset[4]; // w is the depth in the view at which the cascade ends
  vec4 worldGrid;     // the eye's position within a block of the grid material
  vec3 slices;        // a cluster's slice is log2(depth * x + y) * z
  float shadowFade;   // the depth over which the last cascade fades out
  vec2 mapTurn;       // cosine and sine of the environment map's rotation
  float skyLight;     // scales the sky where it lights surfaces
  float skyShown;     // and where it is seen
  float sunTexel;     // of the sun's atlas, as a fraction of it
  float tileTexel;    // of one tile in the lamps' atlas, as a fraction of the tile
  float tilesAcross;
  int sunCount;
  float mapLevels;
  float skyBlur;
} lighting;

layout(set = 2, binding = 5) uniform samplerCube reflections;

// The procedural sky at the height y of a unit direction. Softness widens the
// horizon, which stands in for the blur of a rough reflection. The renderer's
// sky.go integrates the same gradient.
vec3 skyGradient(float y, float softness) {
  float above = max(y, 0.0);
  vec3 sky = mix(lighting.horizon.rgb, lighting.zenith.rgb, above * 1.35 / (above + 0.35));
  float below = clamp((softness - y) / (2.0 * softness + 0.09), 0.0, 1.0);
  below = 1.0 - below;
  return mix(lighting.ground.rgb, sky, below * below * below);
}

vec3 turnToMap(vec3 d) {
  return vec3(lighting.mapTurn.x * d.x - lighting.mapTurn.y * d.z, d.y, lighting.mapTurn.y * d.x + lighting.mapTurn.x * d.z);
}

// The part of the light that the display cannot show, with a soft knee.
vec3 excess(vec3 light) {
  float peak = max(max(light.r, light.g), max(light.b, 1e-4));
  float over = max(peak - 0.9, 0.0);
  return light * (min(over * over / (over + 0.5), 12.0) / peak);
}
