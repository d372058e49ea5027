//go:build editor

// This program is Diorama with the game's components and systems, which its Play runs and its Ship ships.
// Open the project in it with: go run -tags editor . .
package main

import "github.com/diorama-editor/diorama/editor/app"

func main() {
	app.Main(app.Options{Components: game.Components, Systems: game.Systems, Player: game})
}
