#version 450
#define VARYINGS FOR_MAPPED
#define LAYERED
#include "mesh_fragment.glsl"
