// The picture as it was before this surface's layer of glass and water.
layout(set = 4, binding = 0) uniform sampler2D backdrop;
layout(set = 4, binding = 1) uniform sampler2D backdropDistances;

// A point's place in the picture, from its clip coordinates.
vec2 onScreen(vec4 clip) { return clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5; }

float distanceAt(vec2 place) { return textureLod(backdropDistances, place, 0.0).r; }

// Where the eye's ray goes on to after it is bent. What stands in front of the surface cannot show through it.
vec2 bentTo(vec3 exit, float ownDistance) {
  vec2 place = onScreen(view.toClip * vec4(exit, 1.0));
  return distanceAt(place) > ownDistance ? place : gl_FragCoord.xy * view.pixel.xy;
}

// The blur is the same part of a picture of any size.
vec4 blurredBackdrop(vec2 place, float roughness) {
  float radius = 0.1 * roughness * roughness * view.pixel.w;
  float level = max(log2(max(radius, 1e-6)) - 0.5, 0.0);
  vec2 a = radius * vec2(0.5, 0.2) * view.pixel.xy, b = radius * vec2(-0.2, 0.5) * view.pixel.xy;
  return 0.25 * (textureLod(backdrop, place + a, level) + textureLod(backdrop, place - a, level) + textureLod(backdrop, place + b, level) +
                 textureLod(backdrop, place - b, level));
}

// Follows a ray through the picture in ever longer steps. It returns the light of what it
// meets and, as alpha, how far that can be trusted.
vec4 traceBackdrop(vec3 from, vec3 direction, float roughness) {
  vec4 clip = view.toClip * vec4(from, 1.0), clipStep = view.toClip * vec4(direction, 0.0);
  float start = dot(from, view.forward.xyz), deeper = dot(direction, view.forward.xyz);
  float scale = isOrthographic ? length(view.up.xyz) * 2.0 : start;
  float before = 0.0, after = 0.01 * scale;
  bool met = false;
  for (int i = 0; i < 24; i++) {
    vec4 at = clip + clipStep * after;
    if (any(greaterThan(abs(at.xy), vec2(at.w)))) break;
    float behind = start + deeper * after - distanceAt(onScreen(at));
    // A ray that is far behind something has only passed it.
    met = behind > 0.0 && behind < 2.0 * (after - before) + 0.02 * scale;
    if (met) break;
    before = after;
    after = after * 1.25 + 0.005 * scale;
  }
  if (!met) return vec4(0.0);
  for (int i = 0; i < 5; i++) {
    float middle = 0.5 * (before + after);
    bool isBehind = start + deeper * middle > distanceAt(onScreen(clip + clipStep * middle));
    before = isBehind ? before : middle;
    after = isBehind ? middle : after;
  }
  vec2 place = onScreen(clip + clipStep * after), margin = min(place, 1.0 - place);
  float miss = start + deeper * after - distanceAt(place);
  float trust = smoothstep(0.0, 0.06, min(margin.y, 3.0 * margin.x + 0.04)) * (1.0 - smoothstep(0.03, 0.1, miss / (scale + after)));
  return vec4(textureLod(backdrop, place, 8.0 * roughness).rgb, trust);
}
