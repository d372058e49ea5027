package assets

// Clip is one animation of a model's nodes.
type Clip struct {
	Name     string  // as in the file: it may be empty or repeated
	Duration float32 // the time of the last key, in seconds
	Tracks   []Track
	// Pointers animate cameras, lights and materials. They play once the model is unpacked.
	Pointers []Pointer

	// The rest comes from the import settings.
	Once   bool // it plays once, even in an animator that loops
	Travel Travel
	Events []Event  // in order of time
	Former []string // earlier names, which still find it
	// Setting is the name that its settings are listed under, if it has any, and Take then the
	// index of the clip that it was made from, or None when that is gone.
	Setting string
	Take    int
	// Problem says why the settings give a clip without tracks.
	Problem string
}

// Pointer animates one property that glTF names through KHR_animation_pointer, in glTF's own units.
type Pointer struct {
	Owner  Owner
	Index  int    // among the model's cameras, lights or materials
	Member string // such as "perspective/yfov"
	Track  Track  // whose Node and Property mean nothing
}

// Owner is the kind of thing that a [Pointer] animates.
type Owner uint8

// The owners.
const (
	OfCamera Owner = iota
	OfLight
	OfMaterial
)

// Travel says what becomes of the way that a clip's root covers over the ground.
type Travel uint8

// The kinds of travel.
const (
	TravelMesh   Travel = iota // the mesh moves away from its entity
	TravelNone                 // the clip plays on the spot
	TravelEntity               // the entity moves
)

// Event is a named moment of a clip, such as a footstep.
type Event struct {
	Name string
	Time float32 // in seconds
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
