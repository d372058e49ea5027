package inspectops

import (
	"fmt"
	"path"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
)

// Material is a material file as it is now, with its unsaved edits.
type Material struct {
	Path string
	materialfile.File
	text []byte
}

// ReadMaterial reads the file that ref means.
func ReadMaterial(d *core.Document, ref assets.Ref) (*Material, error) {
	path, _, err := d.Library().Resolve(ref)
	if err != nil {
		return nil, err
	}
	m := &Material{Path: path}
	if m.text, err = d.Library().ReadFile(ref); err != nil {
		return nil, err
	}
	m.File, _, err = materialfile.Parse(path, m.text)
	return m, err
}

// Write makes the changes to m's fields part of an edit. The file keeps its comments and layout.
func (m *Material) Write(tx *core.Tx) error {
	read, _, err := materialfile.Parse(m.Path, m.text)
	if err != nil {
		return err
	}
	// The file may have changed since it was read, so only the fields that were set are written.
	return tx.EditFile(assets.Ref{Path: m.Path}, func(text []byte) ([]byte, error) {
		present, _, err := materialfile.Parse(m.Path, text)
		if err != nil {
			return nil, err
		}
		was, now := read.Fields(), present.Fields()
		for i, key := range m.Fields() {
			if v := valueOf(key); !v.Equal(valueOf(was[i])) {
				assign(now[i], v)
			}
		}
		return materialfile.Update(m.Path, text, present)
	})
}

// MaterialFields describes the keys of a material file as fields, for the inspector's widgets.
func MaterialFields() []*engine.Field {
	defaults := materialfile.Default()
	schema := &engine.Schema{Name: "material_file"}
	for _, key := range defaults.Fields() {
		value := valueOf(key)
		f := &engine.Field{Name: key.Key, Doc: key.Doc, Kind: value.Kind, Default: value, Min: key.Min, Max: key.Max, Options: key.Options, Unit: key.Unit, AssetType: "image"}
		schema.Fields = append(schema.Fields, f)
	}
	if err := engine.NewRegistry().Declare(schema); err != nil {
		panic(err)
	}
	return schema.Fields
}

// Get reads one of the [MaterialFields].
func (m *Material) Get(f *engine.Field) engine.Value {
	key, _ := m.Field(f.Name)
	return valueOf(key)
}

// Set changes one of the [MaterialFields].
func (m *Material) Set(f *engine.Field, v engine.Value) error {
	if err := f.Check(v); err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	key, _ := m.Field(f.Name)
	assign(key, v)
	return nil
}

func assign(key materialfile.Field, v engine.Value) {
	switch target := key.Value.(type) {
	case *materialfile.Color:
		c := v.Color()
		*target = materialfile.Color{c.R, c.G, c.B, c.A}
	case *float64:
		*target = v.Float()
	case *[2]float64:
		*target = v.Vec2()
	case *bool:
		*target = v.Bool()
	case *string:
		*target = v.Text
	case *materialfile.Ref:
		*target = materialfile.Ref(v.Asset())
	}
}

func valueOf(key materialfile.Field) engine.Value {
	switch v := key.Value.(type) {
	case *materialfile.Color:
		return engine.ColorValue(engine.Color{R: v[0], G: v[1], B: v[2], A: v[3]})
	case *float64:
		return engine.FloatValue(*v)
	case *[2]float64:
		return engine.Vec2Value(*v)
	case *bool:
		return engine.BoolValue(*v)
	case *materialfile.Ref:
		return engine.AssetValue(assets.Ref(*v))
	}
	return engine.EnumValue(*key.Value.(*string))
}

func runSetMaterial(d *core.Document, args core.Args) (any, error) {
	file, rest, err := core.CutWord(args.Rest)
	if err != nil {
		return nil, err
	}
	name, text, err := core.CutWord(rest)
	if err != nil || text == "" {
		return nil, args.Usage()
	}
	m, err := ReadMaterial(d, assets.Ref{Path: file})
	if err != nil {
		return nil, err
	}
	key, known := m.Field(name)
	if !known {
		return nil, fmt.Errorf("a material file has no field %q", name)
	}
	if err := key.Parse(text); err != nil {
		return nil, err
	}
	if image, ok := key.Value.(*materialfile.Ref); ok && image.Path != "" {
		ref, err := d.UseAsset(image.Path)
		if *image = materialfile.Ref(ref); err != nil {
			return nil, err
		}
	}
	return nil, d.Edit("Set "+name+" of "+path.Base(m.Path), m.Write)
}

// WithSlot returns a model's list of materials with one slot replaced, or with a zero ref restored.
func WithSlot(list engine.Value, slot string, ref assets.Ref) engine.Value {
	items := slices.Clone(list.List)
	item := engine.StructValue(engine.StringValue(slot), engine.AssetValue(ref))
	switch i := slices.IndexFunc(items, func(v engine.Value) bool { return v.List[0].Text == slot }); {
	case i >= 0 && ref.IsZero():
		items = slices.Delete(items, i, i+1)
	case i >= 0:
		items[i] = item
	case !ref.IsZero():
		items = append(items, item)
	}
	return engine.ListValue(items...)
}

func setSlot(tx *core.Tx, entities []ecs.Entity, slot string, ref assets.Ref) error {
	w := tx.World()
	materials := w.Registry.Lookup("model").Field("materials")
	for _, e := range entities {
		if !ref.IsZero() {
			if _, err := slotMaterial(tx.Document(), e, slot); err != nil {
				return err
			}
		} else if !w.Models.Has(e) {
			return fmt.Errorf("%q has no model", w.Name(e))
		}
		if err := tx.Set(e, materials, WithSlot(w.Get(e, materials), slot, ref)); err != nil {
			return err
		}
	}
	return nil
}

// modelOf waits for e's model.
func modelOf(d *core.Document, e ecs.Entity) (*assets.Model, error) {
	component := d.World().Models.Get(e)
	if component == nil || component.Asset.IsZero() {
		return nil, fmt.Errorf("%q has no model", d.World().Name(e))
	}
	handle := d.Library().Model(component.Asset)
	if handle.Get() == nil {
		d.Library().Wait()
	}
	if handle.Get() == nil {
		return nil, fmt.Errorf("the model of %q cannot be read: %w", d.World().Name(e), handle.Err())
	}
	return handle.Get(), nil
}

func slotMaterial(d *core.Document, e ecs.Entity, slot string) (*assets.Material, error) {
	model, err := modelOf(d, e)
	if err != nil {
		return nil, err
	}
	var names []string
	for i, material := range model.Materials {
		if material.Name == slot {
			return &model.Materials[i], nil
		}
		names = append(names, material.Name)
	}
	return nil, fmt.Errorf("the model of %q has no material %q; it has %q", d.World().Name(e), slot, names)
}

func runSetSlot(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(2, 2); err != nil {
		return nil, err
	}
	entities, err := selected(d)
	if err != nil {
		return nil, err
	}
	var ref assets.Ref
	if file := args.Words[1]; file != "--none" {
		if _, err = ReadMaterial(d, assets.Ref{Path: file}); err != nil {
			return nil, err
		}
		if ref, err = d.UseAsset(file); err != nil {
			return nil, err
		}
	}
	return nil, d.Edit("Set material "+args.Words[0], func(tx *core.Tx) error { return setSlot(tx, entities, args.Words[0], ref) })
}
