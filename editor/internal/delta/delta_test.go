package delta

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/diorama-editor/diorama/internal/test/proptest"
)

func TestADeltaGivesItsTargetInLittleMoreThanTheChanges(t *testing.T) {
	var base []byte
	for i := range 2000 {
		base = fmt.Appendf(base, "  - id: %08x\n    name: Cube%d\n", i*7919, i)
	}
	proptest.Check(t, func(t *rapid.T) {
		target, budget := slices.Clone(base), 16
		for range rapid.IntRange(0, 6).Draw(t, "changes") {
			at := rapid.IntRange(0, len(target)).Draw(t, "at")
			text := rapid.SliceOfN(rapid.Byte(), 0, 40).Draw(t, "text")
			target = slices.Replace(target, at, min(at+rapid.IntRange(0, 500).Draw(t, "cut"), len(target)), text...)
			budget += len(text) + 3*minBlock
		}
		d := Make(base, target)
		if got, err := Apply(base, d); err != nil || !bytes.Equal(got, target) || len(d) > budget {
			t.Fatalf("a delta of %d bytes (%d allowed) gives %d bytes for %d: %v", len(d), budget, len(got), len(target), err)
		}
	})
}

func TestAnyBytesAreAppliedOrRefused(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		a, b := rapid.SliceOf(rapid.Byte()).Draw(t, "a"), rapid.SliceOf(rapid.Byte()).Draw(t, "b")
		if got, err := Apply(a, Make(a, b)); err != nil || got == nil || !bytes.Equal(got, b) {
			t.Fatalf("got %q, %v", got, err)
		}
		_, _ = Apply(a, b) // it must not panic
	})
}
