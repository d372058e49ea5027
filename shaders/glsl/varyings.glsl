// What a mesh's vertices hand to its pixels. Mesa's software driver pays for
// every declared output, used or not, so there are four sizes. The including
// file defines VARYINGS as one of them, and WAY as in or out.
#define FOR_DEPTH 0
#define FOR_PLAIN 1
#define FOR_MAPPED 2
#define FOR_RELAYED 3

// With MSAA a pixel's centre may lie far outside a thin triangle, where its colours and
// normals would be wild. So those are taken at the centroid of the samples that it covers.
#if VARYINGS >= FOR_PLAIN
layout(location = 0) centroid WAY vec4 color;
layout(location = 1) WAY vec4 positionMetallic;
layout(location = 2) centroid WAY vec4 normalRoughness;
#else
vec4 color, positionMetallic, normalRoughness;
#endif

#if VARYINGS >= FOR_MAPPED
layout(location = 3) WAY vec4 uvs;
layout(location = 4) centroid WAY vec4 tangent; // with a volume, w is also the scale across the surface
layout(location = 5) WAY vec2 colorUV;
layout(location = 6) flat WAY uint triangleLot; // see cover.glsl
#else
vec4 uvs, tangent;
vec2 colorUV;
uint triangleLot;
#endif

// That driver also reads a uniform in a fragment shader once for each pixel,
// which costs more than the lighting itself, while a flat input is nearly free.
// So the largest size hands on the values of View that most pixels need.
#define RELAY_ALL \
  RELAY(7, sunToward) \
  RELAY(8, sunLight) \
  RELAY(9, irradiance0) \
  RELAY(10, irradianceY) \
  RELAY(11, irradianceYY) \
  RELAY(12, zenith) \
  RELAY(13, horizon) \
  RELAY(14, ground) \
  RELAY(15, shadowX) \
  RELAY(16, shadowY) \
  RELAY(17, shadowZ) \
  RELAY(18, cascadeEnd) \
  RELAY(19, cascadeScale) \
  RELAY(20, cascadeU) \
  RELAY(21, cascadeV) \
  RELAY(22, cascadeDepthScale) \
  RELAY(23, cascadeDepth) \
  RELAY(24, pixel) \
  RELAY(25, slices) \
  RELAY(26, fog) \
  RELAY(27, fieldEye) \
  RELAY(28, fieldCentre)

#if VARYINGS == FOR_RELAYED
#define RELAY(place, name) layout(location = place) flat WAY vec4 relayed_##name;
RELAY_ALL
#undef RELAY
#define RELAYED(name) relayed_##name
#else
#define RELAYED(name) view.name
#endif
