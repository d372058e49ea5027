package engine

import "errors"

// Grid is the editor's reference grid.
type Grid struct {
	Spacing float64 `unit:"m" min:"0.001" doc:"The distance between lines."`
	Major   int     `min:"2" max:"100" doc:"Every this many lines, one is drawn stronger."`
	Plane   string  `enum:"xz,xy,yz" doc:"The axes that the grid lies along."`
	Height  float64 `unit:"m" doc:"The grid's offset along the remaining axis."`
}

// EditorFlags keep an entity and its descendants out of the way while editing.
// Renders, exports and games ignore them.
type EditorFlags struct {
	Hidden bool `doc:"Not drawn in the viewport, and not snapped to."`
	Locked bool `doc:"Cannot be picked or moved in the viewport."`
}

func registerGrid(r *Registry) error {
	return errors.Join(
		RegisterSetting(r, "grid", Grid{Spacing: 1, Major: 10, Plane: "xz"}, "The editor's reference grid."),
		Register(r, "editor_flags", EditorFlags{}, "Hides or locks the entity and its descendants in the editor's viewport only."),
	)
}
