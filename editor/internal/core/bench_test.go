package core

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// manyCubes is a scene of cubes in groups of 100.
func manyCubes(count int) string {
	var text strings.Builder
	text.WriteString("diorama: 1\nentities:\n")
	for i := range count {
		group := fmt.Sprintf("00000001-0000-4000-8000-%012x", i/100)
		if i%100 == 0 {
			fmt.Fprintf(&text, "  - id: %s\n    name: Group%d\n", group, i/100)
		}
		fmt.Fprintf(&text, "  - id: 00000002-0000-4000-8000-%012x\n    name: Cube%d\n    parent: %s\n    components:\n"+
			"      transform:\n        position: [%d, 0, %d]\n      mesh:\n        primitive: cube\n", i, i, group, i%1000, i/1000)
	}
	return text.String()
}

// BenchmarkSingleEdit times an edit of one entity and its undo, with the journal on.
func BenchmarkSingleEdit(b *testing.B) {
	for _, count := range []int{1_000, 1_000_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			scene := openText(b, manyCubes(count))
			scene.run("select Cube50", "create cube", "undo")
			for _, edit := range [][2]string{
				{"move", "move 1 0 0"}, {"rename", "set name Crate"}, {"reparent", "parent Group1"}, {"create", "create cube"}, {"delete", "delete"},
			} {
				b.Run(edit[0], func(b *testing.B) {
					for b.Loop() {
						scene.run(edit[1], "undo")
					}
				})
			}
		})
	}
}

// BenchmarkScaleAll times an edit of 100,000 entities and its undo.
func BenchmarkScaleAll(b *testing.B) {
	scene := openText(b, manyCubes(100_000))
	scene.run("select --all")
	for b.Loop() {
		scene.run("set transform.scale [2, 2, 2]", "undo")
	}
}
