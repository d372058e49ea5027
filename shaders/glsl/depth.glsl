layout(set = 0, binding = 0) uniform sampler2D depths;

layout(push_constant) uniform Push {
  vec4 unproject;  // distance is (x * depth + y) / (z * depth + w)
  vec2 halfExtent; // of the view one metre away, or of an orthographic view
  float perspective;
  float radius;
  float strength;
};

float distanceOf(float depth) { return (unproject.x * depth + unproject.y) / (unproject.z * depth + unproject.w); }
