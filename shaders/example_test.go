package shaders_test

import (
	"encoding/binary"
	"fmt"

	"github.com/diorama-editor/diorama/shaders"
)

func ExampleSPIRV() {
	code := shaders.SPIRV("sky.frag")
	fmt.Printf("%#x\n", binary.LittleEndian.Uint32(code)) // SPIR-V's magic number
	// Output: 0x7230203
}
