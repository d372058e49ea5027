package ecs

// MaxComponents is the number of stores that one world can hold.
const MaxComponents = 256

const maskWords = MaxComponents / 64

// ComponentID numbers a world's stores in the order of their registration.
type ComponentID uint8

// Mask is a set of components.
type Mask [maskWords]uint64

// MaskOf returns the set of the given components.
func MaskOf(components ...Component) Mask {
	var m Mask
	for _, c := range components {
		m[c.ID()/64] |= 1 << (c.ID() % 64)
	}
	return m
}

// Has reports whether the component is in the set.
func (m Mask) Has(id ComponentID) bool { return m[id/64]&(1<<(id%64)) != 0 }

// Contains reports whether every component of other is in m.
func (m Mask) Contains(other Mask) bool {
	return other[0]&^m[0]|other[1]&^m[1]|other[2]&^m[2]|other[3]&^m[3] == 0
}

// Intersects reports whether the two sets share a component.
func (m Mask) Intersects(other Mask) bool {
	return other[0]&m[0]|other[1]&m[1]|other[2]&m[2]|other[3]&m[3] != 0
}
