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

// layers runs from the top down. A package belongs to the longest prefix that
// matches it, and may import its own layer and those below.
var layers = [][]string{
	{"cmd", "examples", "internal/layering", "internal/clitest", "internal/windowtest"},
	{"editor/app"},
	{"internal/ui"},
	{"internal/render"},
	{"internal/editor", "internal/samples", "internal/shot"},
	{"scenes", "internal/scenefile", "internal/project", "internal/prefab", "internal/export", "internal/measure", "internal/plain", "internal/reference", "internal/projectcheck", "internal/view", "internal/gizmo"},
	{"engine", "internal/sim"},
	{"assets", "internal"},
	{"ecs", "geom", "internal/undo", "internal/shaders"},
}

// public is every package whose exported names are promised to stay.
var public = []string{"assets", "ecs", "editor/app", "engine", "engine/anim", "engine/sim", "geom", "scenes"}

// mayUseCgo is where C may be reached from. Games and headless tests need none.
var mayUseCgo = []string{"cmd", "examples/editor", "editor/app", "internal/ui", "internal/render", "internal/importers/assimp"}

type listed struct {
	ImportPath, Name        string
	Imports, Deps, CgoFiles []string
}

func under(path, prefix string) bool { return path == prefix || strings.HasPrefix(path, prefix+"/") }

func layerOf(path string) int {
	layer, longest := -1, 0
	for i, prefixes := range layers {
		for _, prefix := range prefixes {
			if under(path, prefix) && len(prefix) > longest {
				layer, longest = i, len(prefix)
			}
		}
	}
	return layer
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
	for _, p := range listPackages(t) {
		path := strings.TrimPrefix(p.ImportPath, module)
		for _, imported := range p.Imports {
			if own, ok := strings.CutPrefix(imported, module); ok && layerOf(own) < layerOf(path) {
				t.Errorf("%s imports %s, which is above it", path, own)
			}
		}
		usesCgo := len(p.CgoFiles) > 0 || slices.Contains(p.Deps, "runtime/cgo")
		if usesCgo && !slices.ContainsFunc(mayUseCgo, func(prefix string) bool { return under(path, prefix) }) {
			t.Errorf("%s needs cgo", path)
		}
		if p.Name != "main" && !strings.Contains(p.ImportPath, "/internal/") && !slices.Contains(public, path) {
			t.Errorf("%s is public; put it under internal, or promise it by listing it here", path)
		}
	}
}
