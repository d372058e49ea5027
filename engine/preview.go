package engine

import "github.com/diorama-editor/diorama/ecs"

type fieldOf struct {
	entity ecs.Entity
	field  *Field
}

// previewed is a field that shows another value than its own. It no longer counts
// once something else has written the store.
type previewed struct{ authored, shown Value }

// Preview makes the stores, and so all that draws or measures the world, show a value in
// one field of a component that e has. [World.Get] and [World.Clone] still give the value that
// it had, so a preview is never saved, copied or played. Setting the field ends its preview.
func (w *World) Preview(e ecs.Entity, f *Field, v Value) {
	c := w.columns[f.schema.index]
	if !c.Has(e) {
		return
	}
	if w.previews == nil {
		w.previews = map[fieldOf]previewed{}
	}
	authored := w.Get(e, f)
	if !c.get(e, f).Equal(v) {
		c.set(e, f, v)
	}
	w.previews[fieldOf{e, f}] = previewed{authored, c.get(e, f)}
}

// Shown reads one field as the stores hold it, which under a [World.Preview] is not what Get gives.
func (w *World) Shown(e ecs.Entity, f *Field) Value { return w.columns[f.schema.index].get(e, f) }

// EndPreview gives every previewed field its own value again.
func (w *World) EndPreview() {
	w.restore(w.previews)
	w.previews = nil
}

func (w *World) restore(previews map[fieldOf]previewed) {
	for at, p := range previews {
		if w.Has(at.entity, at.field.schema) && w.Shown(at.entity, at.field).Equal(p.shown) && !p.shown.Equal(p.authored) {
			w.columns[at.field.schema.index].set(at.entity, at.field, p.authored)
		}
	}
}

func (w *World) dropPreviews(e ecs.Entity, fields ...*Field) {
	if w.previews != nil {
		for _, f := range fields {
			delete(w.previews, fieldOf{e, f})
		}
	}
}
