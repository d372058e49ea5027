package engine

import (
	"errors"

	"github.com/google/uuid"
)

// Unknown holds what a file says of an entity that no schema describes, so
// that it is saved again and survives undo, copying and merging.
type Unknown struct{ Entries []UnknownEntry }

// UnknownEntry is a whole component (Field is empty), a field of a known
// component, or a key of the entity itself (Component is empty).
type UnknownEntry struct {
	Component string
	Field     string
	Value     RawYAML
}

// Conflicts, on the root, lists what a merge could not decide.
type Conflicts struct{ Entries []Conflict }

// Conflict is one value that both sides of a merge changed. Ours is in place.
type Conflict struct {
	Entity             uuid.UUID
	Field              string
	Base, Ours, Theirs RawYAML
}

func registerBookkeeping(r *Registry) error {
	return errors.Join(
		register(r, &Schema{Name: "(unknown)", Hidden: true}, Unknown{}),
		register(r, &Schema{Name: "(conflicts)", Hidden: true}, Conflicts{}),
	)
}
