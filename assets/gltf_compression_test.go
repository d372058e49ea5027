package assets

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func compressedFiles(t testing.TB, pattern string) map[string][]byte {
	names, _ := filepath.Glob("testdata/compressed/" + pattern + ".glb")
	files := map[string][]byte{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(name)] = data
	}
	if len(files) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return files
}

// corner holds a position, a normal, a UV and a colour.
type corner [11]float32

func cornersOf(m *Model) (triangles [][3]corner) {
	for _, n := range m.Nodes {
		if n.Mesh == None {
			continue
		}
		toModel := n.Rest.To64()
		for _, s := range m.Meshes[n.Mesh].Surfaces {
			for face := range slices.Chunk(s.Indices, 3) {
				var corners [3]corner
				for k, v := range face {
					p := narrow(toModel.Point(wide(s.Positions[v])))
					corners[k] = corner(slices.Concat(p[:], s.Normals[v][:], s.UVs[0][v][:], s.Colors[v][:3]))
				}
				triangles = append(triangles, corners)
			}
		}
	}
	return triangles
}

// sameTriangle allows for quantisation, and for another first corner.
func sameTriangle(a, b *[3]corner) bool {
	near := func(x, y float32) bool { return mgl32.Abs(x-y) < 0.02 }
	for first := range 3 {
		same := true
		for k := 0; k < 3 && same; k++ {
			same = slices.EqualFunc(a[k][:], b[(first+k)%3][:], near)
		}
		if same {
			return true
		}
	}
	return false
}

func TestCompressedFilesHoldThePlainOnesTriangles(t *testing.T) {
	plain, _ := mustModel(t, compressedFiles(t, "plain")["plain.glb"])
	for name, data := range compressedFiles(t, "*-*") {
		m, err := tryModel(data)
		if err != nil || len(m.Warnings) > 0 || m.Triangles() != plain.Triangles() {
			t.Errorf("%s gives %v", name, err)
			continue
		}
		wanted := cornersOf(plain)
		for _, got := range cornersOf(m) {
			at := slices.IndexFunc(wanted, func(want [3]corner) bool { return sameTriangle(&got, &want) })
			if at < 0 {
				t.Errorf("%s has the stray triangle %v", name, got)
				break
			}
			wanted = slices.Delete(wanted, at, at+1)
		}
		keys := m.Clips[0].Tracks[0].Values
		if last := mgl32.Vec4(keys[len(keys)-4:]); mgl32.Abs(last.Dot(mgl32.Vec4{0, 0.8, 0, 0.6})) < 0.9999 {
			t.Errorf("%s turns to %v", name, last)
		}
	}
}

func TestDamagedCompressionIsRefusedWithTheCause(t *testing.T) {
	files := compressedFiles(t, "*")
	change := func(name, old, with string) []byte { return bytes.Replace(files[name], []byte(old), []byte(with), 1) }
	for cause, data := range map[string][]byte{
		"Draco version is 1.2":    change("draco-default.glb", "DRACO\x02", "DRACO\x01"),
		"point cloud":             change("draco-default.glb", "DRACO\x02\x02\x01", "DRACO\x02\x02\x00"),
		"more than the limit":     change("draco-sequential.glb", string(files["draco-sequential.glb"][bytes.Index(files["draco-sequential.glb"], []byte("DRACO")):][:18]), "DRACO\x02\x02\x01\x00\x00\x00\xff\xff\xff\x7f\x01\x00\x00"),
		`the mode "TRIANGLEZ"`:    change("meshopt-ext.glb", "TRIANGLES", "TRIANGLEZ"),
		`the filter "OCTAHEDRON"`: change("meshopt-khr.glb", "OCTAHEDRAL", "OCTAHEDRON"),
	} {
		if _, err := tryModel(data); err == nil || !strings.Contains(err.Error(), cause) || !strings.HasPrefix(err.Error(), "m.glb: mesh 0: primitive 0: ") {
			t.Errorf("want an error with %q, got %v", cause, err)
		}
	}
}
