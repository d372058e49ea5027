package core

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// A project's components can be declared, changed and removed while steps that
// edit them are in the history. An operation that no longer fits the registry is
// performed as text, and then means what the same text would mean in a file.

// componentText is a component, or one field of it, as YAML. Empty text is none.
type componentText struct{ component, field, text string }

// valueText reads a value without knowing its field.
func (d *decoder) valueText() string {
	v := engine.Value{Kind: engine.Kind(d.take(1)[0])}
	var parts []string
	for i := range numbersIn(v.Kind) {
		v.Num[i] = d.float()
		parts = append(parts, formatNumber(v.Num[i]))
	}
	switch v.Kind {
	case engine.KindBool:
		return strconv.FormatBool(v.Bool())
	case engine.KindInt, engine.KindFloat:
		return parts[0]
	case engine.KindColor:
		return quote(v.Color().String())
	case engine.KindVec2, engine.KindVec3:
	case engine.KindString, engine.KindEnum:
		return quote(string(d.text()))
	case engine.KindYAML:
		return string(d.text())
	case engine.KindAsset:
		return assetText(string(d.text()), d.id())
	case engine.KindEntity:
		if id := d.id(); id != uuid.Nil {
			return id.String()
		}
		return "null"
	case engine.KindList:
		for range d.count() {
			parts = append(parts, d.valueText())
		}
	case engine.KindStruct:
		for range d.count() {
			parts = append(parts, quote(string(d.text()))+": "+d.valueText())
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		d.fail(errDamaged)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func formatNumber(n float64) string {
	if math.Abs(n) < 1e21 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strconv.FormatFloat(n, 'e', 16, 64)
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

func assetText(path string, id uuid.UUID) string {
	switch {
	case id != uuid.Nil:
		return "{path: " + quote(path) + ", id: " + id.String() + "}"
	case path != "":
		return quote(path)
	}
	return "null"
}

func (a *applier) setText(e ecs.Entity, id uuid.UUID, c componentText) {
	w := a.scene.world
	before := scenefile.ComponentText(w, e, c.component)
	if err := scenefile.SetComponentText(w, e, c.component, c.field, c.text); err != nil {
		a.warn("%s of %q stays as it is, since the component is now declared otherwise: %v", c.component, w.Name(e), err)
		return
	}
	a.record(op{code: opText, id: id, text: componentText{component: c.component, text: before}})
}

// setUnknown restores an entity's unknown data, of which some may be known by now.
func (a *applier) setUnknown(o *op, e ecs.Entity) {
	var known []componentText
	entries := slices.DeleteFunc(slices.Clone(o.value.List), func(entry engine.Value) bool {
		c := componentText{entry.List[0].Text, entry.List[1].Text, entry.List[2].Text}
		s := a.scene.world.Registry.Lookup(c.component)
		if s == nil || c.field != "" && s.Field(c.field) == nil || s.Setting != (o.id == uuid.Nil) {
			return false
		}
		known = append(known, c)
		return true
	})
	o.value = engine.ListValue(entries...)
	a.perform(o, e)
	for _, c := range known {
		a.setText(e, o.id, c)
	}
}
