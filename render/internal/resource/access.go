package resource

// Access is how commands use an image or a buffer. It decides an image's layout, and the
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

// The ways to use a buffer.
const (
	Computed  Access = CopyTarget + 1 + iota // read and written by a compute shader
	DrawInput                                // read as commands or by vertices
	HostRead
)

// Writes reports whether the access may change the contents.
func (a Access) Writes() bool { return a >= ColorTarget && a <= Computed }

// NeedsBarrier reports whether a use must wait for the one before it. Only
// reads of one kind may overlap.
func NeedsBarrier(before, next Access) bool { return before != next || next.Writes() }
