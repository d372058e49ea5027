package inspectops

import (
	"bytes"
	"fmt"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/internal/scene/measure"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// BenchmarkInspectUnpacked times measuring a scene in which a model of many nodes was unpacked.
func BenchmarkInspectUnpacked(b *testing.B) {
	for _, count := range []int{6_000, 60_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			model := *assets.Primitive("cube")
			model.Nodes = make([]assets.Node, count)
			for i := range model.Nodes {
				model.Nodes[i] = assets.NewNode(fmt.Sprint("N", i), assets.None)
				model.Nodes[i].Mesh, model.Nodes[i].Position = 0, mgl32.Vec3{float32(i), 0, 0}
			}
			must := func(_ any, err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			var glb bytes.Buffer
			must(nil, export.WriteModel(&glb, &model))
			dir, ed := assettest.NewDir(b), core.New(core.Options{})
			dir.Write("many.glb", glb.Bytes())
			dir.WriteText("main.scene.yaml", scene)
			Register(ed)
			must(ed.Open(dir.Root))
			must(ed.Exec("create many.glb"))
			must(ed.Exec("unpack-model"))
			for d := ed.Active(); b.Loop(); {
				d.LoadAssets()
				if got := measure.World(d.World(), d.Library()).Triangles; got != 12*count {
					b.Fatalf("there are %d triangles", got)
				}
			}
			must(nil, ed.CloseAll())
		})
	}
}
