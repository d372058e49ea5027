package preview

import (
	"errors"
	"fmt"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
)

// attachActions put entities on bones.
func attachActions() []core.Action {
	return []core.Action{{
		Name: "attach", Usage: "[ENTITY BONE]", Title: "Attach to Selected Bone", Menu: menu, Run: attach,
		Help: "Puts the selected entities on a bone of a model, by default the bone selected in the preview.",
		Enabled: func(d *core.Document) bool {
			return hasSubject(d) && Of(d).Bone() != assets.None && len(Of(d).Attachable()) > 0
		},
	}, {
		Name: "detach", Title: "Detach from Bone", Menu: menu, Run: detach,
		Help:    "Takes the selected entities off their bones, and leaves them where they are at rest.",
		Enabled: func(d *core.Document) bool { return d.World().Attachments.Has(d.Selection().Active()) },
	}}
}

// Attachable returns the selected entities that could be put on one of the subject's bones.
func (p *Preview) Attachable() (entities []ecs.Entity) {
	// More than a handful is a selection made for something else, and is not worth walking every frame.
	const most = 1000
	if p.doc.Selection().Len() > most {
		return nil
	}
	for _, e := range p.doc.Selection().RootsInOrder() {
		if !p.doc.World().Contains(e, p.subject) {
			entities = append(entities, e)
		}
	}
	return entities
}

func attach(d *core.Document, args core.Args) (any, error) {
	switch len(args.Words) {
	case 0:
		p, err := ready(d)
		if err != nil {
			return nil, err
		}
		if p.Bone() == assets.None {
			return nil, errors.New("select a bone in the Animation panel, or name an entity and a bone")
		}
		return nil, Attach(d, p.Attachable(), p.subject, p.bone)
	case 2:
		holder, err := d.Resolve(args.Words[0])
		if err != nil {
			return nil, err
		}
		return nil, Attach(d, d.Selection().RootsInOrder(), holder, args.Words[1])
	}
	return nil, args.Usage()
}

// Attach makes entities children of holder and puts them on one of its bones, as one undo step.
func Attach(d *core.Document, entities []ecs.Entity, holder ecs.Entity, bone string) error {
	w := d.World()
	if len(entities) == 0 {
		return errors.New("select the entity to attach")
	}
	component := w.Models.Get(holder)
	if component == nil || component.Asset.IsZero() {
		return fmt.Errorf("%s has no model, so it has no bones", w.Name(holder))
	}
	handle := d.Library().Model(component.Asset)
	if handle.Get() == nil {
		if d.Library().Wait(); handle.Get() == nil {
			return handle.Err()
		}
	}
	if _, err := findNode(handle.Get(), bone); err != nil {
		return err
	}
	return d.Edit("Attach to Bone", func(tx *core.Tx) error {
		schema := engine.SchemaOf[engine.Attachment](w.Registry)
		for _, e := range entities {
			if w.Parent(e) != holder {
				if err := tx.Place(e, holder, w.LastChild(holder)); err != nil {
					return err
				}
			}
			if err := errors.Join(
				tx.Set(e, schema.Field("bone"), engine.StringValue(bone)),
				tx.SetTransform(e, engine.Transform{Scale: w.Transforms.Get(e).Scale}),
			); err != nil {
				return err
			}
		}
		return nil
	})
}

func detach(d *core.Document, _ core.Args) (any, error) {
	w := d.World()
	if d.Selection().Len() == 0 {
		return nil, errors.New("select the entity to detach")
	}
	if !d.Playing() {
		// The place that is saved must not depend on the moment that the preview had reached.
		Of(d).Stop()
		Of(d).show()
		d.Refresh()
	}
	return nil, d.Edit("Detach from Bone", func(tx *core.Tx) error {
		for _, e := range d.Selection().Entities() {
			if !w.Attachments.Has(e) {
				return fmt.Errorf("%s is not attached to a bone", w.Name(e))
			}
			t := *w.Transforms.Get(e)
			if socket := w.Sockets.Get(e); socket != nil {
				t, _ = core.TransformOf(socket.Matrix.Mul(t.Matrix()), t)
			}
			if err := errors.Join(tx.Remove(e, engine.SchemaOf[engine.Attachment](w.Registry)), tx.SetTransform(e, t)); err != nil {
				return err
			}
		}
		return nil
	})
}
