package tools_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
)

type (
	vec   = mgl64.Vec3
	pixel = mgl64.Vec2
)

// open starts a harness and runs a script in it.
func open(t testing.TB, script ...string) *toolstest.Harness {
	h := toolstest.New(t)
	h.Run(script...)
	h.Tick()
	return h
}

// put is the script that creates an entity at a place.
func put(kind, name string, x, y, z float64) string {
	return fmt.Sprintf("create %s %s; move %v %v %v", kind, name, x, y, z)
}

// floor is a slab whose top is at y = 1.
const floor = "create cube Floor; set transform.scale [20, 1, 20]; move 0 0.5 0"
