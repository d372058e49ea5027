package bounce

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/pack"
)

// shed adds its parts in one order or the other.
func shed(t *testing.T, backwards bool) *studio {
	s := newStudio(t)
	parts := []func(){
		func() { s.shape("plane", v3{}, v3{6, 1, 6}, 0x888888) },
		func() { s.box(v3{0, 0, 0}, v3{1, 1, 0.2}, 0xcc4444) },
		func() { s.box(v3{0, 0, 0}, v3{1, 1, 0.2}, 0x44cc44) },
		func() { s.lamp(engine.PointLight, v3{0, 1, 1}, v3{}, 0.1) },
		func() { s.lamp(engine.PointLight, v3{1, 1, 1}, v3{}, 0.3) },
	}
	if backwards {
		slices.Reverse(parts)
	}
	for _, add := range parts {
		add()
	}
	return s
}

func TestSolvingGivesTheSameBytesHoweverTheWorldWasMadeAndOnAnyProcessors(t *testing.T) {
	other := shed(t, true).light("")
	other.pool.workers = make([]worker, 5)
	if !bytes.Equal(pack.Marshal(shed(t, false).solve().Field), pack.Marshal(other.Solve(View{}))) {
		t.Error("the fields differ")
	}
}

func TestTheCacheIsUsedAndADamagedOneIsRebuilt(t *testing.T) {
	s, dir := shed(t, false), t.TempDir()
	field := s.light(dir).Solve(View{})
	want := pack.Marshal(field)
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 1 {
		t.Fatalf("the cache holds %v", files)
	}
	marked, overlong := *field, *field
	marked.Centre[0]++
	overlong.Bricks = []*Brick{{Light: field.Bricks[0].Light, Masks: slices.Repeat([]uint32{1 << 20}, 200)}}
	flipped := slices.Clone(want)
	flipped[len(want)/2] ^= 1
	for name, c := range map[string][2][]byte{
		"sound": {pack.Marshal(&marked), pack.Marshal(&marked)}, "cut short": {want[:len(want)/2], want},
		"changed": {flipped, want}, "inconsistent": {pack.Marshal(&overlong), want},
	} {
		if err := os.WriteFile(files[0], c[0], 0o600); err != nil {
			t.Fatal(err)
		}
		got := pack.Marshal(s.light(dir).Solve(View{}))
		if kept, _ := os.ReadFile(files[0]); !bytes.Equal(got, c[1]) || !bytes.Equal(kept, c[1]) {
			t.Errorf("an entry that is %s gives the wrong light, or is not mended", name)
		}
	}
}

func TestTheBackgroundSettlesRestsAndStartsFromTheCacheNextTime(t *testing.T) {
	s, dir := shed(t, false), t.TempDir()
	l := s.light(dir)
	first := s.settle(l)
	s.expect("the background's light", first.at(v3{0.5, 0, 0.5}, up), float64(s.solve().at(v3{0.5, 0, 0.5}, up).sum()/3), 0.03)
	if field, settled := l.Update(View{}); field != first.Field || !settled {
		t.Error("an update with no change sets it to work")
	}
	next := s.light(dir)
	if again := s.settle(next); again.Field != next.stored || again.Scene != l.scene {
		t.Error("the cached light is not shown")
	}
	s.environment().Ambient = 3
	if brighter := s.settle(l); brighter.at(v3{2, 0, 2}, up).x < 2.8 {
		t.Error("an edit does not wake it")
	}
}

func TestAGameRunsNoSolverWhileItsBakedLightIsRight(t *testing.T) {
	s := shed(t, false)
	name, data := Bake(s.World, s.library, "")
	s.files[name] = &fstest.MapFile{Data: data}
	l := s.light("")
	if got := s.settle(l); l.solver != nil || !bytes.Equal(pack.Marshal(got.Field), data) {
		t.Fatal("the baked light is not used")
	}
	s.environment().Ambient = 3
	if s.settle(l).at(v3{2, 0, 2}, up).x < 2.8 {
		t.Error("the baked light stays after a change")
	}
}
