package render

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

var update = flag.Bool("update", false, "write the reference images anew")

// showcase fills a studio with a little of everything.
func (s *studio) showcase() {
	s.lookFrom(mgl64.Vec3{3, 2.6, 5.5}, mgl64.Vec3{-19, 28, 0})
	s.World.Materials.Mut(s.floor(7, 0x9a9da3)).Grid = true
	cube, _ := s.shape("cube", mgl64.Vec3{-1.6, 0.5, 0}, 0xcc331a)
	_, gold := s.shape("sphere", mgl64.Vec3{0, 0.5, 0}, 0xffd080)
	gold.Metallic, gold.Roughness = 1, 0.25
	s.shape("stairs", mgl64.Vec3{1.6, 0.5, -0.5}, 0xcccccc)
	_, glass := s.shape("capsule", mgl64.Vec3{-0.5, 1, -2}, 0x80c0ff)
	glass.Color.A = 128
	_, neon := s.shape("torus", mgl64.Vec3{0.5, 0.2, 1.8}, 0)
	neon.Emissive, neon.EmissiveStrength = engine.RGB(0x30a0ff), 4
	s.Editor.Selected = view.Set{Entities: []ecs.Entity{cube}, Version: 1}
	s.environment().Bloom, s.environment().Occlusion = 1, 1
}

// The tolerance leaves room for other drivers' filtering and sample positions.
func TestReferenceImages(t *testing.T) {
	for name, prepare := range map[string]func(*studio){
		"day": func(s *studio) { s.Editor.Grid = true },
		"night": func(s *studio) {
			env := s.environment()
			env.Intensity, env.FogDensity, env.FogColor = 0.05, 0.02, engine.RGB(0x101828)
			s.light(engine.PointLight, mgl64.Vec3{-0.8, 1.6, 1.2}, mgl64.Vec3{}).Color = engine.RGB(0xff9040)
			s.light(engine.SpotLight, mgl64.Vec3{3, 3, 1}, mgl64.Vec3{-55, 50, 0}).Color = engine.RGB(0xa0c0ff)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			s.Width, s.Height, s.Quality = 320, 200, view.High
			s.showcase()
			prepare(s)
			got, path := s.shoot().NRGBA, filepath.Join("testdata", name+".png")
			var file bytes.Buffer
			if *update {
				if err := png.Encode(&file, got); err != nil || os.WriteFile(path, file.Bytes(), 0o644) != nil {
					t.Fatal("cannot write", path, err)
				}
			}
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			reference, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			want := image.NewNRGBA(got.Rect)
			draw.Draw(want, want.Rect, reference, image.Point{}, draw.Src)
			if slight, gross := differing(got, want, 4), differing(got, want, 32); slight > 0.05 || gross > 0.005 {
				t.Errorf("%.1f%% of the pixels differ from %s, %.1f%% grossly; if that is meant, run go test -update and look", 100*slight, path, 100*gross)
			}
		})
	}
}
