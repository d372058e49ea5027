// An image of the scene, which the including file may declare MULTISAMPLED.
#ifdef MULTISAMPLED
layout(set = 0, binding = 0) uniform sampler2DMS source;
#define SAMPLES textureSamples(source)
#define SIZE textureSize(source)
#else
layout(set = 0, binding = 0) uniform sampler2D source;
#define SAMPLES 1
#define SIZE textureSize(source, 0)
#endif
