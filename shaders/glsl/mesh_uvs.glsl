// Where a pixel lies in its material's maps, and the frame of their normals.

// Two directions across a surface, along which U and V grow, and the metres along them.
struct Projection {
  vec3 along, down;
  vec2 uv;
};

// A flat face gets a plane of its own, so that nothing stretches on it. On a curve that
// would smear, so there it is the world's plane that the surface faces most.
Projection projectFromWorld(vec3 position, vec3 normal) {
  vec3 facing = abs(normal), change = fwidth(normal);
  bool isLevel = facing.y > 1.01 * max(facing.x, facing.z);
  if (change.x + change.y + change.z > 1e-5) {
    normal = sign(normal) * (isLevel ? vec3(0, 1, 0) : facing.x > facing.z ? vec3(1, 0, 0) : vec3(0, 0, 1));
  }
  Projection p;
  p.along = unit(abs(normal.y) > 0.99 ? vec3(1, 0, 0) - normal * normal.x : vec3(normal.z, 0.0, -normal.x));
  p.down = cross(p.along, normal);
  position += view.origin.xyz;
  p.uv = vec2(dot(position, p.along), dot(position, p.down));
  return p;
}

vec4 surfaceUVs, surfaceTangent;
vec2 surfaceColorUV;

void findUVs() {
  if (hasWorldTiling) {
    Projection p = projectFromWorld(positionMetallic.xyz, unit(normalRoughness.xyz));
    surfaceUVs = p.uv.xyxy;
    surfaceTangent = vec4(p.along, 1.0);
    surfaceColorUV = mapUV(0, surfaceUVs);
  } else {
    surfaceUVs = uvs;
    surfaceTangent = tangent;
    surfaceColorUV = colorUV;
  }
}

vec3 mappedNormal(vec3 bump, vec3 normal, float side) {
  vec3 along = unit(surfaceTangent.xyz) * side;
  vec3 across = cross(normal, along) * (surfaceTangent.w < 0.0 ? -side : side);
  return unit(along * bump.x + across * bump.y + normal * bump.z);
}
