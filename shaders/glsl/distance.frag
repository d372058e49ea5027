#version 450
#include "distance.glsl"
