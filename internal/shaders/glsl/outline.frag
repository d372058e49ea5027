#version 450
// Draws around the shapes in a mask: red is selected, green active, blue hovered.

layout(set = 0, binding = 0) uniform sampler2D mask;

layout(push_constant) uniform Push {
  vec4 selectedColor;
  vec4 activeColor;
  vec4 hoveredColor;
  vec2 stride; // a pixel of the interface, as a fraction of the image
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec3 tap(float x, float y) { return textureLod(mask, uv + vec2(x, y) * stride, 0.0).rgb; }

void main() {
  // Each tap blends four pixels, which smooths the outline's outer edge.
  vec3 near = tap(1.5, 0.5) + tap(-0.5, 1.5) + tap(-1.5, -0.5) + tap(0.5, -1.5);
  vec3 inside = texelFetch(mask, ivec2(gl_FragCoord.xy), 0).rgb;
  vec3 edge = min(near * 1.5, 1.0) * (1.0 - inside);
  result = hoveredColor * max(edge.b, 0.08 * inside.b * (1.0 - inside.r));
  result = mix(result, selectedColor, edge.r);
  result = mix(result, activeColor, edge.g);
}
