package render

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/samples/character"
)

func TestTurningRoundWaitsForNoPipelineAndUploadsNoMesh(t *testing.T) {
	s := newStudio(t)
	s.ownRenderer(Options{})
	s.renderer.gpu.profile = gpuProfile
	s.floor(100, 0x808080)
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-50, 30, 0}).Shadows = false
	s.light(engine.PointLight, mgl64.Vec3{0, 2, 20}, mgl64.Vec3{}).Range = 4
	s.shape("torus", mgl64.Vec3{1, 1, 20}, 0xff0000)
	s.shape("cube", mgl64.Vec3{0, 1, 400}, 0xff0000)
	s.pose(s.model(s.saveModel("hero.glb", character.Build(character.Hero)), mgl64.Vec3{0, 0, 20}), 0, 0.2)
	s.lookFrom(mgl64.Vec3{0, 1, 0}, mgl64.Vec3{})
	v, draw := s.viewport()
	draw()
	s.renderer.levels.Wait()
	for draw(); v.preloading; {
		draw()
	}
	s.renderer.gpu.pipelines.spare.Wait()
	for _, m := range s.renderer.gpu.content.meshes {
		if m.pool == nil {
			t.Errorf("a mesh of %d vertices is not on the GPU", len(m.surface.Positions))
		}
	}

	s.lookFrom(mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 180, 0})
	if _, _, err := v.Draw(&s.Frame); err != nil || v.waiting {
		t.Errorf("waiting is %v, the error %v", v.waiting, err)
	}
	if stats := v.Stats(); stats.Culling.Specks != 1 || stats.Lights != 2 || stats.ShadowMaps == 0 {
		t.Errorf("the new view has no speck, lamp or shadow: %+v", stats)
	}
}
