package batch

import "github.com/diorama-editor/diorama/ecs"

// Shows reports whether an entity or a piece is neither hidden nor left out by isolation.
func (s *Scene) Shows(e ecs.Entity) bool {
	return s.Shines(e) && (s.isolated.count == 0 || s.isolated.has(e.Index()))
}

// Visibility is a hash of what is hidden and what is isolated.
func (s *Scene) Visibility() (hash uint64) {
	for kind, c := range []*closure{&s.hidden, &s.isolated} {
		for i, word := range c.bits {
			if word != 0 {
				hash = (hash ^ word + uint64(2*i+kind)) * 0x9e3779b97f4a7c15
				hash ^= hash >> 32
			}
		}
	}
	return hash
}
