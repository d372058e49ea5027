// Package player runs a scene as a game: in a window, with the editor's renderer, simulation,
// animation, cameras and HUD, and with the keyboard, the mouse and a gamepad. It has no ImGui.
//
// The smallest game is one line, which plays the project in the working folder:
//
//	func main() { player.Main(player.Options{Title: "My Game"}) }
//
// [Options] adds the game's components and systems, turns the built-in rules and HUD off, and
// draws a HUD of the game's own. Systems read the devices with the package engine/input, and go
// on to another scene with [Player.Load]. A project in a folder is reloaded as it is saved.
//
// Building it needs cgo, and running it needs a Vulkan driver. Call [Main] or [Run] from main's goroutine.
package player

import (
	"io/fs"
	"runtime"
	"sync"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/render/view"
	"github.com/diorama-editor/diorama/scenes"
)

// Windows must be made and served on the thread that the program started on,
// which only an init function can be sure to hold.
func init() { runtime.LockOSThread() }

// Options describes a game. Every field is optional.
type Options struct {
	// Path is a scene, a project's folder or a baked zip. It defaults to the game.zip
	// beside the executable if there is one, and else to the working folder.
	Path string
	// Files, such as an embed.FS, takes the place of the disk. Path is then a project's folder or a zip in it.
	Files fs.FS
	// Title is the window's. It defaults to the project's name.
	Title string
	Settings

	// Components and Systems are as in [scenes.Options]. They are called again for each scene.
	Components func(*engine.Registry) error
	Systems    func(*engine.WorldTick, *engine.World) error
	// Update is called before each frame's ticks, also while the game is paused. An error ends the game.
	Update func(p *Player, seconds float64) error
	// Draw is called for each frame, to draw over the scene and the built-in HUD.
	Draw func(*Player, *Canvas)

	// NoRules leaves out the built-in simulation, and with it the controls and the follow camera.
	NoRules bool
	// NoHUD leaves out the built-in HUD, and pausing with Escape.
	NoHUD bool

	// Importers adds model formats, as in [assets.Options].
	Importers map[string]assets.Importer
	// Warn hears of faults that do not stop the game. Without it they go to standard error.
	Warn func(message string)
}

// Player is a running game. Its fields belong to [Options.Update] and [Options.Draw],
// and to systems that run alone.
type Player struct {
	// Scene and Game are replaced whenever a scene is loaded.
	Scene *scenes.Scene
	Game  *scenes.Game
	// Input is the present frame's. A system wants its tick's instead, from [input.Of].
	Input input.State
	// Paused stops the ticks.
	Paused bool
	// Camera, unless nil, is used instead of the scene's. Loading a scene clears it.
	Camera *view.Camera
	// LockPointer hides the pointer and lets the mouse move without end, except while the game is paused.
	LockPointer bool

	mu    sync.Mutex
	asked request
}

// request is what the game has asked for since the last frame.
type request struct {
	scene string
	quit  bool
}

// Of returns the player that runs a world. It is nil in the editor's Play and in a game
// without a window, where [Player.Load] and [Player.Quit] may be called and do nothing.
func Of(w *engine.World) *Player {
	if p := engine.Setting[*Player](w); p != nil {
		return *p
	}
	return nil
}

// Load goes on to another scene, named by its path in the project, or starts the same one again.
// The present scene stands still until that one is ready, and a scene that cannot be loaded ends
// the game with an error. Any goroutine may call it.
func (p *Player) Load(scene string) { p.ask(func(r *request) { r.scene = scene }) }

// Quit ends the game after this frame. Any goroutine may call it.
func (p *Player) Quit() { p.ask(func(r *request) { r.quit = true }) }

func (p *Player) ask(change func(*request)) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		change(&p.asked)
	}
}

func (p *Player) takeRequest() (taken request) {
	p.ask(func(r *request) { taken, *r = *r, request{} })
	return taken
}
