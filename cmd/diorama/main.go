// Diorama is a 3D scene editor. Run "diorama --help" for its commands.
package main

import "github.com/diorama-editor/diorama/editor/app"

func main() { app.Main(app.Options{}) }
