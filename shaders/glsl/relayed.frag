#version 450
#define VARYINGS FOR_RELAYED
#include "mesh_fragment.glsl"
