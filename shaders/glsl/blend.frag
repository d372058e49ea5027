#version 450
// Lays one picture over another with a weight.

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Push { float weight; };

layout(location = 0) out vec4 result;

void main() { result = vec4(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb, 1.0) * weight; }
