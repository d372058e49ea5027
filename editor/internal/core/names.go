package core

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// UniqueName returns name if no entity has it, else "name 2", "name 3" and so on.
func (tx *Tx) UniqueName(name string) string {
	names := &tx.scene.names
	if names.update(tx.scene.world); !names.taken(name) {
		return name
	}
	if name == "" {
		name = "Entity"
	}
	if space := strings.LastIndexByte(name, ' '); space > 0 {
		if _, err := strconv.ParseUint(name[space+1:], 10, 32); err == nil {
			name = name[:space]
		}
	}
	for number := max(2, names.lastNumber[name]); ; number++ {
		if numbered := name + " " + strconv.Itoa(number); !names.taken(numbered) {
			names.lastNumber[name] = number
			return numbered
		}
	}
}

// StepName names a step after what it acts on: "Move Gate", "Move 3 entities".
func StepName(verb string, w *engine.World, entities []ecs.Entity) string {
	if len(entities) == 1 {
		return strings.TrimSpace(verb + " " + w.Name(entities[0]))
	}
	return fmt.Sprintf("%s %d entities", verb, len(entities))
}

func describeNames(first string, count int) string {
	if count == 1 {
		return strconv.Quote(first)
	}
	return fmt.Sprintf("Each of %q and %d more", first, count-1)
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
