package draco

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// FuzzDecode starts from the streams that package assets compares with their plain original.
func FuzzDecode(f *testing.F) {
	names, _ := filepath.Glob("../../testdata/compressed/draco-*.glb")
	for _, name := range names {
		file, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, stream := range bytes.Split(file, []byte("DRACO"))[1:] {
			f.Add(append([]byte("DRACO"), stream...))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		left := 16 << 20
		mesh, err := Decode(data, func(size int) error {
			if left -= size; left < 0 {
				return errors.New("too large")
			}
			return nil
		})
		if err != nil {
			return
		}
		if len(mesh.Indices)%3 != 0 || len(mesh.Indices) > 0 && int(slices.Max(mesh.Indices)) >= mesh.Points {
			t.Fatalf("%d points have the indices %v", mesh.Points, mesh.Indices)
		}
		for _, a := range mesh.Attributes {
			if len(a.Data) != mesh.Points*a.Width*a.Type.size() {
				t.Fatalf("%d points have %d bytes of %+v", mesh.Points, len(a.Data), a.Type)
			}
		}
	})
}
