package render_test

import (
	"bytes"
	"image"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/internal/scene/measure"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
)

// posableFigure is the sample character with more clips: one that morphs it under
// its skin, and one whose root ends 10 m away.
func posableFigure(t *testing.T) []byte {
	m := character.Build(character.Hero)
	body := m.Node("Body")
	m.Meshes[0].Targets, m.Nodes[body].Weights = []string{"Wide"}, []float32{0}
	for i := range m.Meshes[0].Surfaces {
		s := &m.Meshes[0].Surfaces[i]
		s.Targets = []assets.MorphTarget{{}}
		for _, p := range s.Positions {
			s.Targets[0].Positions = append(s.Targets[0].Positions, mgl32.Vec3{p[0], 0, 0})
		}
	}
	for _, mesh := range m.Meshes {
		for i := range mesh.Surfaces {
			mesh.Surfaces[i].Colors = nil // the test paints it in one colour
		}
	}
	with := func(name string, track assets.Track) assets.Clip {
		return assets.Clip{Name: name, Duration: 1, Tracks: append([]assets.Track{track}, m.Clips[2].Tracks...)}
	}
	m.Clips = append(m.Clips,
		with("Swell", assets.Track{Node: body, Property: assets.Weights, Times: []float32{0, 1}, Values: []float32{0, 1}}),
		with("Leave", assets.Track{Times: []float32{0, 1}, Values: []float32{0, 0, 0, 10, 0, 0}}))
	var file bytes.Buffer
	if err := export.WriteModel(&file, m); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// cpuSilhouette marks the pixels whose centres the posed triangles cover.
func cpuSilhouette(f *view.Frame) []bool {
	covered, size := make([]bool, f.Width*f.Height), mgl64.Vec2{float64(f.Width), float64(f.Height)}
	for _, e := range f.World.Models.Entities() {
		for triangle := range anim.Triangles(f.World.Geometry(e, f.Library), f.World.Skinnings.Get(e)) {
			var p [3]mgl64.Vec2
			var box image.Rectangle
			for i, corner := range triangle {
				p[i], _ = f.Camera.Project(f.World.Matrix(e).Point(corner), size)
				x, y := int(math.Floor(p[i][0])), int(math.Floor(p[i][1]))
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
			box = box.Intersect(image.Rect(0, 0, f.Width, f.Height))
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					left := func(a, b mgl64.Vec2) bool {
						return (b[0]-a[0])*(float64(y)+0.5-a[1]) > (b[1]-a[1])*(float64(x)+0.5-a[0])
					}
					if side := left(p[0], p[1]); side == left(p[1], p[2]) && side == left(p[2], p[0]) {
						covered[y*f.Width+x] = true
					}
				}
			}
		}
	}
	return covered
}

func TestThePictureAgreesWithTheCPUPose(t *testing.T) {
	renderer, err := render.New(render.Options{Debug: render.DebugOptions{Validate: true}, Warn: func(message string) { t.Error(message) }})
	if err != nil {
		t.Fatal(err)
	}
	defer renderer.Close()
	library := assets.NewLibrary(fstest.MapFS{"figure.glb": {Data: posableFigure(t)}}, assets.Options{})
	defer library.Close()

	for name, animators := range map[string][]engine.Animator{
		"skinned":           {{Clip: "Attack", Start: 0.27}},
		"morphed":           {{Clip: "Swell", Start: 0.9}},
		"far from its root": {{Clip: "Leave", Start: 1}},
		"instanced":         {{Clip: "Run", Start: 0.1}, {}, {Clip: "Swell", Start: 0.7}, {Clip: "Attack", Start: 0.45}},
	} {
		w := engine.NewWorld(engine.NewRegistry())
		for i, animator := range animators {
			e, _ := w.Spawn(uuid.New(), "Figure", 0)
			w.Transforms.Set(e, engine.Transform{Position: mgl64.Vec3{1.6 * float64(i), 0, 0}, Rotation: mgl64.Vec3{0, -20, 0}, Scale: mgl64.Vec3{1, 1, 1}})
			w.Models.Set(e, engine.Model{Asset: assets.Ref{Path: "figure.glb"}})
			w.Materials.Set(e, engine.Material{Color: engine.RGB(0xff00ff), Unlit: true, DoubleSided: true})
			w.Animators.Set(e, animator)
		}
		if _, err := anim.PoseWorld(w, library, "", 0); err != nil {
			t.Fatal(err)
		}
		// The camera frames the box that inspect reports.
		report := measure.World(w, library)
		frame := view.Frame{World: w, Library: library, Width: 256, Height: 192, MSAA: 1, Quality: view.Low}
		frame.Camera = view.DefaultCamera().Framing(geom.Box{Min: report.Min, Max: report.Max}, 256.0/192)
		picture, err := renderer.Image(&frame)
		if err != nil {
			t.Fatal(err)
		}
		differing := func() (count, area int) {
			for i, covered := range cpuSilhouette(&frame) {
				c := picture.NRGBAAt(i%frame.Width, i/frame.Width)
				if drawn := c.R > 200 && c.G < 60 && c.B > 200; drawn != covered {
					count++
				}
				if covered {
					area++
				}
			}
			return count, area
		}
		if count, area := differing(); area < 1000 || count*100 > area {
			t.Errorf("%s: %d pixels differ from the CPU's silhouette of %d", name, count, area)
		}
		for w.Skinnings.Len() > 0 {
			w.Skinnings.Remove(w.Skinnings.Entities()[0])
		}
		if count, area := differing(); count*10 < area {
			t.Errorf("%s: the picture is within %d pixels of the rest pose, so it proves nothing", name, count)
		}
	}
}
