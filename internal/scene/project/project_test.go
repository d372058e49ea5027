package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

const declarations = `diorama: 1
components:
  door:
    doc: Opens.
    former: gate
    fields:
      speed: {type: float, default: 2, min: 0, max: 10, unit: m/s, former: [velocity]}
      locked: bool
      side: {type: enum, options: [left, right], default: right}
      tint: {type: color, default: "#102030"}
      loot:
        type: list
        default: [{item: coin}]
        of:
          type: struct
          fields:
            item: string
            count: {type: int, min: 1, default: 5}
  marker:
settings:
  weather:
    fields: {rain: float}
`

func TestDeclaredComponentsLoadUnderTheirFormerNames(t *testing.T) {
	r := engine.NewRegistry()
	p, err := Load(fstest.MapFS{FileName: {Data: []byte("\ufeff" + strings.ReplaceAll(declarations, "\n", "\r\n"))}}, r)
	if err != nil || len(p.Declared) != 3 {
		t.Fatal(p, err)
	}
	w := engine.NewWorld(r)
	const scene = "diorama: 1\nsettings: {weather: {rain: 3}}\nentities:\n  - components: {gate: {velocity: 7}, marker: }\n"
	if _, err := scenefile.Open("s", []byte(scene), w, scenefile.Options{}); err != nil {
		t.Fatal(err)
	}
	e := w.FirstChild(w.Root())
	for name, want := range map[string]string{"speed": "7", "locked": "false", "side": "right", "tint": `"#102030"`, "loot": "[{item: coin}]"} {
		f := r.Lookup("door").Field(name)
		if got := scenefile.FormatValue(f, w.Get(e, f)); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	count := w.Get(e, r.Lookup("door").Field("loot")).List[0].List[1].Int()
	if rain := w.Get(w.Root(), r.Lookup("weather").Field("rain")).Float(); count != 5 || rain != 3 || !w.Has(e, r.Lookup("marker")) {
		t.Errorf("count %d, rain %v", count, rain)
	}
	_, err = scenefile.Open("s", []byte(strings.Replace(scene, "7", "11", 1)), engine.NewWorld(r), scenefile.Options{})
	if want := "s:4:35: door.speed: 11 is above the maximum, 10"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"diorama: 1", "diorama: 2", "1:10: the file has format version 2, which is newer"},
		{"locked: bool", "locked: flag", "8:15: expected a type (bool, int"},
		{"default: 2,", "default: 20,", "7:37: 20 is above the maximum"},
		{"default: 2,", "Default: 2,", "did you mean default?"},
		{"min: 0,", "min: 30,", "7:7: field speed: the minimum"},
		{"options: [left, right], ", "", "9:7: field side: an enum needs options"},
		{"  marker:", "  light:", "19:3: there is already a component named light"},
		{"  marker:", "  marker: {hp: int}", `go under "fields:"`},
		{"locked:", "velocity:", `3:3: component door: two fields are named "velocity"`},
		{"  marker:", "<<<<<<< HEAD", "19:1: unresolved merge conflict"},
	} {
		_, err := Parse(FileName, []byte(strings.Replace(declarations, c.old, c.new, 1)), engine.NewRegistry())
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestCreateAndFind(t *testing.T) {
	dir := t.TempDir()
	attributes := filepath.Join(dir, ".gitattributes")
	if err := os.WriteFile(attributes, []byte("*.glb binary"), 0o666); err != nil {
		t.Fatal(err)
	}
	nested := filepath.Join(dir, "levels", "a.scene.yaml")
	if got := Find(nested); got != filepath.Dir(nested) {
		t.Errorf("without a project the root is %s", got)
	}
	scene, err := Create(dir)
	if err != nil {
		t.Fatal(err)
	}
	if Find(nested) != dir || Find(dir) != dir {
		t.Errorf("the root is %s", Find(nested))
	}
	if data, _ := os.ReadFile(attributes); !strings.HasPrefix(string(data), "*.glb binary\n") || !strings.Contains(string(data), "*.scene.yaml merge=diorama\n*.material.yaml merge=diorama\n") {
		t.Errorf(".gitattributes is %q", data)
	}
	data, _ := os.ReadFile(scene)
	w := engine.NewWorld(engine.NewRegistry())
	if _, err := scenefile.Open(scene, data, w, scenefile.Options{}); err != nil || w.Len() != 4 || w.Unknowns.Len() > 0 {
		t.Errorf("%d entities, error %v", w.Len(), err)
	}
	if _, err := Create(dir); err == nil {
		t.Error("an existing project was overwritten")
	}
}

func TestTheStartersExampleIsValid(t *testing.T) {
	_, example, _ := strings.Cut(starterProject, "#\n")
	p, err := Parse(FileName, []byte(strings.ReplaceAll(example, "# ", "")), engine.NewRegistry())
	if err != nil || len(p.Declared) != 1 {
		t.Fatal(p, err)
	}
}
