package export_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/test/rigtest"
)

func TestAnExportBakesRetargetedClipsAndLeavesHiddenNodesOut(t *testing.T) {
	figure, hero := rigtest.Mixamo.Figure(), character.Build(character.Hero)
	source := fstest.MapFS{
		"hero.glb":      glb(hero),
		"Strolling.glb": glb(figure.Model("", false, figure.Clip("mixamo.com", 1, figure.Walk(25, 0, 2)))),
		"hero.glb.meta": file("clips: {Step: {take: Walk, to: 0.5, events: {footfall: [0.25]}}}"),
		"main.scene.yaml": file(`diorama: 1
entities:
  - name: Whole
    components: {model: {asset: hero.glb}, animator: {sources: [Strolling.glb]}}
  - name: Blind
    components: {model: {asset: hero.glb, hidden: [Eyes]}, animator: {sources: [Strolling.glb]}}
`),
	}
	out := exported(t, source)
	for _, clip := range []string{"Strolling", "Step", "Idle"} {
		got, want := posed(t, out, "out.glb", clip), posed(t, source, "main.scene.yaml", clip)
		want.Clips[5].Name = "Strolling" // in its own file it is mixamo.com
		if expectAlike(t, got, want); want.Triangles >= 2*hero.Triangles() {
			t.Errorf("%d triangles are counted", want.Triangles)
		}
	}
	if clips := modelIn(t, out, "out.glb").Clips; len(clips) != 6 || !bytes.Contains(out["out.glb"].Data, []byte(`{"name":"footfall","time":0.25}`)) {
		t.Errorf("it has %d clips, or lacks the event", len(clips))
	}
}
