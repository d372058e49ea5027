package assets

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/internal/test/assettest"
	"github.com/diorama-editor/diorama/internal/test/fbxtest"
)

// fuzzReader gives an OBJ file itself as its material library, so that both are fuzzed.
func fuzzReader(f *testing.F, read Importer, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := read(t.Context(), "fuzz", data, func(name string) ([]byte, error) {
			if path.Ext(name) == ".mtl" {
				return data, nil
			}
			return nil, fs.ErrNotExist
		})
		if err != nil {
			return
		}
		// A reader may pass on numbers that are too large, but never a broken structure.
		if err := m.finish(); err != nil && (strings.Contains(err.Error(), "out of range") || strings.Contains(err.Error(), "differ in length")) {
			t.Error(err)
		}
	})
}

func FuzzFBX(f *testing.F) {
	file := fbxtest.Character(1, 2, 3)
	take, layer := file.Take("Take", 0, 2)
	lamp := file.Model("Lamp", "Light", 1, fbxtest.Property("InheritType", 2))
	keys := []fbxtest.Key{{Flags: fbxtest.TCB}, {Seconds: 0.5, Value: 1, Flags: fbxtest.Stepped}, {Seconds: 1, Value: 2, Flags: fbxtest.Auto}}
	file.Animate(layer, 1, "Lcl Scaling", fbxtest.Curve(keys...)+"Post-Extrapolation: {\nType: \"M\"\n}\n")
	file.Animate(file.Add("AnimationLayer", "", "", take, ""), lamp, "Lcl Rotation", fbxtest.Ramp(0, 1, 9))
	fuzzReader(f, importFBX, file.Text(), file.Binary())
}

func FuzzOBJ(f *testing.F) {
	fuzzReader(f, importOBJ, []byte("mtllib a.mtl\nnewmtl A\nKd 1 0 0\nPr 1\nmap_Kd -s 2 2 -clamp on a.png\nmap_d -imfchan r b.png\n"+
		"o A\nv 0 0 0 1 0 0\nv 1 0 0\nv 1 1 0\nv 0.5 0.2 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\ng B\ns 1\nusemtl A\nf 1/1/1 2//1 3/1 \\\n-2 -1\nl 1 2\n"))
}

func FuzzSTL(f *testing.F) {
	fuzzReader(f, importSTL, []byte("solid A\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid A\n"),
		assettest.Bytes([]byte("COLOR="), make([]byte, 74), uint32(1), make([]float32, 3), assettest.Corners(1), uint16(31)))
}

func FuzzPLY(f *testing.F) {
	const header = " 1.0\ncomment TextureFile a.png\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
		"element face 1\nproperty list uchar int vertex_indices\nproperty list uchar short texcoord\nproperty uchar red\n" +
		"element tristrips 1\nproperty list char char vertex_indices\nend_header\n"
	fuzzReader(f, importPLY, []byte("ply\nformat ascii"+header+"0 0 0\n1 0 0\n0 2 0\n3 0 1 2 6 0 0 1 0 0 1 255\n4 0 1 2 -1\n"),
		assettest.Bytes([]byte("ply\nformat binary_little_endian"+header), assettest.Corners(1), uint8(3), []int32{0, 1, 2}, []uint8{0, 9, 3, 0, 1, 2}))
}
