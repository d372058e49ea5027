package engine

// Camera looks down an entity's -Z.
type Camera struct {
	FOV     float64 `unit:"deg" min:"1" max:"179" doc:"Vertical field of view."`
	Near    float64 `unit:"m" min:"0.0001" doc:"Nothing nearer than this is drawn."`
	Far     float64 `unit:"m" min:"0.001" doc:"Nothing farther than this is drawn."`
	Primary bool    `doc:"The camera that renders and games use unless told otherwise."`
}

func registerCamera(r *Registry) error {
	return Register(r, "camera", Camera{FOV: 60, Near: 0.1, Far: 1000}, "Looks down the entity's -Z.")
}
