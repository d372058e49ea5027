package play

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
)

// startPoint is where Play From Here puts the player: its feet, and the heading of a camera behind it.
type startPoint struct {
	feet    mgl64.Vec3
	heading float64 // degrees about Y; 0 looks along -Z
}

func (m *Mode) runPlayFrom(d *core.Document, args core.Args) (any, error) {
	resume := len(args.Words) > 0 && args.Words[len(args.Words)-1] == "--run"
	if resume {
		args.Words = args.Words[:len(args.Words)-1]
	}
	if err := args.Count(3, 4); err != nil {
		return nil, err
	}
	var numbers [4]float64
	for i := range args.Words {
		var err error
		if numbers[i], err = args.Float(i); err != nil {
			return nil, err
		}
	}
	from := startPoint{mgl64.Vec3(numbers[:3]), numbers[3]}
	r, err := m.start(d, &from)
	if err != nil {
		return nil, err
	}
	r.SkipOpeningShot()
	r.Paused = !resume
	return nil, nil
}

// place moves the running clone's player, and makes one for a scene that has none.
func (p *startPoint) place(d *core.Document) error {
	w := d.World()
	player, err := playerOf(w)
	if err != nil {
		return err
	}
	w.UpdateTransforms()
	toParent, ok := new(w.ParentMatrix(player)).Inverse()
	if !ok {
		return fmt.Errorf("%q cannot be moved, since its parent has a scale of 0", w.Name(player))
	}
	feet, _, _ := sim.CharacterCylinder(w, d.Library(), player)
	facing, t := w.Matrix(player).Axis(2), w.Transforms.Mut(player)
	t.Position = t.Position.Add(toParent.Vector(p.feet.Sub(feet)))
	t.Rotation[1] = math.Remainder(t.Rotation[1]+p.heading+180-mgl64.RadToDeg(math.Atan2(facing[0], facing[2])), 360)
	w.UpdateTransforms()
	return nil
}

func playerOf(w *engine.World) (ecs.Entity, error) {
	for e, c := range ecs.StoreOf[sim.Character](w.ECS).All() {
		if c.Kind == "player" {
			return e, nil
		}
	}
	e, err := w.Spawn(uuid.NewSHA1(uuid.Nil, []byte("player")), "Player", 0)
	if err != nil {
		return 0, err
	}
	for f, value := range core.PlayerFields(w.Registry) {
		w.Set(e, f, value)
	}
	return e, nil
}
