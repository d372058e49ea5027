package engine

// Camera looks down an entity's -Z.
type Camera struct {
	FOV     float64 `unit:"deg" min:"1" max:"179" doc:"Vertical field of view."`
	Near    float64 `unit:"m" min:"0.0001" doc:"Nothing nearer than this is drawn."`
	Far     float64 `unit:"m" min:"0.001" doc:"Nothing farther than this is drawn."`
	Primary bool    `doc:"The camera that renders and games use unless told otherwise."`

	Orthographic bool    `doc:"Things keep their size at any distance, and fov has no effect."`
	Height       float64 `unit:"m" min:"0.0001" doc:"How much an orthographic camera sees from top to bottom."`
	Width        float64 `unit:"m" min:"0" doc:"The width that an export gives an orthographic camera; 0 is its height. A picture's own shape decides what is drawn."`
}

func registerCamera(r *Registry) error {
	return Register(r, "camera", Camera{FOV: 60, Near: 0.1, Far: 1000, Height: 10}, "Looks down the entity's -Z.")
}
