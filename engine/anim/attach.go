package anim

import (
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// Attach puts each entity that has an [engine.Attachment] on its bone, in the
// pose that the parent has now, and updates the world matrices. It waits for
// the models to load, and returns a warning for each bone that is missing.
func Attach(w *engine.World, library *assets.Library) (warnings []string) {
	if w.Attachments.Len() > 0 {
		w.LoadAssets(library, engine.ModelAssets|engine.ClipAssets)
	}
	attacher := Attacher{Warn: func(message string) { warnings = append(warnings, message) }}
	attacher.Update(w, library)
	w.UpdateTransforms()
	return warnings
}

// Attacher keeps the attached entities of one world on their bones. The zero value is ready.
type Attacher struct {
	// Warn, when set, is told once of each attachment whose bone is missing.
	Warn func(message string)

	links   [4]uint64 // the versions of what decides which bone an entity is on
	poses   uint64
	mounts  []mount
	holders map[ecs.Entity]bool // the entities that have something on a bone
	warned  map[string]bool
}

type mount struct {
	entity, parent ecs.Entity
	model          *assets.Model
	node           int
}

// Update writes the sockets that changed. It may add and remove components.
func (a *Attacher) Update(w *engine.World, library *assets.Library) {
	if w.Attachments.Len() == 0 && w.Sockets.Len() == 0 {
		return
	}
	links, poses := [4]uint64{w.Attachments.Version(), w.Links.Version(), w.Models.Version(), library.Version()}, w.Skinnings.Version()
	if links != a.links {
		a.findBones(w, library)
	} else if poses == a.poses {
		return
	}
	a.links, a.poses = links, poses
	for _, m := range a.mounts {
		socket := engine.Socket{Matrix: socketMatrix(m.model, w.Skinnings.Get(m.parent), m.node)}
		if old := w.Sockets.Get(m.entity); old == nil || *old != socket {
			w.Sockets.Set(m.entity, socket)
		}
	}
}

func (a *Attacher) findBones(w *engine.World, library *assets.Library) {
	a.mounts, a.holders = a.mounts[:0], map[ecs.Entity]bool{}
	for _, e := range slices.Backward(w.Sockets.Entities()) {
		if !w.Attachments.Has(e) {
			w.Sockets.Remove(e)
		}
	}
	for row, e := range w.Attachments.Entities() {
		m, bone := mount{entity: e, parent: w.Parent(e), node: assets.None}, w.Attachments.Values()[row].Bone
		component := w.Models.Get(m.parent)
		if component != nil {
			m.model = modelOf(w, library, m.parent)
		}
		if m.model != nil {
			m.node = m.model.Node(bone)
		}
		if m.node != assets.None {
			a.mounts, a.holders[m.parent] = append(a.mounts, m), true
			continue
		}
		w.Sockets.Remove(e)
		switch {
		case bone == "":
		case component == nil:
			a.warn(fmt.Sprintf("%s is attached to the bone %q, but its parent has no model", w.Name(e), bone))
		case m.model != nil:
			a.warn(fmt.Sprintf("%s is attached to the bone %q, which %s does not have", w.Name(e), bone, m.model.Name))
		}
	}
}

func (a *Attacher) warn(message string) {
	if a.Warn != nil && a.firstTime(message) {
		a.Warn(message)
	}
}

func (a *Attacher) firstTime(problem string) bool {
	if a.warned == nil {
		a.warned = map[string]bool{}
	}
	seen := a.warned[problem]
	a.warned[problem] = true
	return !seen
}

// socketMatrix is a bone's matrix without the scale that it has at rest, so
// that a rig made in centimetres does not shrink what it holds.
func socketMatrix(model *assets.Model, pose *engine.Skinning, node int) geom.Affine {
	rest := model.Nodes[node].Rest.To64()
	m := rest
	if pose != nil && pose.Model == model {
		m = pose.Nodes[node].To64()
	}
	for axis := range 3 {
		if size := rest.Axis(axis).Len(); size > 0 {
			m[3*axis], m[3*axis+1], m[3*axis+2] = m[3*axis]/size, m[3*axis+1]/size, m[3*axis+2]/size
		}
	}
	return m
}
