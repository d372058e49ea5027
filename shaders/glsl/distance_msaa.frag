#version 450
#define MULTISAMPLED
#include "distance.glsl"
