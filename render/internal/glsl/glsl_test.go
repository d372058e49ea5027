package glsl

import (
	"maps"
	"os"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/shaders"
)

func TestCommittedSPIRVIsAsNewAsItsGLSL(t *testing.T) {
	sources, err := digestAll(os.DirFS("../../../shaders/glsl"))
	if err != nil {
		t.Fatal(err)
	}
	compiled := shaders.Digests()
	for name, digest := range sources {
		if compiled[name] != digest || len(shaders.SPIRV(name)) == 0 {
			t.Errorf("%s, or a file that it includes, changed after it was compiled; run: go generate ./shaders", name)
		}
	}
	if len(compiled) != len(sources) {
		t.Errorf("%d shaders are compiled from %d sources; run: go generate ./shaders", len(compiled), len(sources))
	}
}

func TestDigestCoversJustWhatAShaderIncludes(t *testing.T) {
	files := fstest.MapFS{
		"a.frag": {Data: []byte("#include \"outer.glsl\"\n")}, "b.frag": {Data: []byte("void main() {}\n")},
		"outer.glsl": {Data: []byte("#include \"inner.glsl\"\n")}, "inner.glsl": {Data: []byte("#include \"outer.glsl\"\n")},
	}
	before, _ := digestAll(files)
	files["b.frag"].Data = []byte("void main() {}\r\n")
	if after, _ := digestAll(files); !maps.Equal(before, after) {
		t.Error("line ends changed a digest")
	}
	files["inner.glsl"].Data = []byte("float x;")
	if after, _ := digestAll(files); after["a.frag"] == before["a.frag"] || after["b.frag"] != before["b.frag"] {
		t.Errorf("editing a nested include took %v to %v", before, after)
	}
}
