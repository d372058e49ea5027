package render

import (
	"errors"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

func (s *studio) viewport() (v *Viewport, draw func() view.Stats) {
	v = s.renderer.NewViewport()
	s.Cleanup(v.Close)
	return v, func() view.Stats {
		s.Helper()
		for first := true; first || v.waiting; first = false {
			s.renderer.gpu.pipelines.urgent.Wait()
			if _, _, err := v.Draw(&s.Frame); err != nil {
				s.Fatal(err)
			}
		}
		return v.Stats()
	}
}

func (s *studio) ownRenderer(options Options) {
	var err error
	if s.renderer, err = New(validating(options)); err != nil {
		s.Fatal(err)
	}
	s.Cleanup(s.renderer.Close)
}

func TestViewportDrawsOnlyWhatChanged(t *testing.T) {
	s := newStudio(t)
	var cubes []ecs.Entity
	for i := range 1000 {
		e, _ := s.shape("cube", mgl64.Vec3{float64(i%10) * 2, 0, float64(i/10) * -2}, 0xcccccc)
		cubes = append(cubes, e)
	}
	_, draw := s.viewport()
	draw()
	version := s.renderer.Version()
	s.World.SetName(cubes[0], "Renamed")
	if draw(); s.renderer.Version() != version {
		t.Error("a viewport in which nothing visible changed was drawn again")
	}
	s.Editor.Hovered = cubes[0]
	if stats := draw(); stats.Pictures != 1 || s.renderer.Version() == version {
		t.Errorf("hovering drew the scene %d times, or no outline", stats.Pictures)
	}
	s.Camera.Position[0]++
	if stats := draw(); stats.Pictures != 2 || stats.Uploaded != 0 {
		t.Errorf("moving the camera: %d pictures, %d bytes uploaded", stats.Pictures, stats.Uploaded)
	}
	s.World.Transforms.Mut(cubes[500]).Position[1] = 0.01
	if stats := draw(); stats.Uploaded != instanceSize {
		t.Errorf("moving one cube uploaded %d bytes", stats.Uploaded)
	}
	s.environment().Exposure = 1
	if stats := draw(); stats.Pictures != 4 || stats.ShadowMaps != 0 {
		t.Errorf("changing the exposure: %d pictures, %d shadow maps drawn", stats.Pictures, stats.ShadowMaps)
	}
}

func TestOnlyNeededPassesRun(t *testing.T) {
	s := newStudio(t)
	s.showcase()
	s.Quality, s.Timed = view.High, true
	_, draw := s.viewport()
	names := func() (names []string) {
		draw()
		if err := s.renderer.gpu.Wait(); err != nil {
			t.Fatal(err)
		}
		for _, pass := range draw().Passes {
			if names = append(names, pass.Name); pass.Name == "scene" && pass.GPU <= 0 {
				t.Error("the scene pass has no GPU time")
			}
		}
		return names
	}
	all := []string{"instances", "sun shadows", "occlusion depth", "occlusion", "occlusion blur", "scene", "bloom", "tone map", "outline mask", "copy", "outline"}
	if got := names(); !slices.Equal(got, all) {
		t.Errorf("with everything on, the passes are %q", got)
	}
	s.Mode, s.Editor.Selected = view.Unlit, view.Set{}
	if got := names(); !slices.Equal(got, []string{"instances", "scene", "tone map", "copy"}) {
		t.Errorf("unlit, the passes are %q", got)
	}
}

func TestAutoQualityEndsInAFullPicture(t *testing.T) {
	s := newStudio(t)
	s.Quality = view.Auto
	s.shape("torus", mgl64.Vec3{0, -0.5, 2}, 0xcc331a)
	v, _ := s.viewport()
	if _, _, err := v.Draw(&s.Frame); err != nil {
		t.Fatal(err)
	}
	if _, again, _ := v.Draw(&view.Frame{}); again {
		t.Error("a viewport without an area asks to be drawn again")
	}
	for again, start := true, time.Now(); again; time.Sleep(10 * time.Millisecond) {
		var err error
		if _, again, err = v.Draw(&s.Frame); err != nil || time.Since(start) > time.Minute {
			t.Fatal("the viewport does not come to rest:", err)
		}
	}
	if stats := v.Stats(); stats.Reduced || stats.Samples != 4 || stats.Width != s.Width {
		t.Errorf("at rest: %+v", stats)
	}
	averaged, err := s.renderer.gpu.Read(v.picture.result)
	if err != nil {
		t.Fatal(err)
	}
	if share := differing(averaged, s.shoot().NRGBA, 16); share > 0.01 {
		t.Errorf("%.1f%% of the pixels differ from a picture with MSAA", 100*share)
	}
}

func TestDynamicResolutionShrinksSlowPicturesAndIgnoresOneHiccup(t *testing.T) {
	var p dynamicResolution
	settle := func(full time.Duration) {
		for range 12 {
			p.observe(time.Duration(float64(full) * p.scale() * p.scale()))
		}
	}
	p.observe(time.Second)
	if settle(20 * time.Millisecond); p.scale() != 1 {
		t.Errorf("quick pictures shrank to %v", p.scale())
	}
	if settle(180 * time.Millisecond); p.scale() != 0.5 {
		t.Errorf("pictures of four times the budget shrank to %v", p.scale())
	}
	if settle(20 * time.Millisecond); p.scale() != 1 {
		t.Errorf("pictures that got quick stay at %v", p.scale())
	}
}

func TestOddSizesCamerasAndTransformsAreSurvived(t *testing.T) {
	s := newStudio(t)
	s.Editor.Grid = true
	s.shape("cube", mgl64.Vec3{}, 0xcc331a)
	want := s.shoot().at(0, 0, 0.5)
	for _, scale := range []float64{0, 1e-30, 1e300, math.NaN()} {
		e, _ := s.shape("cube", mgl64.Vec3{0, 0, 9}, 0xffffff)
		s.World.Transforms.Mut(e).Scale = mgl64.Vec3{scale, scale, scale}
	}
	s.shape("cube", mgl64.Vec3{1e20, 0, 0}, 0xffffff)
	s.expect("a cube among absurd ones", s.shoot().at(0, 0, 0.5), want, 3)
	_, draw := s.viewport()
	for _, size := range [][2]int{{0, 0}, {1, 1}, {301, 3}, {50, 0}, {3, 301}} {
		s.Width, s.Height = size[0], size[1]
		draw()
	}
	for _, camera := range []view.Camera{{}, {Position: mgl64.Vec3{math.NaN()}}, {Orthographic: true, Near: 5, Far: 5}} {
		s.Camera = camera
		draw()
	}
}

func TestLostDeviceIsReplaced(t *testing.T) {
	s := newStudio(t)
	s.ownRenderer(Options{})
	s.Mode = view.Unlit
	_, material := s.shape("cube", mgl64.Vec3{}, 0xffffff)
	material.Texture = s.saveImage("green.png", 2, 2, func(int, int) color.NRGBA { return rgb(0x00ff00) })
	s.shoot()
	s.renderer.gpu.Lose()
	s.expect("the cube on a new device", s.shoot().at(0, 0, 0.5), rgb(0x00ff00), 0)
	if said := takeWarnings(); len(said) != 1 || !strings.Contains(said[0], "device lost") {
		t.Errorf("the warnings are %q", said)
	}
}

// Wherever in a frame memory runs out, the error says so and the next frame is right.
func TestOutOfMemoryIsSurvivedAtEveryStep(t *testing.T) {
	s := newStudio(t)
	s.Mode, s.Width, s.Height = view.Unlit, 32, 32
	_, material := s.shape("sphere", mgl64.Vec3{}, 0xffffff)
	material.Texture = s.saveImage("green.png", 32, 32, func(int, int) color.NRGBA { return rgb(0x00ff00) })
	g, failures := s.renderer.gpu, 0
	defer g.LimitMemory(0)
	for room := 1; ; room += 4000 {
		if s.renderer.still != nil {
			s.renderer.still.Close()
			s.renderer.still = nil
		}
		if err := g.Wait(); err != nil {
			t.Fatal(err)
		}
		g.LimitMemory(g.Memory().Used + room)
		_, err := s.renderer.Image(&s.Frame)
		g.LimitMemory(0)
		s.expect("the next picture", s.shoot().at(0, 0, 0.5), rgb(0x00ff00), 0)
		if err == nil {
			break
		}
		if failures++; !errors.Is(err, vk.ErrOutOfMemory) {
			t.Fatal(err)
		}
	}
	if failures < 4 {
		t.Errorf("memory ran out only %d times", failures)
	}

	s.Mode, s.Quality = view.Lit, view.Ultra
	g.LimitMemory(g.Memory().Used + 24<<20)
	_, draw := s.viewport()
	if stats, said := draw(), takeWarnings(); stats.Samples != 1 || len(said) != 1 {
		t.Errorf("a viewport short of memory has %d samples and says %q", stats.Samples, said)
	}
}

func TestReloadsLeaveMemoryFlat(t *testing.T) {
	s := newStudio(t)
	s.Mode, s.Width, s.Height = view.Unlit, 16, 16
	e := s.model(assets.Ref{Path: "ball.glb"}, mgl64.Vec3{})
	s.World.Materials.Set(e, engine.Material{Color: engine.RGB(0xffffff), Texture: assets.Ref{Path: "skin.png"}})
	sphere := assets.Primitive("sphere")
	measure := func(from, to int) (vk.Memory, int) {
		for i := from; i < to; i++ {
			model := &assets.Model{Nodes: slices.Clone(sphere.Nodes), Meshes: sphere.Meshes, Materials: sphere.Materials}
			model.Nodes[0].Position = mgl32.Vec3{float32(i) / 1000, 0, 0}
			s.saveModel("ball.glb", model)
			s.saveImage("skin.png", 64, 64, func(int, int) color.NRGBA { return rgb(uint32(i)) })
			s.expect("the reloaded texture", s.shoot().at(0.1, 0, 0.5), rgb(uint32(i)), 1)
		}
		if err := s.renderer.gpu.Wait(); err != nil {
			t.Fatal(err)
		}
		var heap runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&heap)
		return s.renderer.gpu.Memory(), int(heap.HeapAlloc)
	}
	gpuBefore, heapBefore := measure(0, 10)
	gpuAfter, heapAfter := measure(10, 210)
	if gpuAfter != gpuBefore || heapAfter > heapBefore+1<<20 {
		t.Errorf("200 reloads took the GPU from %+v to %+v, and the heap from %d to %d", gpuBefore, gpuAfter, heapBefore, heapAfter)
	}
}

