package character

import (
	"bytes"
	"math"
	"testing"

	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

func TestVariantsAreSmallAndStandOnTheOrigin(t *testing.T) {
	for _, v := range Variants() {
		model := Build(v)
		var file bytes.Buffer
		if err := export.WriteModel(&file, model); err != nil || file.Len() > 300<<10 {
			t.Errorf("%s: %d bytes, %v", v, file.Len(), err)
		}
		// A plume may stand a little above the head.
		if b := model.Bounds; b.Min[1] != 0 || b.Max[1] < Height-1e-6 || b.Max[1] > Height+0.1 {
			t.Errorf("%s is from %g to %g m", v, b.Min[1], b.Max[1])
		}
		if eyes := model.Meshes[1].Surfaces[0]; eyes.Normals[0][2] < 0.99 || eyes.Positions[0][2] <= 0 {
			t.Errorf("%s does not face +Z", v)
		}
	}
}

func TestPlantedFeetMoveWithTheGround(t *testing.T) {
	model := Build(Hero)
	for clip, g := range map[int]gait{1: walk, 2: run} {
		ankle := func(frame int) vec {
			pose, err := anim.PoseModel(model, clip, float64(frame)/framesPerSecond)
			if err != nil {
				t.Fatal(err)
			}
			return pose.Nodes[footL].Translation()
		}
		for frame := 1; float32(frame) < g.stance*float32(g.frames); frame++ {
			if speed := (ankle(frame - 1)[2] - ankle(frame)[2]) * framesPerSecond; math.Abs(float64(speed/g.speed-1)) > 0.15 {
				t.Errorf("%s, frame %d: the foot moves back at %g m/s, want %g", model.Clips[clip].Name, frame, speed, g.speed)
			}
		}
	}
}
