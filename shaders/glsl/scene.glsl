// What every shader that draws into the scene shares. Positions are in world
// axes but relative to the eye, which keeps them small anywhere in the world.
#include "features.glsl"

FEATURE(isDeformed, 0);
FEATURE(isSpeck, 1);
FEATURE(hasLayers, 2);
FEATURE(hasColors, 3);
FEATURE(hasUVs, 4);
FEATURE(hasColorMap, 5);
FEATURE(hasMetalRoughMap, 6);
FEATURE(hasNormalMap, 7);
FEATURE(hasOcclusionMap, 8);
FEATURE(hasEmissiveMap, 9);
FEATURE(isMasked, 10);
FEATURE(isBlended, 11);
FEATURE(isUnlit, 12);
FEATURE(hasWorldGrid, 13);
FEATURE(isDoubleSided, 14);
FEATURE(showsNormals, 15);
FEATURE(showsWeights, 16);
FEATURE(showsLevels, 17);
FEATURE(hasSunShadow, 18);
FEATURE(hasMoreSuns, 19);
FEATURE(hasLocalLights, 20);
FEATURE(hasLocalShadows, 21);
FEATURE(hasSoftShadows, 22);
FEATURE(hasEnvironmentMap, 23);
FEATURE(hasOcclusion, 24);
FEATURE(hasFog, 25);
FEATURE(isShaded, 26);
FEATURE(isEmissive, 27);
FEATURE(isOrthographic, 28);
FEATURE(hasProbes, 29);
FEATURE(hasCaptures, 30);
FEATURE(showsIndirect, 31);
HIGH_FEATURE(scrolls, 32);
HIGH_FEATURE(hasWorldTiling, 33);
HIGH_FEATURE(isMultisampled, 34);
HIGH_FEATURE(showsChannel, 35);
HIGH_FEATURE(hasSolidParts, 36);
HIGH_FEATURE(drawsSolidParts, 37);
HIGH_FEATURE(hasSpecular, 38);
HIGH_FEATURE(hasClearcoat, 39);
HIGH_FEATURE(hasSheen, 40);
HIGH_FEATURE(hasTransmission, 41);
HIGH_FEATURE(hasVolume, 42);
HIGH_FEATURE(hasIridescence, 43);
HIGH_FEATURE(hasAnisotropy, 44);
HIGH_FEATURE(isWater, 45);
const uint extensionMaps = moreFeatures >> (46 - 32);
#define HAS_EXTENSION_MAP(index) ((extensionMaps & (1u << index)) != 0u)

const bool hasCoatNormalMap = HAS_EXTENSION_MAP(4);
const bool hasTangents = (hasNormalMap || hasAnisotropy || hasCoatNormalMap) && !hasWorldTiling;

// The seconds after which View's clock starts again.
const float clockPeriod = 2000.0;

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

layout(set = 0, binding = 0) uniform View {
  mat4 toClip;
  vec4 right;   // right and up reach the image's edge one metre away; w is the exposure
  vec4 up;
  vec4 forward; // w is 1 in perspective and 0 in an orthographic view
  vec4 pixel;   // one pixel as a fraction of the image, then the image's size
  vec4 origin;  // the eye's place in the world, but for whole blocks of 8,192 m
  vec4 clock;   // seconds, a fraction that differs among the pictures of an average, and samples a pixel

  // All light is already multiplied by the exposure.
  vec4 sunToward;
  vec4 sunLight;     // what a white surface that faces the sun shows
  vec4 irradiance0;  // terms of the sky's diffuse light, a polynomial in the normal
  vec4 irradianceY;
  vec4 irradianceYY;
  vec4 zenith;       // the procedural sky, as it lights surfaces
  vec4 horizon;
  vec4 ground;
  vec4 shadowX;      // the sun's axes; w is a texel as a fraction of its atlas
  vec4 shadowY;      // w is one over the depth in which the last cascade fades out
  vec4 shadowZ;
  // Each of these has a component for each cascade.
  vec4 cascadeEnd;   // as a depth in the view
  vec4 cascadeScale; // from metres to the atlas
  vec4 cascadeU;     // the eye's place in the atlas
  vec4 cascadeV;
  vec4 cascadeDepthScale;
  vec4 cascadeDepth;
  vec4 slices;       // a cluster's slice is log2(depth * x + y) * z
  vec4 fog;          // colour and density
  vec4 fieldEye;     // among the probes, in their voxels; w is voxels to a metre
  vec4 fieldCentre;  // w is the exposure
} view;
