package assetops_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// BenchmarkManyModels reports how much longer each step takes with 5,000 models than with 500.
func BenchmarkManyModels(b *testing.B) {
	for b.Loop() {
		few, many := timeSteps(b, 500), timeSteps(b, 5000)
		for step, took := range many {
			b.ReportMetric(float64(took)/float64(few[step]), step+"-growth")
			b.ReportMetric(took.Seconds(), step+"-s")
		}
	}
}

func timeSteps(b *testing.B, count int) map[string]time.Duration {
	project, outside := assettest.NewDir(b), assettest.NewDir(b)
	var scene strings.Builder
	scene.WriteString("diorama: 1\nentities:\n")
	for i := range count {
		outside.Write(fmt.Sprintf("kit/%d.glb", i), assettest.Triangle(float32(1+i)))
		fmt.Fprintf(&scene, "  - components: {model: {asset: models/kit/%d.glb}}\n", i)
	}
	project.WriteText("empty.scene.yaml", emptyScene)
	project.WriteText("main.scene.yaml", scene.String())

	options, took := assets.Options{Maintain: true}, map[string]time.Duration{}
	ed := core.New(core.Options{Assets: options})
	assetops.Install(ed, options)
	open := func(name string) {
		d, err := ed.Open(project.Path(name))
		if err != nil {
			b.Fatal(err)
		}
		d.LoadAssets()
	}
	run := func(step string, words ...string) {
		start := time.Now()
		if _, err := ed.Call(words[0], words[1:]...); err != nil {
			b.Fatal(err)
		}
		took[step] = time.Since(start)
	}
	open("empty.scene.yaml")
	run("import", "import", outside.Path("kit"))
	if err := ed.CloseAll(); err != nil {
		b.Fatal(err)
	}
	open("main.scene.yaml")
	run("rename", "rename-asset", "models/kit", "props")
	run("move", "move-asset", "models/props", "art/props")
	for i := range count {
		project.Move(fmt.Sprintf("art/props/%d.glb", i), fmt.Sprintf("loose/%d.glb", i))
	}
	run("move-outside", "sync")
	if err := ed.CloseAll(); err != nil {
		b.Fatal(err)
	}
	return took
}
