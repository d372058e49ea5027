#version 450
// One triangle at the far plane. See varyings.glsl for why it hands uniforms on.
#include "scene.glsl"
#include "environment.glsl"

layout(location = 0) out vec3 ray;
layout(location = 1) flat out vec3 sunToward;
layout(location = 2) flat out vec3 sunLight;
layout(location = 3) flat out vec4 fog;
layout(location = 4) flat out vec3 sky[3];

void main() {
  vec2 clip = vec2(gl_VertexIndex & 2, (gl_VertexIndex << 1) & 2) * 2.0 - 1.0;
  gl_Position = vec4(clip, 0.0, 1.0);
  ray = view.forward.xyz + view.right.xyz * clip.x - view.up.xyz * clip.y;
  sunToward = view.sunToward.xyz;
  sunLight = view.sunLight.rgb;
  fog = view.fog;
  sky = vec3[](lighting.shownSky[0].rgb, lighting.shownSky[1].rgb, lighting.shownSky[2].rgb);
}
