#version 450
// Draws around the shapes in a mask: red is selected, green active, blue hovered.

layout(set = 0, binding = 0) uniform sampler2D mask;

layout(push_constant) uniform Push {
  vec2 stride; // a pixel of the interface, as a fraction of the image
};

// Premultiplied sRGB.
const vec4 selectedColor = vec4(0.96, 0.44, 0.08, 1.0);
const vec4 activeColor = vec4(1.0, 0.68, 0.2, 1.0);
const vec4 hoveredColor = vec4(0.56, 0.7, 0.85, 0.85);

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
