package kit

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// KeyButtonWidth is the room, in points, that the inspector leaves for a [Keyer]'s button.
const KeyButtonWidth = 16

// Keyer is implemented by the panel that edits timelines.
type Keyer interface {
	// KeyButton draws the item that keys a field of some entities.
	KeyButton(owners []ecs.Entity, f *engine.Field)
}

// Keyer returns the panel that edits timelines, or nil.
func (h *Host) Keyer() Keyer {
	for _, p := range h.Panels {
		if keyer, ok := p.(Keyer); ok {
			return keyer
		}
	}
	return nil
}
