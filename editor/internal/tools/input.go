package tools

import "github.com/go-gl/mathgl/mgl64"

// Keys is a set of keys, named by their place on a US keyboard whatever their labels.
type Keys uint32

// The keys that are not letters.
const (
	KeySpace Keys = 1 << (26 + iota)
	KeyUp
	KeyDown
	KeyLeft
	KeyRight
)

// Key returns the key of a capital letter.
func Key(letter rune) Keys { return 1 << (letter - 'A') }

// Has reports whether any of the keys is in the set.
func (k Keys) Has(keys Keys) bool { return k&keys != 0 }

// Axis returns 1 while a key of positive is held, -1 for negative, and 0 for both or neither.
func (k Keys) Axis(negative, positive Keys) (v float64) {
	if k.Has(positive) {
		v++
	}
	if k.Has(negative) {
		v--
	}
	return v
}

// Buttons is a set of pointer buttons.
type Buttons uint8

// The buttons.
const (
	Left Buttons = 1 << iota
	Right
	Middle
)

// Input is the state of the pointer and the keyboard in one frame. Pixels count
// from the viewport's top left corner.
type Input struct {
	Size    mgl64.Vec2
	Scale   float64 // of the UI; 1 is 100%
	Seconds float64 // since the last frame

	Pointer mgl64.Vec2
	// Over is true when the pointer is on the viewport and on nothing that covers it.
	Over        bool
	Buttons     Buttons
	DoubleClick bool
	Wheel       mgl64.Vec2 // notches; positive is left and up

	Shift, Ctrl, Alt bool
	Held             Keys
	Text             []rune // typed in this frame, with '\b' and '\t'
	Escape, Enter    bool
	Delete           bool
	FocusLost        bool

	// Asset is the path of a file that is being dragged over the viewport. Dropped says that it was let go.
	Asset   string
	Dropped bool

	// The viewport derives these from the frame before.
	Moved   mgl64.Vec2
	Clicked Buttons // went down over the viewport
	Pressed Keys
	down    Buttons // as reported, even when the focus was lost
}

func (in *Input) follow(last *Input) {
	if in.down = in.Buttons; in.FocusLost {
		in.Buttons, in.Held, in.Over = 0, 0, false
	}
	in.Moved, in.Pressed, in.Clicked = in.Pointer.Sub(last.Pointer), in.Held&^last.Held, 0
	if in.Over {
		in.Clicked = in.Buttons &^ last.down
	}
}

// cancelled reports that whatever is under way should be undone.
func (in *Input) cancelled() bool { return in.Escape || in.FocusLost }
