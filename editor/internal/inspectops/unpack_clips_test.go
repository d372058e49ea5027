package inspectops

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

const keyedScene = `diorama: 1
entities:
  - name: Twin
    components: {mesh: {primitive: cube}, material: {color: "#ff0000"}}
  - name: Wheel
    components:
      mesh: {primitive: cube}
      material: {color: "#ff0000"}
      timeline:
        tracks:
          - {field: transform.rotation, keys: [{time: 0, value: [0, 0, 0], ease: smooth}, {time: 2, value: [30, 720, 0]}]}
          - {field: transform.position, keys: [{time: 0.5, value: [0, 0, 0], ease: smooth, out: [4, 0, 0]}, {time: 1.5, value: [1, 2, 3]}]}
          - {field: transform.scale.y, keys: [{time: 0, value: 1, ease: step}, {time: 1, value: 2}, {time: 2, value: 3}]}
          - {field: material.color, keys: [{time: 0, value: "#ff0000"}, {time: 2, value: "#0000ff40"}]}
          - {field: material.roughness, keys: [{time: 0, value: 0, ease: step}, {time: 1, value: 1}]}
          - {field: material.unlit, keys: [{time: 1, value: false}]}
  - name: Eye
    components:
      camera: {}
      light: {type: spot}
      timeline:
        speed: 2
        tracks:
          - {field: camera.fov, keys: [{time: 0, value: 30}, {time: 4, value: 90}]}
          - {field: light.intensity, keys: [{time: 0, value: 0, ease: smooth}, {time: 4, value: 3}]}
          - {field: light.angle, keys: [{time: 0, value: 20}, {time: 4, value: 80}]}
`

func TestTimelinesSurviveExportAndUnpacking(t *testing.T) {
	p := newProject(t)
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	unpacked := p.editor.Active()
	must(os.WriteFile(filepath.Join(p.dir, "keyed.scene.yaml"), []byte(keyedScene), 0o644))
	source, err := p.editor.Open(filepath.Join(p.dir, "keyed.scene.yaml"))
	must(err)
	var glb bytes.Buffer
	warnings, err := export.WriteScene(&glb, source.World(), source.Library())
	must(err)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "material.unlit") || !bytes.Contains(glb.Bytes(), []byte(`{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":"/cameras/0/perspective/yfov"}}}`)) {
		t.Errorf("warnings %q for\n%.3000s", warnings, glb.Bytes()[20:])
	}
	must(os.WriteFile(filepath.Join(p.dir, "keyed.glb"), glb.Bytes(), 0o644))
	p.editor.Show(unpacked)
	for _, line := range []string{"sync", "create keyed.glb Model", "unpack-model"} {
		_, err := p.editor.Exec(line)
		must(err)
	}
	for seconds := 0.0; seconds < 2.3; seconds += 0.137 {
		want, got := source.World().Clone(), unpacked.World().Clone()
		for _, w := range []*engine.World{want, got} {
			_, err := anim.PoseWorld(w, unpacked.Library(), "", seconds)
			must(err)
		}
		near := func(what string, got, want, tolerance float64) {
			if t.Helper(); math.Abs(got-want) > tolerance {
				t.Fatalf("%s at %g s is %g, want %g", what, seconds, got, want)
			}
		}
		a, b := got.Meshes.Entities()[1], want.Meshes.Entities()[1]
		for i := range want.Matrix(b) {
			near("the matrix", got.Matrix(a)[i], want.Matrix(b)[i], 0.015)
		}
		near("red", float64(got.Materials.Get(a).Color.R), float64(want.Materials.Get(b).Color.R), 4)
		near("alpha", float64(got.Materials.Get(a).Color.A), float64(want.Materials.Get(b).Color.A), 4)
		near("roughness", got.Materials.Get(a).Roughness, want.Materials.Get(b).Roughness, 0)
		near("fov", got.Cameras.Values()[0].FOV, want.Cameras.Values()[0].FOV, 0.01)
		near("intensity", got.Lights.Values()[0].Intensity, want.Lights.Values()[0].Intensity, 0.01)
		near("angle", got.Lights.Values()[0].Angle, want.Lights.Values()[0].Angle, 0.01)
		near("softness", got.Lights.Values()[0].Softness, want.Lights.Values()[0].Softness, 0.01)
		if got.Materials.Has(got.Meshes.Entities()[0]) {
			t.Fatal("the wheel's twin shares its animated material")
		}
	}
}
