package play

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// nearMargin is how far from a door its trigger begins, in metres.
const nearMargin = 2

func triggerAction() core.Action {
	return core.Action{
		Name: "add-trigger", Usage: "near|use|ride", Menu: "Play/Add Trigger", Run: runAddTrigger,
		Help: "Gives the active entity a trigger for its timeline, which then waits for it: while the player is near, at each Use, or while the player stands on it. Result: the trigger's id.",
		Presets: []core.Preset{
			{Title: "Play While the Player Is Near", Args: []string{"near"}},
			{Title: "Play and Reverse on Use", Args: []string{"use"}},
			{Title: "Play While the Player Rides It", Args: []string{"ride"}},
		},
		Enabled: func(d *core.Document) bool { return timeline.Of(d.World(), d.Selection().Active()) != nil },
	}
}

func runAddTrigger(d *core.Document, args core.Args) (any, error) {
	defer d.AsAuthored()()
	kind, w, target := strings.Join(args.Words, " "), d.World(), d.Selection().Active()
	switch {
	case kind != "near" && kind != "use" && kind != "ride":
		return nil, args.Usage()
	case target == 0:
		return nil, core.ErrNoSelection
	case timeline.Of(w, target) == nil:
		return nil, fmt.Errorf("%q has no timeline; key it first", w.Name(target))
	}
	box, scale := sim.ColliderBox(w, d.Library(), target), mgl64.Vec3{}
	for i := range scale {
		scale[i] = max(w.Matrix(target).Axis(i).Len(), 1e-6)
	}
	// The zone of a door stays where the door is shut. The others go along with what they move.
	parent, transform := target, engine.IdentityTransform()
	switch kind {
	case "near":
		parent, transform = w.Parent(target), *w.Transforms.Get(target)
		reach := mgl64.Vec3{nearMargin / scale[0], 0, nearMargin / scale[2]}
		box = geom.Box{Min: box.Min.Sub(reach), Max: box.Max.Add(reach)}
	case "ride": // smaller than the floor, so that the player is well on it before it leaves
		inset := mgl64.Vec3{min(0.6/scale[0], 0.45*box.Size()[0]), 0, min(0.6/scale[2], 0.45*box.Size()[2])}
		box = geom.Box{Min: box.Min.Add(inset), Max: box.Max.Sub(inset).Add(mgl64.Vec3{0, 1.5 / scale[1], 0})}
	}
	var made ecs.Entity
	err := d.Edit("Add a trigger to "+w.Name(target), func(tx *core.Tx) (err error) {
		if made, err = tx.Spawn(tx.UniqueName(w.Name(target)+" Trigger"), parent); err != nil {
			return err
		}
		set := func(e ecs.Entity, component, field string, v engine.Value) {
			err = errors.Join(err, tx.Set(e, w.Registry.Lookup(component).Field(field), v))
		}
		set(target, "timeline", "autoplay", engine.BoolValue(false))
		set(made, "collider", "size", engine.Vec3Value(core.Settle(box.Size(), mgl64.Vec3{})))
		set(made, "collider", "center", engine.Vec3Value(core.Settle(box.Center(), mgl64.Vec3{})))
		set(made, "trigger", "target", engine.EntityValue(w.ID(target)))
		if kind == "use" {
			set(made, "trigger", "use_action", engine.EnumValue("alternate"))
			set(made, "trigger", "prompt", engine.StringValue("Use "+w.Name(target)))
		} else {
			set(made, "trigger", "action", engine.EnumValue("play"))
			set(made, "trigger", "exit_action", engine.EnumValue("reverse"))
		}
		switch kind {
		case "near":
			set(made, "trigger", "detects", engine.EnumValue("characters"))
		case "ride": // time to step off
			set(made, "trigger", "exit_delay", engine.FloatValue(1.5))
		}
		if d.Selection().Set(target); kind == "near" { // the two make one prefab
			d.Selection().Set(made, target)
		}
		return errors.Join(err, tx.SetTransform(made, transform))
	})
	if err != nil {
		return nil, err
	}
	return w.ID(made), nil
}
