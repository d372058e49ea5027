#version 450
#define VARYINGS FOR_DEPTH
#include "mesh_vertex.glsl"
