package render

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

func (s *studio) grid() *engine.Grid {
	return ecs.StoreOf[engine.Grid](s.World.ECS).Mut(s.World.Root())
}

// brightestNear allows for a line that falls between two pixels.
func (p photo) brightestNear(point mgl64.Vec3) (best color.NRGBA) {
	at := p.pixelOf(point)
	for i := range 9 {
		if c := p.NRGBAAt(at.X+i%3-1, at.Y+i/3-1); int(c.R)+int(c.G)+int(c.B) >= int(best.R)+int(best.G)+int(best.B) {
			best = c
		}
	}
	return best
}

func TestGridLiesInItsPlaneWithColouredAxes(t *testing.T) {
	for plane, degrees := range map[string]mgl64.Vec3{"xz": {-70, 0, 0}, "xy": {10, 15, 0}, "yz": {10, 75, 0}} {
		for _, orthographic := range []bool{false, true} {
			s := newStudio(t)
			s.darken()
			s.Editor.Grid, s.Width, s.Height, s.Camera.Orthographic = true, 200, 200, orthographic
			*s.grid() = engine.Grid{Spacing: 2, Major: 10, Plane: plane, Height: 1}
			axes := gridAxes(plane)
			point := func(u, v float64) (p mgl64.Vec3) {
				p[axes[0]], p[axes[1]], p[axes[2]] = u, v, 1
				return p
			}
			s.lookFrom(mgl64.Vec3{}, degrees)
			s.Camera.Position = point(0, 0).Sub(s.Camera.Forward().Mul(12))
			p := s.shoot()
			s.expect(plane+": a cell", p.brightestNear(point(1, 1)), rgb(0), 0)
			if line := p.brightestNear(point(2, 1)); line.G < 25 {
				t.Errorf("%s: a line is %v", plane, line)
			}
			for i, on := range []mgl64.Vec3{point(1, 0), point(0, 1)} {
				c := p.brightestNear(on)
				if channels := [3]uint8{c.R, c.G, c.B}; channels[axes[i]] != max(c.R, c.G, c.B) || channels[axes[i]] < 120 {
					t.Errorf("%s: axis %d is %v", plane, axes[i], c)
				}
			}
		}
	}
}

func TestPictureIsTheSameFarFromTheOrigin(t *testing.T) {
	shoot := func(offset mgl64.Vec3) photo {
		s := newStudio(t)
		s.Editor.Grid, s.Width, s.Height = true, 160, 120
		s.lookFrom(offset.Add(mgl64.Vec3{0.3, 1.7, 3.1}), mgl64.Vec3{-35, 0, 0})
		_, material := s.shape("cube", offset.Add(mgl64.Vec3{0.123, 0.5, 0.456}), 0xcccccc)
		material.Grid = true
		return s.shoot()
	}
	if share := differing(shoot(mgl64.Vec3{1000, 0, 1000}).NRGBA, shoot(mgl64.Vec3{1e8, 0, -1e8}).NRGBA, 8); share > 0.002 {
		t.Errorf("%.1f%% of the pixels differ 100,000 km away", 100*share)
	}
}

// However the view zooms, no level appears or vanishes at once.
func TestGridLevelsCrossFade(t *testing.T) {
	for _, major := range []int{2, 5, 10, 100} {
		grid := engine.Grid{Spacing: 0.5, Major: major}
		weights := func(pixel float64) map[float64]float64 {
			all := map[float64]float64{}
			for _, level := range gridLevels(grid, pixel) {
				all[level.size] = level.strength * mgl64.Clamp(level.size/pixel/36-0.11, 0, 1)
			}
			return all
		}
		for pixel := 1e-4; pixel < 1e4; pixel *= 1.01 {
			before, after := weights(pixel), weights(pixel*1.01)
			for _, sizes := range []map[float64]float64{before, after} {
				for size := range sizes {
					if math.Abs(before[size]-after[size]) > 0.05 {
						t.Fatalf("major %d: cells of %v jump from %.2f to %.2f at %v a pixel", major, size, before[size], after[size], pixel)
					}
				}
			}
		}
	}
}

func TestOutlinesSurroundDescendantsAndLinesHideBehindMeshes(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.Camera.Orthographic, s.Camera.Height = true, 6
	group := s.spawn(mgl64.Vec3{})
	child, _ := s.shape("cube", mgl64.Vec3{-2, 0, 0}, 0)
	if err := s.World.Place(child, group, 0); err != nil {
		t.Fatal(err)
	}
	s.Editor.Hovered, _ = s.shape("cube", mgl64.Vec3{2, 0, 0}, 0)
	s.shape("cube", mgl64.Vec3{}, 0)
	s.Editor.Selected = view.Set{Entities: []ecs.Entity{group}, Version: 1}
	s.Overlay = &view.Overlay{Lines: view.Lines{{From: mgl64.Vec3{0, -2, -1}, To: mgl64.Vec3{0, 2, -1}, Color: rgb(0x33cc66), Width: 4}}}
	p := s.shoot()
	s.expect("beside the selected child", p.at(-1.47, 0, 0), rgb(0xf57014), 2)
	s.expect("on it", p.at(-2, 0, 0), rgb(0), 0)
	s.expect("beside the unselected cube", p.at(0.53, 0, 0), rgb(0), 0)
	if c := p.at(2.53, 0, 0); c.B < 150 || c.B <= c.R {
		t.Errorf("beside the hovered cube is %v", c)
	}
	s.expect("the line", p.at(0, 1, 0), rgb(0x33cc66), 1)
	s.expect("the line behind a cube", p.at(0, 0, 0), rgb(0), 0)
}

func TestWireframeLeavesFacesOpen(t *testing.T) {
	s := newStudio(t)
	s.Mode = view.Wireframe
	s.shape("cube", mgl64.Vec3{}, 0xff0000)
	p := s.shoot()
	s.expect("an edge", p.brightestNear(mgl64.Vec3{0.5, 0.1, 0.5}), color.NRGBA(wireColor), 1)
	s.expect("a face", p.at(0.15, 0, 0.5), color.NRGBA(plainBackground), 1)
}