func TestShadersReloadAndBrokenOnesKeepTheOld(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../shaders/glsl")); err != nil {
		t.Fatal(err)
	}
	s := newStudio(t)
	woken := make(chan bool, 16)
	var reloaded []string
	s.ownRenderer(Options{Wake: func() { woken <- true }, Debug: DebugOptions{Shaders: dir, Info: func(message string) { reloaded = append(reloaded, message) }}})
	s.Mode = view.Wireframe
	s.shape("cube", mgl64.Vec3{}, 0xffffff)
	s.shoot()
	save := func(name, old, replacement string) color.NRGBA {
		path := filepath.Join(dir, name)
		text, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		select {
		case <-woken:
		case <-time.After(time.Minute):
			t.Fatal("the saved shader went unnoticed")
		}
		return s.shoot().brightestNear(mgl64.Vec3{0.5, 0.1, 0.5})
	}
	s.expect("an edge after the edit", save("flat.frag", "pass.oneColor", "vec4(1, 1, 0, 1)"), rgb(0xffff00), 0)
	if !slices.Equal(reloaded, []string{"Reloaded shader flat.frag (1 pipelines)"}) {
		t.Errorf("reloaded %q", reloaded)
	}
	s.expect("an edge after a mistake", save("flat.frag", "vec4(1, 1, 0, 1)", "oops"), rgb(0xffff00), 0)
	if said := takeWarnings(); len(said) != 1 || !strings.Contains(said[0], "flat.frag:") || !strings.Contains(said[0], "oops") {
		t.Errorf("the warnings are %q", said)
	}
}

