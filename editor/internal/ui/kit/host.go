package kit

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/engine/input"
)

// Textures puts images on the GPU for [Image]. Use it on the UI thread only.
type Textures interface {
	Add(img *image.NRGBA) (imgui.TextureID, error)
	Remove(id imgui.TextureID)
}

// FileMode says what a file dialog chooses.
type FileMode int

// The kinds of file dialog.
const (
	OpenFile FileMode = iota
	SaveFile
	ChooseFolder
)

// FileRequest asks for a file dialog.
type FileRequest struct {
	Title string
	Mode  FileMode
	// Button labels the accepting button; the default follows Mode.
	Button string
	// Dir is the folder to start in and Name the suggested file name.
	Dir, Name string
	// Suffixes limits the files listed, such as ".glb". Saving appends the first when the name has none of them.
	Suffixes []string
	// Done receives the absolute path. It is not called when the user cancels.
	Done func(path string)
	// DoneMany, in place of Done, lets the user choose several files to open.
	DoneMany func(paths ...string)
}

// Question asks for a modal choice. Escape picks the last answer and Enter the first.
type Question struct {
	Title, Text string
	// Details are listed under the text, in a box that scrolls.
	Details []string
	Answers []Answer
}

// Answer is one button of a Question. Do may be nil.
type Answer struct {
	Label  string
	Danger bool
	Do     func()
}

// Requests is what panels have asked of the shell since it last looked.
type Requests struct {
	Files     []FileRequest
	Questions []Question
	Show      []string
	// Redraw reports that a frame is wanted after RedrawIn, even with no input.
	Redraw   bool
	RedrawIn time.Duration
	// KeysTaken reports that a panel is using the keyboard for itself.
	KeysTaken bool
}

// GameInput passes between the window and a panel that plays a game.
type GameInput struct {
	// State gathers the keys, the gamepad and a locked mouse until the panel takes them.
	State input.State
	// The panel sets these in each frame in which it wants the gamepad, and the mouse locked.
	Playing, LockPointer bool
}

// Host is a panel's line to the shell. The zero value is ready, without textures.
// Use it on the UI thread only.
type Host struct {
	Textures Textures

	Panels []Panel
	// Toolbar functions draw items after the shell's own, on one line; ToolbarCenter
	// ones draw in its middle, and Status ones at the right of the status bar.
	// They run only while a document is open.
	Toolbar, ToolbarCenter, Status []func()
	Sections                       []Section
	Markers                        []Marker
	// Thumbnail gives asset pickers a picture of an asset, or zero when there is none yet. It may be nil.
	Thumbnail func(path string) imgui.TextureID
	// Choices lists what the inspector offers for a text field with that hint, such as "item".
	Choices map[string]func() []string
	// EditMaterial shows a material file in the inspector until the selection changes. The inspector sets it.
	EditMaterial func(path string)
	// PickAsset draws a field that shows file, with ListAssets under it, and reports a choice; an empty
	// one is None. ListAssets opens a searchable list of the accepted files under the last item, and
	// shows it while it is open. The inspector sets both.
	PickAsset  func(file, none string, accept func(path string) bool) (chosen string, ok bool)
	ListAssets func(open bool, accept func(path string) bool) (chosen string, ok bool)
	// Preferences functions draw parts of the Preferences window, after the shell's own.
	Preferences []func()
	// Game is the input for a game that is being played.
	Game GameInput

	requests Requests
	held     map[imgui.Key]bool
}

// Held reports whether the key in the place that has this name on a US keyboard is down, whatever its label.
// ImGui's own keys follow the labels.
func (h *Host) Held(position imgui.Key) bool { return h.held[position] }

// SetHeld is how the window reports a key by its position.
func (h *Host) SetHeld(position imgui.Key, down bool) {
	if h.held == nil {
		h.held = map[imgui.Key]bool{}
	}
	h.held[position] = down
}

// ReleaseAll lets go of every key, as when the window loses focus.
func (h *Host) ReleaseAll() {
	clear(h.held)
	h.Game.State.ReleaseAll()
}

// AddPanel adds a panel to the window.
func (h *Host) AddPanel(p Panel) { h.Panels = append(h.Panels, p) }

// Redraw asks for another frame. An idle editor draws none, so call it on each frame of an animation.
func (h *Host) Redraw() { h.RedrawIn(0) }

// RedrawIn asks for a frame no later than d from now. The request lasts until the next frame.
func (h *Host) RedrawIn(d time.Duration) {
	if !h.requests.Redraw || d < h.requests.RedrawIn {
		h.requests.Redraw, h.requests.RedrawIn = true, d
	}
}

// TakeKeys holds back, for this frame, the shortcuts that have no Ctrl and those that act on the scene.
// Call it while flying, playing or dragging.
func (h *Host) TakeKeys() { h.requests.KeysTaken = true }

// Show opens the panel with that title and brings its tab to the front.
func (h *Host) Show(title string) { h.requests.Show = append(h.requests.Show, title) }

// ChooseFile opens the file dialog.
func (h *Host) ChooseFile(r FileRequest) { h.requests.Files = append(h.requests.Files, r) }

// Ask opens a modal question.
func (h *Host) Ask(q Question) { h.requests.Questions = append(h.requests.Questions, q) }

// TakeRequests returns the pending requests and forgets them.
func (h *Host) TakeRequests() Requests {
	taken := h.requests
	h.requests = Requests{}
	return taken
}
