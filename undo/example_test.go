package undo_test

import (
	"fmt"

	"github.com/diorama-editor/diorama/undo"
)

// The document here is one title, and a change is the title to put in its place.
func Example() {
	title := "Untitled"
	swap := func(change []byte) ([]byte, error) {
		back := []byte(title)
		title = string(change)
		return back, nil
	}
	history := undo.NewHistory(1 << 20)
	saved := history.State()

	back, _ := swap([]byte("Courtyard"))
	history.Push(undo.Step{Name: "Rename", Change: back})
	fmt.Println(title, history.State() == saved)

	step, _ := history.Undo(swap)
	fmt.Println(title, history.State() == saved, step.Name)

	_, _ = history.Redo(swap)
	fmt.Println(title)
	// Output:
	// Courtyard false
	// Untitled true Rename
	// Courtyard
}
