#version 450
#define VARYINGS FOR_RELAYED
#define MASKS_SAMPLES
#include "mesh_fragment.glsl"
