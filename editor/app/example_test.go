package app_test

import (
	"github.com/diorama-editor/diorama/editor/app"
	"github.com/diorama-editor/diorama/engine"
)

// Treasure is a game's own component.
type Treasure struct {
	Gold int `min:"0" doc:"What the player gains."`
}

// A game's main function becomes the whole editor, with the game's components in it.
func ExampleMain() {
	app.Main(app.Options{Components: func(r *engine.Registry) error {
		return engine.Register(r, "treasure", Treasure{Gold: 1}, "Can be picked up.")
	}})
}
