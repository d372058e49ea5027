#version 450
#include "tonemap.glsl"
