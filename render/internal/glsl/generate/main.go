// Command generate brings the committed SPIR-V up to date with its GLSL. Run it
// as `go generate ./shaders`.
package main

import (
	"fmt"
	"os"

	"github.com/diorama-editor/diorama/render/internal/glsl"
)

func main() {
	if err := glsl.Generate("."); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
