package conflicts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/merges"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

const base = `diorama: 1
entities:
  - id: 00000001-aaaa-4aaa-8aaa-aaaaaaaaaaaa
    name: a##b 100%s
    components:
      light:
        range: 1
`

const gate = `  - id: 00000002-aaaa-4aaa-8aaa-aaaaaaaaaaaa
    name: Gate
`

func TestEachConflictOffersAChoiceThatCanBeUndone(t *testing.T) {
	source := func(text, lightRange string) scenefile.Source {
		return scenefile.Source{Data: []byte(strings.Replace(text, "range: 1", "range: "+lightRange, 1))}
	}
	theirs := source(base+gate+"    components:\n      camera:\n        fov: 30\n", "333")
	merged, _, err := scenefile.Merging{Registry: engine.NewRegistry()}.Merge(source(base+gate, "111"), source(base, "222"), theirs)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "a.scene.yaml")
	if err := os.WriteFile(path, merged, 0o666); err != nil {
		t.Fatal(err)
	}
	ed := core.New(core.Options{})
	ed.Register(merges.Actions()...)
	d, err := ed.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ed.Log.Error(ed.CloseAll()) })

	h := kittest.New(t)
	Add(h.Host, ed)
	h.Host.Panels[0].(*panel).Tick()
	if !slices.Contains(h.Host.TakeRequests().Show, title) {
		t.Error("the panel did not open by itself")
	}
	h.Show(h.Host.Panels...)
	h.Expect("2 conflicts", "a##b 100%s", "light.range", "111", "222", "333", "Gate", "Deleted", "Kept, camera: {fov: 30}")
	h.Click("a##b 100%s")
	if d.Selection().Len() != 1 {
		t.Error("the entity was not selected")
	}
	h.Click("222")
	ed.Do("undo")
	h.Settle()
	h.Click("333")
	h.Click("Kept, camera: {fov: 30}")
	h.Expect("No merge conflicts")
	ed.Do("save")
	if saved, _ := os.ReadFile(path); string(saved) != string(theirs.Data) {
		t.Errorf("got\n%s\nwant\n%s", saved, theirs.Data)
	}
}
