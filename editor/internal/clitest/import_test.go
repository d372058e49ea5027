package clitest

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/diorama-editor/diorama/internal/test/fbxtest"
)

// Skinned linearly, the twisted triangle would end half way to where the camera looks.
func TestDualQuaternionSkinsAreDrawnAndExported(t *testing.T) {
	f := &fbxtest.File{}
	skin := f.Skin(f.Triangle(f.Model("Body", "Mesh", 0)), "DualQuaternion")
	for _, degrees := range []float64{-60, 60} {
		f.Bind(skin, f.Model("Bone", "LimbNode", 0,
			fbxtest.Property("Lcl Rotation", 0, degrees, 0), fbxtest.Property("Lcl Scaling", 1, 2, 1), fbxtest.Property("Lcl Translation", 300, 0, 0)), 0.5, 0, 1, 2)
	}
	u := newUser(t)
	u.write("limb.fbx", string(f.Binary()))
	u.run(0, "", "export", "limb.fbx", "-o", "limb.glb")
	for _, model := range []string{"limb.fbx", "limb.glb"} {
		u.write("a.scene.yaml", `diorama: 1
entities:
  - {name: Limb, components: {model: {asset: `+model+`}, material: {color: "#cc331a", unlit: true}}}
  - {name: Eye, components: {transform: {position: [3.7, 0.9, 1]}, camera: {primary: true}}}
`)
		u.run(0, "", "render", "a.scene.yaml", "-o", "a.png", "--size", "40x40")
		u.wantPicture("a.png", image.Pt(40, 40), color.NRGBA{0xcc, 0x33, 0x1a, 255})
	}
}

// BenchmarkFirstImport times inspect with an empty cache. With DIORAMA_BASELINE naming another
// build of the program, it runs the two in turn and reports how many times faster this one is.
func BenchmarkFirstImport(b *testing.B) {
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	programs := []string{self}
	if baseline := os.Getenv("DIORAMA_BASELINE"); baseline != "" {
		programs = append(programs, baseline)
	}
	for _, c := range []struct {
		form                string
		side, bones, frames int
	}{{"binary", 10, 3, 30}, {"binary", 500, 100, 900}, {"ascii", 200, 100, 300}, {"binary", 10, 100, 9000}} {
		b.Run(fmt.Sprintf("%s-%d-triangles-%d-bones-%d-frames", c.form, 2*c.side*c.side, c.bones, c.frames), func(b *testing.B) {
			write := (*fbxtest.File).Binary
			if c.form == "ascii" {
				write = (*fbxtest.File).Text
			}
			file := filepath.Join(b.TempDir(), "a.fbx")
			if err := os.WriteFile(file, write(fbxtest.Character(c.side, c.bones, c.frames)), 0o644); err != nil {
				b.Fatal(err)
			}
			var spent [2][]time.Duration
			for b.Loop() {
				for i, program := range programs {
					cmd := exec.Command(program, "inspect", file)
					cmd.Env = append(os.Environ(), asProgram+"=1", "XDG_CACHE_HOME="+b.TempDir())
					start := time.Now()
					if output, err := cmd.CombinedOutput(); err != nil {
						b.Fatalf("%s: %v\n%s", program, err, output)
					}
					spent[i] = append(spent[i], time.Since(start))
				}
			}
			median := func(i int) float64 { return slices.Sorted(slices.Values(spent[i]))[len(spent[i])/2].Seconds() }
			b.ReportMetric(1000*median(0), "first-ms")
			if len(programs) > 1 {
				b.ReportMetric(median(1)/median(0), "baseline/this")
			}
		})
	}
}
