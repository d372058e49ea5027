struct Waves {
  vec2 slope;
  float height;   // from 0 to 1
  float smoothed; // the share of the waves that are too small for a pixel
};

// Ever shorter waves in ever new directions. Each has sharp crests, and drags the next aside.
Waves wavesAt(vec2 at) {
  const int count = 10;
  const mat2 goldenTurn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
  float size = extensions.rippleSize, pixel = length(fwidth(at)), pace = extensions.rippleSpeed * 0.6;
  float time = view.clock.x;
  vec2 direction = vec2(0.8, 0.6);
  // Slow bends in the crests, without which the longest waves would weave a grid in the distance.
  vec2 wide = at / size;
  at += size * (0.9 * sin(wide * mat2(0.31, 0.43, -0.47, 0.23) + 2.0 * sin(wide.yx * vec2(0.13, 0.17))) + 2.5 * sin(wide * mat2(0.05, -0.09, 0.11, 0.06)));
  Waves sum = Waves(vec2(0.0), 0.0, 0.0);
  for (int i = 0; i < count; i++) {
    // Long waves are slow, as in deep water. Whole cycles in a period hide where the clock wraps.
    float cycles = round(pace * clockPeriod * inversesqrt(size));
    float phase = tau * (fract(dot(direction, at) / size) + fract(cycles * (time / clockPeriod)));
    float crest = exp(sin(phase) - 1.0), rise = crest * cos(phase), shown = smoothstep(2.0, 7.0, size / max(pixel, 1e-9));
    sum.slope += direction * (rise * shown);
    sum.height += mix(0.47, crest, shown);
    sum.smoothed += 1.0 - shown;
    at -= direction * (rise * size * 0.12);
    direction = goldenTurn * direction;
    size *= i < 4 ? 0.89 : 0.68; // several long ones, since only those show from afar
  }
  return Waves(sum.slope * (0.17 * extensions.ripples), sum.height / float(count), sum.smoothed / float(count));
}

// Makes a surface water, and returns the light from under it.
vec4 describeWater(inout Surface s, vec3 tint) {
  Projection plane = projectFromWorld(s.position, s.flatNormal);
  Waves waves = wavesAt(plane.uv);
  s.normal = unit(s.normal - plane.along * waves.slope.x - plane.down * waves.slope.y);
  // The far side of a wave is hidden by its near side.
  s.normal = unit(s.normal + s.toEye * max(0.02 - dot(s.normal, s.toEye), 0.0));
  s.roughness = 0.06 + 0.25 * sqrt(waves.smoothed * extensions.ripples);

  float own = dot(s.position, view.forward.xyz), slant = -1.0 / dot(s.toEye, view.forward.xyz);
  float facing = max(dot(s.flatNormal, s.toEye), 0.0);
  float depth = max(distanceAt(gl_FragCoord.xy * view.pixel.xy) - own, 0.0) * slant * facing;
  vec2 place = bentTo(s.position + (s.flatNormal - s.normal) * (0.6 * min(depth, 1.5)), own);
  // The light has gone down to the bed, and comes back along the eye's ray.
  float way = min(max(distanceAt(place) - own, 0.0) * slant * (1.0 + facing) / extensions.waterClarity, 100.0);
  vec3 hue = extensions.waterColor / max(largest(extensions.waterColor), 1e-4);
  vec3 clear = exp(-way * (1.5 - hue));

  float foam = smoothstep(0.0, 0.35, 2.2 * waves.height - 0.35 - depth / max(extensions.foam, 1e-6)) * 0.8 * sign(extensions.foam);
  s.diffuse = mix(extensions.waterColor * tint * (1.0 - clear), vec3(0.8), foam);
  lobes.passed = tint * clear * (1.0 - foam);
  // Reflections fade out at the shore, which would otherwise be a hard line.
  lobes.f90 = lobes.specular *= smoothstep(0.0, 0.02, depth) * (1.0 - foam);
  s.f0 = lobes.dielectric = vec3(0.02 * lobes.f90);
  vec3 direction = reflect(-s.toEye, unit(mix(s.flatNormal, s.normal, 0.5)));
  lobes.mirrored = traceBackdrop(s.position, direction + s.flatNormal * max(0.01 - dot(direction, s.flatNormal), 0.0), s.roughness);
  return textureLod(backdrop, place, 0.0);
}
