package assets

import "github.com/google/uuid"

// Ref names an asset. The ID wins when a file has it and Path is the fallback, so a
// reference with an ID follows its file when that is moved. Path is relative to the
// project root and uses forward slashes.
type Ref struct {
	Path string
	ID   uuid.UUID
}

// IsZero reports whether r names nothing.
func (r Ref) IsZero() bool { return r == Ref{} }

// String returns the path, or the ID of a reference without one.
func (r Ref) String() string {
	if r.Path == "" && r.ID != uuid.Nil {
		return r.ID.String()
	}
	return r.Path
}
