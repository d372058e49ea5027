#version 450
#include "features.glsl"
#include "color.glsl"

FEATURE(targetIsSRGB, 0);

layout(set = 0, binding = 0) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;

layout(location = 0) out vec4 result;

void main() {
  vec4 c = color * textureLod(image, uv, 0.0);
  if (targetIsSRGB) c.rgb = decodeSRGB(c.rgb);
  result = vec4(c.rgb * c.a, c.a);
}
