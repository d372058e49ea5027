#version 450
#define VARYINGS FOR_MAPPED
#define MASKS_SAMPLES
#include "mesh_fragment.glsl"
