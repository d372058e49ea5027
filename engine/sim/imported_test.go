package sim

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/assets"
)

func TestAnImportSettingMakesAModelSolid(t *testing.T) {
	var ball bytes.Buffer
	if err := WriteModel(&ball, assets.Primitive("sphere")); err != nil {
		t.Fatal(err)
	}
	// The ball is 10 m across, so its box lies at a height of 10 m and its surface, 3 m off its middle, at 9 m.
	for setting, height := range map[string]float64{"none": 0, "box": 10, "mesh": 9} {
		s := newScene(t)
		s.library = assets.NewLibrary(fstest.MapFS{
			"ball.glb": {Data: ball.Bytes()}, "ball.glb.meta": {Data: []byte("diorama: 1\nscale: 10\ncollider: " + setting + "\n")},
		}, assets.Options{})
		t.Cleanup(s.library.Close)
		s.block(0, -0.5, 0, 40, 1, 40)
		s.add("Ball", 0, 5, 0, "model.asset=ball.glb")
		player := s.player(3, 0)
		s.w.Transforms.Mut(player).Position[1] = 11
		s.start()
		s.run(2)
		s.expectAt(player, 3, height, 0, 0.35)
	}
}
