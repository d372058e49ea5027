// Package shaders holds the renderer's GLSL, in the folder glsl, and the SPIR-V
// compiled from it. The SPIR-V is committed and embedded, so building needs no
// shader compiler. Which shaders there are, and what inputs they take, is the
// renderer's own affair and changes with it.
package shaders

//go:generate go run ../render/internal/glsl/generate

import (
	"embed"
	"strings"
)

//go:embed spv
var built embed.FS

// SPIRV returns the built-in code of a shader such as "sky.frag", or nil when
// there is none of that name.
func SPIRV(name string) []byte {
	code, _ := built.ReadFile("spv/" + name + ".spv")
	return code
}

// Digests maps the name of each built-in shader to a digest of the GLSL that it
// was compiled from, includes and all.
func Digests() map[string]string {
	text, _ := built.ReadFile("spv/sources.sum")
	digests := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) == 2 {
			digests[fields[0]] = fields[1]
		}
	}
	return digests
}