// BenchmarkFrame draws whole frames of a field of cubes under one sun at
// 1280x720, with the camera moving.
func BenchmarkFrame(b *testing.B) {
	for name, side := range map[string]int{"10000": 100, "100000": 317} {
		b.Run(name, func(b *testing.B) {
			s := newStudio(b)
			var err error
			if s.renderer, err = New(Options{}); err != nil {
				b.Fatal(err)
			}
			defer s.renderer.Close()
			s.Width, s.Height, s.Quality, s.MSAA, s.Camera.FOV = 1280, 720, view.High, 1, 60
			s.lookFrom(mgl64.Vec3{1, 1.6, 2.6}.Mul(float64(side)), mgl64.Vec3{-45, 0, 0})
			s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-50, 30, 0}).Shadows = false
			for i := range side * side {
				s.shape("cube", mgl64.Vec3{float64(i % side * 2), 0, float64(i / side * 2)}, 0xcccccc)
			}
			s.shoot()
			uploaded := 0
			for b.Loop() {
				s.Camera.Position[0] += 0.01
				_, stats, err := s.renderer.Measure(&s.Frame)
				if err != nil {
					b.Fatal(err)
				}
				uploaded += stats.Uploaded
			}
			b.ReportMetric(float64(uploaded)/float64(b.N), "uploaded-B/op")
		})
	}
}

func TestAFrameThatAPanicCutShortCostsOnlyARestart(t *testing.T) {
	s := newStudio(t)
	s.ownRenderer(Options{})
	s.Mode = view.Unlit
	s.shape("cube", mgl64.Vec3{}, 0xff0000)
	if _, err := s.renderer.gpu.Begin(); err != nil {
		t.Fatal(err)
	}
	s.expect("the cube", s.shoot().at(0, 0, 0), rgb(0xff0000), 0)
	if warnings := takeWarnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "unfinished") {
		t.Errorf("the warnings are %q", warnings)
	}
}
