package scenefile

import (
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// ComponentText returns a component of e, known or not, as one line of YAML. It
// is empty where e lacks the component.
func ComponentText(w *engine.World, e ecs.Entity, component string) string {
	return inline(canonical(w, e, uuid.Nil).Get(componentsKey(w.ID(e))).Get(component))
}

// SetComponentText gives e a component, or with a field's name only that field,
// as a file would: what the registry does not know is kept as it is. Empty text
// removes it. After an error nothing has changed.
func SetComponentText(w *engine.World, e ecs.Entity, component, field, text string) error {
	path := []string{componentsKey(w.ID(e)), component}
	if field != "" {
		path = append(path, field)
	}
	var value *node
	if text != "" {
		value = yamltext.Fragment(text)
	}
	return assign(directly{w}, w, e, yamltext.With(canonical(w, e, uuid.Nil), value, path...))
}
