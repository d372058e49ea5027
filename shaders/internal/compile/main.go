// Command compile brings the committed SPIR-V up to date with its GLSL. Run it
// as `go generate ./shaders`.
package main

import (
	"fmt"
	"os"

	"github.com/diorama-editor/diorama/shaders"
)

func main() {
	if err := shaders.Generate("."); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
