package sim

import (
	"bytes"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/test/rigtest"
)

func TestCharactersUseTheirSourcesBlendAndAttackLayer(t *testing.T) {
	files, f := fstest.MapFS{}, rigtest.Mixamo.Figure()
	for name, reach := range map[string]float64{"hero": -1, "Idle": 0, "Walking": 25, "Punching": 5} {
		model := rigtest.VRM.Figure().Model(name, true)
		if reach >= 0 {
			model = f.Model(name, false, f.Clip("mixamo.com", 0.5, f.Walk(reach, 0, reach/15)))
		}
		var glb bytes.Buffer
		if err := WriteModel(&glb, model); err != nil {
			t.Fatal(err)
		}
		files[name+".glb"] = &fstest.MapFile{Data: glb.Bytes()}
	}
	const sources = "animator.sources=[Idle.glb, Walking.glb, Punching.glb]"
	east := Input{Move: mgl64.Vec2{1, 0}}
	start := func(settings ...string) (*scene, ecs.Entity) {
		s := newScene(t)
		s.library = assets.NewLibrary(files, assets.Options{})
		t.Cleanup(s.library.Close)
		player := s.player(0, 0, append(settings, "model.asset=hero.glb", "character.speed=2", sources)...)
		s.act(east, 0.5)
		return s, player
	}
	s, player := start()
	a := s.w.Animators.Get(player)
	s.expect(a.Clip == "Walking" && a.InPlace, "it plays %+v", a)

	s, player = start("animator.blend=[{clip: Idle}, {clip: Walking}]", "animation_layers.layers=[{clip: Punching, mask: [spine]}]")
	a, layer := s.w.Animators.Get(player), &ecs.StoreOf[engine.AnimationLayers](s.w.ECS).Get(player).Layers[0]
	s.expect(a.Clip == "" && math.Abs(a.Parameter-2) < 0.03 && layer.Weight == 0, "it plays %+v under %+v", a, layer)
	east.Attack = true
	s.act(east, 0.1)
	s.expect(a.Clip == "" && layer.Weight == 1 && layer.Take == 1, "attacking, it plays %+v under %+v", a, layer)
	s.act(Input{}, 0.5)
	s.expect(a.Parameter == 0, "standing, its speed is %g", a.Parameter)
}
