package engine_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

type lootDrop struct {
	Item  string
	Count uint8 `min:"1" default:"1"`
}

type lootChest struct {
	MaxHP   int32 `former:"hp"`
	Chance  float32
	Locked  bool
	Size    string `enum:"small,large"`
	Offset  mgl64.Vec3
	Tint    engine.Color
	Icon    assets.Ref
	Key     uuid.UUID
	Drops   []lootDrop
	Runtime chan int `yaml:"-"`
}

func TestEveryFieldOfAStructIsReadAndWritten(t *testing.T) {
	r := engine.NewRegistry()
	if err := engine.Register(r, "chest", lootChest{Size: "small"}, ""); err != nil {
		t.Fatal(err)
	}
	w, schema := engine.NewWorld(r), r.Lookup("chest")
	source, target, store := spawnChild(t, w, 0), spawnChild(t, w, 0), ecs.StoreOf[lootChest](w.ECS)
	want := lootChest{
		MaxHP: -7, Chance: 0.1, Locked: true, Size: "large", Offset: mgl64.Vec3{1, 2, 3}, Tint: engine.RGB(0xcc331a),
		Icon: assets.Ref{Path: "a.png"}, Key: uuid.New(), Drops: []lootDrop{{"gold", 3}},
	}
	store.Set(source, want)
	for _, f := range schema.Fields {
		w.Set(target, f, w.Get(source, f))
	}
	if got := *store.Get(target); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if chance := w.Get(target, schema.Field("chance")).Float(); chance != 0.1 {
		t.Errorf("a float32 drifted to %v", chance)
	}
	if schema.Field("hp") != schema.Field("max_hp") || schema.Field("runtime") != nil {
		t.Error("former and left-out names are wrong")
	}
	tooMany := engine.ListValue(engine.StructValue(engine.StringValue("gold"), engine.IntValue(256)))
	if err := schema.Field("drops").Check(tooMany); err == nil || err.Error() != "item 1: count: 256 is above the maximum, 255" {
		t.Errorf("error is %v", err)
	}
}

func TestADeclaredComponentStartsAtItsDefaults(t *testing.T) {
	r := engine.NewRegistry()
	level := &engine.Field{Name: "level", Kind: engine.KindInt, Min: 1, Max: 9}
	label := &engine.Field{Name: "label", Kind: engine.KindString, Default: engine.StringValue("door")}
	if err := r.Declare(&engine.Schema{Name: "lock", Fields: []*engine.Field{level, label}}); err != nil {
		t.Fatal(err)
	}
	w := engine.NewWorld(r)
	e := spawnChild(t, w, 0)
	w.Set(e, label, engine.StringValue("gate"))
	w.Clone().Set(e, label, engine.StringValue("changed in the clone"))
	if w.Get(e, level).Int() != 1 || w.Get(e, label).Text != "gate" {
		t.Errorf("got %v and %v", w.Get(e, level), w.Get(e, label))
	}
}

func TestBadComponentsAreRefusedWithTheCause(t *testing.T) {
	type hasMap struct{ Scores map[string]int }
	type tree struct{ Children []tree }
	type ranged struct {
		Speed float64 `min:"1"`
	}
	r := engine.NewRegistry()
	for want, err := range map[string]error{
		"field Scores: map[string]int cannot be saved": engine.Register(r, "a", hasMap{}, ""),
		"nested too deeply":                            engine.Register(r, "b", tree{}, ""),
		"default: 0 is below the minimum, 1":           engine.Register(r, "c", ranged{}, ""),
		"already a component named light":              engine.Register(r, "light", ranged{1}, ""),
		`name "a.b" must be`:                           r.Declare(&engine.Schema{Name: "a.b"}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want %q", err, want)
		}
	}
	position := r.Lookup("transform").Field("position")
	if position.Check(engine.Vec3Value(mgl64.Vec3{0, math.NaN(), 0})) == nil {
		t.Error("NaN was accepted")
	}
}

func TestColorSpellings(t *testing.T) {
	for text, want := range map[string]string{"#CC331A": "#cc331a", "f00": "#ff0000", "#11223380": "#11223380", "red": "", "#12345": ""} {
		c, err := engine.ParseColor(text)
		if (err != nil) != (want == "") || err == nil && c.String() != want {
			t.Errorf("%q gives %v, %v", text, c, err)
		}
	}
}
