// Command compile brings the committed SPIR-V up to date with its GLSL. Run it
// as `go generate ./internal/shaders`.
package main

import (
	"fmt"
	"os"

	"github.com/diorama-editor/diorama/internal/shaders"
)

func main() {
	if err := shaders.Generate("."); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
