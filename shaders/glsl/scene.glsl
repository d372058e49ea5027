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

layout(set = 0, binding = 0) uniform View {
  mat4 toClip;
  vec4 right;   // right and up reach the image's edge one metre away; w is the exposure
  vec4 up;
  vec4 forward; // w is 1 in perspective and 0 in an orthographic view
  vec4 pixel;   // one pixel as a fraction of the image, then the image's size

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
} view;
