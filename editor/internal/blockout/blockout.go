// Package blockout has the viewport tools and commands that make and change blocks.
package blockout

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

type vec = mgl64.Vec3

// Install adds the block, face and cut tools, a block's handles, and their commands.
func Install(t *tools.Tools) {
	draw := &drawTool{shape: block.Box, height: 3}
	t.Add(tools.Mode{
		Name: "block", Title: "Block Tool", Key: "K", Icon: "block", Tool: draw, Handles: true, Buttons: []string{"hollow", "carve", "stairwell"},
		Options: []tools.Option{
			{Name: "block-shape", Label: "Shape", Choice: &draw.shape, Choices: block.Shapes()},
			{
				Name: "block-walls", Label: "Walls", Help: "Makes a room with walls this thick. 0 makes a solid block", Unit: "m", Number: &draw.walls, Max: 100,
				Shown: func() bool { return isUpright(draw.shape) },
			},
		},
	})
	faces := &faceTool{}
	t.Add(tools.Mode{Name: "face", Title: "Face Tool", Key: "J", Icon: "face", Tool: faces, Options: []tools.Option{{
		Name: "face-material", Label: "Material", Help: "A click gives a face this material", Asset: &faces.material,
		Accept: func(path string) bool { return catalog.TypeOf(path) == catalog.Material },
	}}})
	cuts := &cutTool{shape: block.Box}
	t.Add(tools.Mode{Name: "cut", Title: "Cut Tool", Key: "Shift+K", Icon: "cut", Tool: cuts, Handles: true, Options: []tools.Option{
		{Name: "cut-shape", Label: "Shape", Choice: &cuts.shape, Choices: []string{block.Box, block.Arch, block.Cylinder}},
	}})
	t.AddHandles(handlesOf)
	t.AddToAllModes(outlineTool{})
	t.Editor().Register(append(actions(), stairwellAction(t))...)
}

// isUpright reports whether a shape has the same outline at every height.
func isUpright(shape string) bool {
	return shape == block.Box || shape == block.Cylinder || shape == block.Prism
}

func field(w *engine.World, name string) *engine.Field {
	return engine.SchemaOf[block.Block](w.Registry).Field(name)
}

// visibleBlocks accepts the blocks that can be seen and chosen.
func visibleBlocks(v *tools.Viewport) func(ecs.Entity) bool {
	return func(e ecs.Entity) bool { return block.Of(v.Doc.World(), e) != nil && v.Selectable(e) }
}

// FaceNames lists the faces of the active block, for the inspector to offer.
func FaceNames(d *core.Document) []string { return block.FaceNames(d.World(), d.Selection().Active()) }
