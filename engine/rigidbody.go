package engine

import "github.com/go-gl/mathgl/mgl64"

// RigidBody makes an entity move and fall in play.
type RigidBody struct {
	Velocity mgl64.Vec3 `unit:"m/s" doc:"Velocity when play begins."`
	Mass     float64    `unit:"kg" min:"0" doc:"Heavier bodies are knocked back less."`
	Gravity  bool       `doc:"Whether the body falls."`
}

func registerRigidBody(r *Registry) error {
	return Register(r, "rigid_body", RigidBody{Mass: 1, Gravity: true}, "Moves, falls and rests on colliders in play.")
}
