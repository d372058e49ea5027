package prefabs_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/prefabs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// In these texts, $N stands for an id.
const (
	lamp = `diorama: 1
entities:
  - id: $1
    name: Post
    components:
      mesh:
        primitive: cylinder
      switch:
        opens: $2
  # The light itself.
  - id: $2
    name: Bulb
    parent: $1
    components:
      transform:
        position: [0, 2, 0]
      light:
        intensity: 5 # lumens would be nicer
        flicker: 0.5
  - id: $3
    name: Base
`
	street = `diorama: 1
entities:
  - id: $11
    name: North
    components:
      transform:
        position: [0, 0, -10]
      prefab:
        source: lamp.scene.yaml
        overrides:
          - entity: $2
            field: light.range
            value: 7
  - id: $12
    name: Sign
`
	town = `diorama: 1
entities:
  - id: $21
    name: A
    components:
      transform:
        position: [4, 0, 0]
      prefab:
        source: lamp.scene.yaml
  - id: $22
    name: B
    components:
      prefab:
        source: lamp.scene.yaml
  - id: $23
    name: Street
    components:
      prefab:
        source: street.scene.yaml
  - id: $24
    name: Lever
    components:
      switch: {}
`
)

func id(n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", n) }

func withIDs(text string) string {
	for n := 30; n > 0; n-- {
		text = strings.ReplaceAll(text, fmt.Sprint("$", n), id(n))
	}
	return text
}

type Switch struct{ Opens uuid.UUID }

// bench is an editor on the town.
type bench struct {
	*core.Editor
	t   testing.TB
	dir string
}

func openTown(t testing.TB) *bench {
	b := &bench{t: t, dir: t.TempDir()}
	b.write("lamp", lamp)
	b.write("street", street)
	b.write("town", town)
	b.open("town")
	return b
}

func (b *bench) start() {
	r := engine.NewRegistry()
	b.must(engine.Register(r, "switch", Switch{}, ""))
	ed := core.New(core.Options{Registry: r, JournalDir: filepath.Join(b.dir, ".journals")})
	prefabs.Install(ed)
	b.t.Cleanup(func() { _ = ed.CloseAll() })
	b.Editor = ed
}

func (b *bench) open(name string) {
	b.t.Helper()
	b.start()
	_, err := b.Open(b.path(name))
	b.must(err)
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name+core.SceneSuffix) }

func (b *bench) write(name, text string) {
	b.must(os.WriteFile(b.path(name), []byte(withIDs(text)), 0o644))
}

func (b *bench) read(name string) string {
	b.t.Helper()
	data, err := os.ReadFile(b.path(name))
	b.must(err)
	return string(data)
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// run executes lines parted by "; ", and returns the last one's result as JSON.
func (b *bench) run(script string) string {
	b.t.Helper()
	var answer []byte
	for line := range strings.SplitSeq(script, "; ") {
		result, err := b.Exec(line)
		if err == nil {
			answer, err = json.Marshal(result)
		}
		if err != nil {
			b.t.Fatalf("%s: %v", line, err)
		}
	}
	return string(answer)
}

func (b *bench) expect(script, want string) {
	b.t.Helper()
	if got := b.run(script); got != want {
		b.t.Errorf("%s gives %s, want %s", script, got, want)
	}
}

func (b *bench) contains(text string, parts ...string) {
	b.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, withIDs(part)) {
			b.t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (b *bench) refuses(line, reason string) {
	b.t.Helper()
	before := b.describe(true)
	if _, err := b.Exec(line); err == nil || !strings.Contains(err.Error(), reason) {
		b.t.Errorf("%s: error %v, want one with %q", line, err, reason)
	}
	b.same("after a refusal", before, b.describe(true))
}

func (b *bench) same(when, want, got string) {
	b.t.Helper()
	if got != want {
		b.t.Fatalf("%s the scene is\n%s\nwant\n%s", when, got, want)
	}
}

func (b *bench) warnings() string {
	var text strings.Builder
	for _, entry := range b.Log.Since(0) {
		text.WriteString(entry.Text + "\n")
	}
	return text.String()
}

// describe lists the scene. Without exact, it leaves out ids and the prefab
// components, and gives references as paths: it is then what a game would see.
func (b *bench) describe(exact bool) string {
	w := b.Active().World()
	var text strings.Builder
	for e := range w.Descendants(w.Root()) {
		if text.WriteString(scenefile.Path(w, e)); exact {
			fmt.Fprint(&text, " ", w.ID(e), " ", w.Members.Has(e))
		}
		for _, s := range w.Registry.All() {
			if empty := s.Hidden && len(w.Get(e, s.Fields[0]).List) == 0; w.Has(e, s) && !empty && (exact || s.Name != "prefab") {
				text.WriteString(describeComponent(w, e, s, exact))
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

func describeComponent(w *engine.World, e ecs.Entity, s *engine.Schema, exact bool) string {
	text := " " + s.Name
	for _, f := range s.Fields {
		v := w.Get(e, f)
		switch target, found := w.Find(v.ID); {
		case v.Equal(f.Default):
		case f.Kind == engine.KindEntity && !exact && !found:
			text += " " + f.Name + "=?"
		case f.Kind == engine.KindEntity && !exact:
			text += " " + f.Name + "=" + scenefile.Path(w, target)
		default:
			text += " " + f.Name + "=" + scenefile.FormatValue(f, v)
		}
	}
	return text
}
