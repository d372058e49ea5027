package projectui

import (
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func TestComponentsItemsAndLayersAreEditedInThePanel(t *testing.T) {
	dir := assettest.NewDir(t)
	dir.WriteText("diorama.yaml", "diorama: 1\n")
	dir.WriteText("main.scene.yaml", "diorama: 1\n")
	ed := core.New(core.Options{})
	d, err := ed.Open(dir.Root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ed.Log.Error(ed.CloseAll()) })
	h := kittest.New(t)
	Add(h.Host, ed)
	h.Show(h.Host.Panels...)
	enter := func(field, text string) {
		h.Click(field)
		h.Enter(text)
	}

	enter("Type a name to add a component", "two words")
	h.Expect("must be letters")
	enter("Type a name to add a component", "door")
	enter("Type a name to add a field", "state")
	h.Click("float")
	h.Click("enum")
	enter("first, second", "open, shut")
	h.Click("Items")
	enter("Type a name to add an item", "100%s")
	enter("99", "5")
	h.Click("Layers")
	enter("No name", "Ground")
	if err := d.Save(); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"type: enum, options: [open, shut]", "100%s", "stack: 5", "Ground"} {
		if got := string(dir.Read("diorama.yaml")); !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}
