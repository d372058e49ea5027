//go:build !editor

// This program is the game. Play the project in this folder with: go run .
package main

import "github.com/diorama-editor/diorama/player"

func main() { player.Main(game) }
