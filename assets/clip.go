package assets

// Clip is one animation of a model's nodes.
type Clip struct {
	Name     string  // as in the file: it may be empty or repeated
	Duration float32 // the time of the last key, in seconds
	Tracks   []Track
}

// Property is the part of a node that a track animates.
type Property uint8

// The properties, with the count of numbers in one value.
const (
	Position Property = iota // 3
	Rotation                 // 4: a quaternion as x, y, z, w
	Scale                    // 3
	Weights                  // one for each morph target
)

// Interpolation says how a track moves between keys.
type Interpolation uint8

// The interpolations of glTF.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// Track animates one property of one node.
type Track struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	// Times holds at least one key, in seconds, and never decreases.
	Times []float32
	// Values holds one value a key. A CubicSpline has three: in-tangent, value, out-tangent.
	Values []float32
}

// Width returns the count of numbers in one value.
func (t *Track) Width() int {
	if t.Interpolation == CubicSpline {
		return len(t.Values) / (3 * len(t.Times))
	}
	return len(t.Values) / len(t.Times)
}
