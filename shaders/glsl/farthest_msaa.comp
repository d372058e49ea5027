#version 450
#define MULTISAMPLED
#include "farthest.glsl"
