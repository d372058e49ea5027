#version 450
#define VARYINGS FOR_MAPPED
#include "mesh_fragment.glsl"
