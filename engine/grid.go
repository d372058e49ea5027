package engine

// Grid is the editor's reference grid.
type Grid struct {
	Spacing float64 `unit:"m" min:"0.001" doc:"The distance between lines."`
	Major   int     `min:"2" max:"100" doc:"Every this many lines, one is drawn stronger."`
	Plane   string  `enum:"xz,xy,yz" doc:"The axes that the grid lies along."`
	Height  float64 `unit:"m" doc:"The grid's offset along the remaining axis."`
}

func registerGrid(r *Registry) error {
	return RegisterSetting(r, "grid", Grid{Spacing: 1, Major: 10, Plane: "xz"}, "The editor's reference grid.")
}
