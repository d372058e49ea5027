package core

import (
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
)

const courtyard = `diorama: 1
name: Courtyard
entities:
  # The way in.
  - id: 00000000-0000-4000-8000-000000000001
    name: Gate
    components:
      transform:
        position: [1, 1.5, -4] # by the wall
        rotation: [0, 90, 0]
      mesh:
        primitive: cube
  - id: 00000000-0000-4000-8000-000000000002
    name: Lamp
    components:
      transform:
        position: [5, 0, 0]
      light:
        type: spot
        flicker: 0.5
  - id: 00000000-0000-4000-8000-000000000003
    name: Lever
    components:
      switch:
        opens: 00000000-0000-4000-8000-000000000002
  - id: 00000000-0000-4000-8000-000000000004
    name: Handle
    parent: 00000000-0000-4000-8000-000000000003
    components:
      hinge:
        on: 00000000-0000-4000-8000-000000000003
`

// testingT is what tests, benchmarks and rapid have in common.
type testingT interface {
	Helper()
	Fatalf(format string, args ...any)
}

// bench is an editor on a scene file in a folder of its own.
type bench struct {
	*Editor
	t    testingT
	dir  string
	path string
}

func openText(t testing.TB, text string) *bench {
	b := openIn(t, t.TempDir(), text)
	t.Cleanup(func() { _ = b.CloseAll() })
	return b
}

func openIn(t testingT, dir, text string) *bench {
	t.Helper()
	b := &bench{t: t, dir: dir, path: filepath.Join(dir, "a.scene.yaml")}
	b.write(text)
	b.restart()
	_, err := b.Open(b.path)
	b.must(err)
	return b
}

// restart replaces the editor with one that has nothing open.
func (b *bench) restart() {
	rng := rand.New(rand.NewPCG(1, 1))
	b.Editor = New(Options{JournalDir: filepath.Join(b.dir, "journals"), NewID: func() (id uuid.UUID) {
		binary.BigEndian.PutUint64(id[:], rng.Uint64())
		id[6], id[8] = 0x40, 0x80
		return id
	}})
}

// crash ends the editor as a kill would, and starts another.
func (b *bench) crash() {
	b.must(b.Abandon())
	b.restart()
}

func (b *bench) recover() {
	b.t.Helper()
	found := b.Recoveries(b.path)
	if len(found) != 1 {
		b.t.Fatalf("%d journals can be recovered", len(found))
	}
	_, err := b.Recover(found[0])
	b.must(err)
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatalf("%v", err)
	}
}

func (b *bench) write(text string) { b.must(os.WriteFile(b.path, []byte(text), 0o644)) }

func (b *bench) file() string {
	data, err := os.ReadFile(b.path)
	b.must(err)
	return string(data)
}

// text is what a save would write.
func (b *bench) text() string {
	data, err := b.Active().authored.text.Bytes()
	b.must(err)
	return string(data)
}

// run executes lines, and returns the last one's result as JSON.
func (b *bench) run(lines ...string) string {
	b.t.Helper()
	var answer []byte
	for _, line := range lines {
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

func (b *bench) want(line, want string) {
	b.t.Helper()
	if got := b.run(line); got != want {
		b.t.Fatalf("%s gives %s, want %s", line, got, want)
	}
}

// refuse checks that a line fails for the reason, and changes nothing.
func (b *bench) refuse(line, reason string) {
	b.t.Helper()
	text, steps := b.text(), b.Active().History().Len()
	if _, err := b.Exec(line); err == nil || !strings.Contains(err.Error(), reason) {
		b.t.Fatalf("%s gives the error %v, want %q", line, err, reason)
	}
	if b.text() != text || b.Active().History().Len() != steps {
		b.t.Fatalf("%s failed but changed the scene", line)
	}
}

func (b *bench) wantFile(want string) {
	b.t.Helper()
	if got := b.file(); got != want {
		b.t.Fatalf("the file is\n%s\nwant\n%s", got, want)
	}
}

func (b *bench) wantLog(text string) {
	b.t.Helper()
	for _, entry := range b.Log.Since(0) {
		if strings.Contains(entry.Text, text) {
			return
		}
	}
	b.t.Fatalf("%q is not in the log: %v", text, b.Log.Since(0))
}

func (b *bench) wantDirty(want bool) {
	b.t.Helper()
	if b.Active().Dirty() != want {
		b.t.Fatalf("dirty is %v", !want)
	}
}

func replaced(text string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(text)
}
