#version 450
#define VARYINGS FOR_MAPPED
#include "mesh_vertex.glsl"
