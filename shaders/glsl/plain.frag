#version 450
#define VARYINGS FOR_PLAIN
#include "mesh_fragment.glsl"
