package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

var (
	gridProgram = &program{shader: "grid.vert", fragment: "grid.frag", layout: gridLayout}

	gridColor  = engine.Color{R: 0xb0, G: 0xb4, B: 0xbc, A: 0x24}
	axisColors = [3]engine.Color{{R: 0xe8, G: 0x4c, B: 0x58, A: 0xd0}, {R: 0x7c, G: 0xc8, B: 0x3c, A: 0xd0}, {R: 0x44, G: 0x8c, B: 0xf0, A: 0xd0}}
)

// gridUniforms mirrors Grid in grid.vert.
type gridUniforms struct {
	origin, direction, levels [3]mgl32.Vec4
	uColor, vColor, lineColor mgl32.Vec4
	eye                       mgl32.Vec2
	reach, lineWidth          float32
}

// gridAxes are the world axes of a plane's u, v and normal.
func gridAxes(plane string) [3]int {
	switch plane {
	case "xy":
		return [3]int{0, 1, 2}
	case "yz":
		return [3]int{1, 2, 0}
	}
	return [3]int{0, 2, 1}
}

func drawGrid(p *picture, state vk.State) {
	if !p.showGrid || !p.use(variant{program: gridProgram, State: state}) {
		return
	}
	c, axes := p.camera, gridAxes(p.grid.Plane)
	inGrid := func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[axes[0]], v[axes[1]], v[axes[2]]} }
	eye, forward, half := inGrid(c.Position), inGrid(c.Forward()), c.HalfHeight(1)
	height := eye[2] - p.grid.Height
	if edgeOn := c.Orthographic && math.Abs(forward[2]) < 1e-4 || !c.Orthographic && math.Abs(height) < 1e-9; edgeOn {
		return
	}
	u := gridUniforms{
		uColor: axisColors[axes[0]].Linear(), vColor: axisColors[axes[1]].Linear(), lineColor: gridColor.Linear(),
		eye: mgl32.Vec2{float32(eye[0]), float32(eye[1])}, lineWidth: float32(p.scale),
	}
	// The grid is drawn a little behind its plane, so that a floor in it wins.
	for i, clip := range [3]mgl64.Vec2{{-1, -1}, {-1, 3}, {3, -1}} {
		clip = clip.Sub(p.jitter)
		across := inGrid(c.Right().Mul(clip[0] * half * p.aspect).Sub(c.Up().Mul(clip[1] * half)))
		origin, direction := mgl64.Vec3{0, 0, height}, forward
		var depth float64
		if c.Orthographic {
			origin = origin.Add(across)
			depth = (c.Far+origin[2]/direction[2]-c.Height/1000)/(c.Far-c.Near) - 2e-7
			if p.gridFacesView {
				depth = 0 // behind everything, like the paper of a plan
			}
		} else {
			direction = direction.Add(across)
			depth = c.Near * (c.Far*-direction[2]/height*0.998 - 1) / (c.Far - c.Near)
		}
		u.origin[i], u.direction[i] = narrow(origin, depth), narrow(direction, 0)
	}
	pixel := 2 * c.HalfHeight(math.Abs(height)) / float64(p.height) * p.scale
	for i, level := range gridLevels(p.grid, pixel) {
		phase := func(at float64) float32 { return float32(math.Mod(at/level.size, 1)) }
		u.levels[i] = mgl32.Vec4{phase(eye[0]), phase(eye[1]), float32(1 / level.size), float32(level.strength)}
	}
	if !c.Orthographic {
		reach := min(max(40*math.Abs(height), 100*p.grid.Spacing), c.Far)
		u.reach = float32(1 / (reach * reach))
	}
	p.f.Bind(p.newSet(gridLayout, 0, vk.Binding{Data: p.f.Stage(vk.BytesOf(&u))}))
	p.f.Draw(3, 1)
}

type gridLevel struct{ size, strength float64 }

// gridLevels picks three sizes of cell, from the finest that can be seen where a
// pixel is smallest. As that one fades out in the shader, the coarsest fades in.
func gridLevels(grid engine.Grid, pixel float64) (levels [3]gridLevel) {
	const faded = 4 // pixels a cell
	major := float64(max(grid.Major, 2))
	// Beyond the major lines, levels are far enough apart for three to fill the view.
	ratio := math.Pow(major, math.Ceil(math.Log(8)/math.Log(major)-1e-9))
	finest := max(grid.Spacing, 1e-9)
	next := finest * major
	for next < math.MaxFloat32 && finest < faded*pixel {
		finest, next, major = next, next*ratio, next/finest
	}
	previous := finest / major
	entering := min(max(math.Log(faded*pixel/previous)/math.Log(major), 0), 1)
	return [3]gridLevel{{finest, 1}, {next, 1}, {next * ratio, entering}}
}
