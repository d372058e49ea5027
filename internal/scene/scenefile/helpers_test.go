package scenefile

import (
	"fmt"
	"strings"
	"sync"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

type crate struct {
	Weight float32 `former:"mass" min:"0"`
	Label  string
	Loot   []loot
	Owner  engine.UUID
	Tags   []string
}

type loot struct {
	Item  string
	Count int `default:"1"`
}

var testRegistry = sync.OnceValue(func() *engine.Registry {
	r := engine.NewRegistry()
	if err := engine.Register(r, "crate", crate{}, ""); err != nil {
		panic(err)
	}
	return r
})

// ids turns @1 to @9 into UUIDs.
func ids(text string) string {
	for i := 1; i <= 9; i++ {
		text = strings.ReplaceAll(text, fmt.Sprint("@", i), fmt.Sprintf("0000000%d-aaaa-4aaa-8aaa-aaaaaaaaaaaa", i))
	}
	return text
}

type scene struct {
	tester
	*File
	*engine.World
}

func open(t tester, text string) scene {
	t.Helper()
	w := engine.NewWorld(testRegistry())
	f, err := Open("test.scene.yaml", []byte(ids(text)), w, Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, ids(text))
	}
	return scene{t, f, w}
}

func (s scene) named(name string) ecs.Entity {
	s.Helper()
	for e := range s.Subtree(s.Root()) {
		if s.Name(e) == name {
			return e
		}
	}
	s.Fatalf("no entity is named %q", name)
	return 0
}

func (s scene) field(path string) *engine.Field {
	component, field, _ := strings.Cut(path, ".")
	return s.Registry.Lookup(component).Field(field)
}

func (s scene) set(name, path, value string) {
	s.Helper()
	v, err := ParseValue(s.field(path), ids(value))
	if err != nil {
		s.Fatalf("%s: %v", path, err)
	}
	s.Set(s.named(name), s.field(path), v)
}

// saved returns the text, after checking that it opens as the same world.
func (s scene) saved() string {
	s.Helper()
	data, err := s.Bytes()
	if err != nil {
		s.Fatalf("%v", err)
	}
	if got, want := open(s, string(data)).dump(), s.dump(); got != want {
		s.Fatalf("the text\n%s\nopens as\n%s\nand not as\n%s", data, got, want)
	}
	return string(data)
}

func (s scene) wantText(want string) {
	s.Helper()
	if got := s.saved(); got != ids(want) {
		s.Fatalf("got\n%s\nwant\n%s", got, ids(want))
	}
}

// dump lists the world without the help of the writer.
func (s scene) dump() string {
	var out strings.Builder
	for e := range s.Subtree(s.Root()) {
		fmt.Fprintf(&out, "%s %q in %s", s.ID(e), s.Name(e), s.ID(s.Parent(e)))
		for _, schema := range s.Registry.All() {
			if !s.Has(e, schema) || schema.Hidden {
				continue
			}
			fmt.Fprintf(&out, " %s", schema.Name)
			for _, f := range schema.Fields {
				if v := s.Get(e, f); !v.Equal(f.Default) {
					fmt.Fprintf(&out, " %s=%s", f.Name, FormatValue(f, v))
				}
			}
		}
		unknown := map[string]engine.RawYAML{}
		for _, u := range (&encoder{world: s.World}).unknown(e) {
			if u.Component == "" || u.Field == "" || s.Has(e, s.Registry.Lookup(u.Component)) {
				unknown[u.Component+"."+u.Field] = u.Value
			}
		}
		fmt.Fprintln(&out, "", unknown)
	}
	return out.String()
}
