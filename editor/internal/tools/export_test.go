package tools

import "github.com/go-gl/mathgl/mgl64"

func ClickAt(v *Viewport, pixel mgl64.Vec2) { v.selecting.click(v, pixel, false) }

func CubePixel(v *Viewport, point mgl64.Vec3) mgl64.Vec2 { return cubeOf(v).pixel(point) }

func RigIsValid(v *Viewport) bool { return v.rig.valid() }

const FrustumDepth = frustumDepth

var DefaultRig = defaultRig

// Gliding is where the camera is halfway through its time from one rig to another.
func Gliding(from, to Rig) Rig { return glide{from, glideSeconds / 2}.at(to) }
