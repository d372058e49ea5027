package engine

import (
	"errors"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
)

// Mesh draws one shape that is not animated: the asset if it has one, else the primitive.
type Mesh struct {
	Primitive string     `enum:"none,cube,sphere,plane,cylinder,cone,capsule,torus,ramp,stairs" doc:"A built-in shape, about 1 m across and centred."`
	Asset     assets.Ref `asset:"model" doc:"A model file to draw instead of the primitive."`
	Part      string     `hint:"node" doc:"The one node of the asset to draw. Empty draws them all."`
	Variant   string     `hint:"variant" doc:"One of the asset's material variants. Empty uses its default materials."`
	NoShadows bool       `yaml:"shadows" negated:"true" doc:"Whether it casts shadows."`
}

// Model draws a whole model file with its nodes, materials, skins and clips.
type Model struct {
	Asset     assets.Ref     `asset:"model" doc:"A glTF, GLB, FBX, OBJ, DAE, STL or PLY file."`
	Materials []MaterialSlot `doc:"Material assets that replace the model's own."`
	Variant   string         `hint:"variant" doc:"One of the model's material variants. Empty uses its default materials."`
	Hidden    List[string]   `hint:"node" doc:"Nodes that are not drawn, picked, counted or exported, with all that is below them."`
	NoShadows bool           `yaml:"shadows" negated:"true" doc:"Whether it casts shadows."`
}

// MaterialSlot replaces one of a model's materials.
type MaterialSlot struct {
	Slot  string     `hint:"slot" doc:"The material's name in the model."`
	Asset assets.Ref `asset:"material" doc:"The material to use instead."`
}

func registerGeometry(r *Registry) error {
	return errors.Join(
		Register(r, "mesh", Mesh{Primitive: "none"}, "Draws a primitive, or the still geometry of a model file."),
		Register(r, "model", Model{}, "Draws a whole model file with its nodes, materials, skins and clips."),
	)
}

// Geometry returns the model of e's [World.Drawing]. It is nil when e itself
// draws nothing or the asset is still loading, and assets.Placeholder when the
// asset or its part cannot be had.
func (w *World) Geometry(e ecs.Entity, library *assets.Library) *assets.Model {
	d, ok := w.Drawing(e)
	if !ok {
		return nil
	}
	return d.Model(library)
}

func modelPart(library *assets.Library, ref assets.Ref, part string) *assets.Model {
	handle := library.Model(ref)
	model := handle.Get()
	if model == nil && handle.Err() == nil {
		return nil
	}
	if model != nil && part != "" {
		model = model.Part(part)
	}
	if model == nil {
		return assets.Placeholder()
	}
	return model
}
