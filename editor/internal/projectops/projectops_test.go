package projectops_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/projectops"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

type bench struct {
	*core.Editor
	*assettest.Dir
	t *testing.T
}

func open(t *testing.T, project string) bench {
	b := bench{core.New(core.Options{}), assettest.NewDir(t), t}
	b.Register(projectops.Actions()...)
	b.WriteText("diorama.yaml", project)
	b.WriteText("main.scene.yaml", "diorama: 1\nentities:\n  - name: Gate\n    components:\n      door: {speed: 3}\n")
	if _, err := b.Open(b.Root); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.CloseAll() })
	return b
}

// expect runs lines parted by "; ", and compares the last one's result or error.
func (b bench) expect(script, want string) {
	b.t.Helper()
	var got []byte
	for line := range strings.SplitSeq(script, "; ") {
		result, err := b.Exec(line)
		if got, _ = json.Marshal(result); err != nil {
			got = []byte(err.Error())
			break
		}
	}
	if !strings.Contains(string(got), want) {
		b.t.Errorf("%s gives %s, want %s", script, got, want)
	}
}

func TestComponentsAreDeclaredRenamedAndRemovedLive(t *testing.T) {
	const original = "diorama: 1\n# Ours.\n"
	b := open(t, original)
	b.expect("project-set components.door.fields.speed float; select Gate; get door.speed", "3")
	b.expect("project-set components.door.fields.speed.max 2", "does not fit")
	b.expect("project-set components.door.fields.speed.max 5; set door.speed 6", "above the maximum")
	b.expect("project-rename components.door.fields.speed pace; project-rename components.door hatch; get hatch.pace", "3")
	b.expect("project-get components.hatch", `{"fields":{"pace":{"former":["speed"],"max":5,"type":"float"}},"former":["door"]}`)
	b.expect("project-set components.light.fields.x float", "light")
	b.expect("project-remove components.hatch; save; status", `"dirty":false`)
	if got := string(b.Read("diorama.yaml")); got != original || !strings.Contains(string(b.Read("main.scene.yaml")), ": 3") {
		t.Errorf("the files are\n%s\n%s", got, b.Read("main.scene.yaml"))
	}
}

func TestItemsAreEditedInEitherSpelling(t *testing.T) {
	for _, items := range []string{"items: [gold, {name: potion, price: 1}]\n", "items:\n  gold:\n  potion: {price: 1}\n"} {
		b := open(t, items)
		b.expect("project-set items.gold.stack 500; project-set items.rope {price: 2}; project-rename items.potion tonic; project-get items.tonic.price", "1")
		b.expect("project-get items.gold.stack", "500")
		b.expect("project-set items.rope.price -1", "price must be from 0")
		b.expect("project-remove items.rope; project-get items.rope", "has no items.rope")
		b.expect("history 0; save", "null")
		if got := string(b.Read("diorama.yaml")); got != items {
			t.Errorf("after undoing everything the file is\n%s", got)
		}
	}
}

func TestLayersAreNamed(t *testing.T) {
	b := open(t, "diorama: 1\n")
	b.expect("name-layer 2 no; name-layer 16 'a: b'; name-layer 3 no", "layer 2 is already named no")
	b.expect("name-layer 17 Sky", "from 1 to 16")
	if layers := b.Active().Project().Layers; layers[1] != "no" || layers[15] != "a: b" {
		t.Errorf("the layers are %q", layers)
	}
	b.expect("name-layer 2; name-layer 16; project-get", `{"diorama":1}`)
}
