#version 450
#include "farthest.glsl"
