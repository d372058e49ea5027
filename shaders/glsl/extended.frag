#version 450
#define VARYINGS FOR_MAPPED
#define EXTENDED
#include "mesh_fragment.glsl"
