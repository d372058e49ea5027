#version 450
#define MULTISAMPLED
#include "tonemap.glsl"
