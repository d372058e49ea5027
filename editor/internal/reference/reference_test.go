package reference

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/scenes"
)

//go:generate go test -run TestGeneratedDocsAreCurrent -update

var update = flag.Bool("update", false, "write the generated pages under docs")

func TestGeneratedDocsAreCurrent(t *testing.T) {
	r := scenes.NewRegistry()
	for path, want := range map[string][]byte{"../../../docs/components.md": Markdown(r), "../../../docs/scene.schema.json": JSONSchema(r)} {
		if *update {
			if err := os.WriteFile(path, want, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date; run: make generate", path)
		}
	}
}

func TestDeclaredComponentsAreDescribed(t *testing.T) {
	r := engine.NewRegistry()
	const text = "components: {door: {fields: {speed: {type: float, default: 2, min: 1, unit: m/s, doc: a|b, former: pace}}}}"
	if _, err := project.Parse("diorama.yaml", []byte(text), r); err != nil {
		t.Fatal(err)
	}
	if row := "| `speed` | float, at least 1 (m/s) | `2` | a\\|b Formerly pace. |"; !strings.Contains(string(Markdown(r)), row) {
		t.Errorf("the page lacks %s", row)
	}
	var root schema
	if err := json.Unmarshal(JSONSchema(r), &root); err != nil {
		t.Fatal(err)
	}
	speed := root.Properties["entities"].Items.Properties["components"].Properties["door"].Properties["speed"]
	if speed.Default != 2.0 || *speed.Minimum != 1 || speed.Maximum != nil {
		t.Errorf("got %+v", speed)
	}
}
