package scenes_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/scenes"
)

const declaredDoor = `diorama: 1
components:
  door:
    fields:
      speed: {type: float, default: 2, min: 0, former: pace}
      locked: bool
      kind: {type: enum, options: [swing, slide], default: slide}
      knocks: {type: list, of: {type: struct, fields: {count: {type: int, default: 3}, who: string}}}
`

type knock struct {
	Who   string
	Count uint8
}

func loadDoors[T any](defaults T, doors string) (*scenes.Scene, error) {
	return scenes.Load(filesOf(map[string]string{"diorama.yaml": declaredDoor, "a.scene.yaml": header + doors}), "a.scene.yaml", scenes.Options{
		Components: func(r *engine.Registry) error { return engine.Register(r, "door", defaults, "") },
	})
}

func TestAStructBindsToTheDeclaredComponent(t *testing.T) {
	type door struct {
		Knocks []knock
		Kind   string
		Locked bool
		Pace   float32
		Angle  float64 `yaml:"-"`
	}
	s, err := loadDoors(door{Kind: "slide", Angle: 7}, "  - {name: A, components: {door: {}}}\n"+
		"  - {name: B, components: {door: {speed: 0.5, locked: true, kind: swing, knocks: [{who: me}]}}}\n")
	if err != nil {
		t.Fatal(err)
	}
	want := []door{{nil, "slide", false, 2, 7}, {[]knock{{"me", 3}}, "swing", true, 0.5, 7}}
	if got := ecs.StoreOf[door](s.World.ECS).Values(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if schema := engine.SchemaOf[door](s.World.Registry); schema != s.World.Registry.Lookup("door") || s.Close() != nil {
		t.Error("the type and the name have different schemas")
	}
	if _, err := loadDoors(door{}, "  - {components: {door: {knocks: [{count: 256}]}}}\n"); err == nil || !strings.Contains(err.Error(), "above the maximum, 255") {
		t.Errorf("a number too large for its Go type gives %v", err)
	}
}

func refusal[T any](defaults T) error {
	_, err := loadDoors(defaults, "  - {name: A}\n")
	return err
}

func TestAFieldThatDisagreesWithItsDeclarationIsNamed(t *testing.T) {
	for want, err := range map[string]error{
		"field speed is declared as float, but is int in Go; make it float64": refusal(struct{ Speed int }{}),
		"its field sped is not declared":                                      refusal(struct{ Sped float64 }{}),
		"lacks the declared field locked; add an exported field of type bool": refusal(struct{ Speed float64 }{}),
		"field knocks[].who is declared as string, but is bool":               refusal(struct{ Knocks []struct{ Who bool } }{}),
		"field speed has one default in the declaration and another in Go":    refusal(struct{ Speed float64 }{3}),
		"options swing, slide, but has swing, fold in Go": refusal(struct {
			Kind string `enum:"swing,fold"`
		}{"swing"}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "diorama.yaml:3:3: door disagrees") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABuiltInComponentCannotBeDeclared(t *testing.T) {
	files := filesOf(map[string]string{"diorama.yaml": "diorama: 1\ncomponents: {character: {}}\n", "a.scene.yaml": "diorama: 1\n"})
	if _, err := scenes.Load(files, "a.scene.yaml", scenes.Options{}); err == nil || !strings.Contains(err.Error(), "already a component named character") {
		t.Errorf("got %v", err)
	}
}
