package resource

// Access is how commands use an image. It decides the image's layout, and the
// stages that a barrier before or after the use has to name.
type Access uint8

// The ways to use an image.
const (
	Unused Access = iota
	Sampled
	CopySource
	Presented
	ColorTarget
	DepthTarget
	CopyTarget
)

// Writes reports whether the access may change the image.
func (a Access) Writes() bool { return a >= ColorTarget }

// NeedsBarrier reports whether a use must wait for the one before it. Only
// reads of one kind may overlap.
func NeedsBarrier(before, next Access) bool { return before != next || next.Writes() }
