// Package layering holds the test that imports point down the table in
// docs/architecture.md.
package layering

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/diorama-editor/diorama/"

type listed struct {
	ImportPath, Name        string
	Imports, Deps, CgoFiles []string
}

func under(path, prefix string) bool { return path == prefix || strings.HasPrefix(path, prefix+"/") }

// layerOf is -1 for a package that has no place.
func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, path) })
}

func listPackages(t *testing.T) (packages []listed) {
	output, err := exec.Command("go", "list", "-tags=netgo,osusergo", "-json=ImportPath,Name,Imports,Deps,CgoFiles", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

func TestPackagesKeepToTheirLayers(t *testing.T) {
	packages := listPackages(t)
	for _, path := range slices.Concat(layers...) {
		if !slices.ContainsFunc(packages, func(p listed) bool { return p.ImportPath == module+path }) {
			t.Errorf("%s is listed in layers_test.go, but there is no such package", path)
		}
	}
	for _, p := range packages {
		path := strings.TrimPrefix(p.ImportPath, module)
		if layerOf(path) < 0 {
			t.Errorf("%s has no place; add it to its layer in layers_test.go", path)
			continue
		}
		for _, imported := range p.Imports {
			if own, ok := strings.CutPrefix(imported, module); ok && layerOf(own) >= 0 && layerOf(own) < layerOf(path) {
				t.Errorf("%s imports %s, which is above it", path, own)
			}
		}
		usesCgo := len(p.CgoFiles) > 0 || slices.Contains(p.Deps, "runtime/cgo")
		if usesCgo && !slices.ContainsFunc(mayUseCgo, func(prefix string) bool { return under(path, prefix) }) {
			t.Errorf("%s needs cgo", path)
		}
		if p.Name != "main" && !strings.Contains(p.ImportPath, "/internal/") && !slices.Contains(public, path) {
			t.Errorf("%s is public; put it under internal, or promise it by listing it in layers_test.go", path)
		}
	}
}
