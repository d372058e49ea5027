package play

import (
	"errors"
	"math"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
)

func hingeAction() core.Action {
	return core.Action{
		Name: "hinge", Usage: "left|right", Menu: "Transform", Enabled: core.HasSelection, Run: runHinge,
		Help: "Puts the active entity under a new one at the foot of one of its edges, so that turning that swings it as a door. Result: its id.",
		Presets: []core.Preset{
			{Title: "Hinge on the Left", Args: []string{"left"}},
			{Title: "Hinge on the Right", Args: []string{"right"}},
		},
	}
}

func runHinge(d *core.Document, args core.Args) (any, error) {
	defer d.AsAuthored()()
	side, w, leaf := strings.Join(args.Words, " "), d.World(), d.Selection().Active()
	if side != "left" && side != "right" {
		return nil, args.Usage()
	} else if leaf == 0 {
		return nil, core.ErrNoSelection
	}
	box, own := sim.ColliderBox(w, d.Library(), leaf), *w.Transforms.Get(leaf)
	wide := 0
	if math.Abs(box.Size()[2]*own.Scale[2]) > math.Abs(box.Size()[0]*own.Scale[0]) {
		wide = 2
	}
	foot := box.Center()
	if foot[1], foot[wide] = box.Min[1], box.Min[wide]; side == "right" {
		foot[wide] = box.Max[wide]
	}
	// It keeps the leaf's turn, so that the leaf lies along its axes.
	place := engine.IdentityTransform()
	place.Position, place.Rotation = core.Settle(new(own.Matrix()).Point(foot), own.Position), own.Rotation
	var hinge ecs.Entity
	err := d.Edit("Hinge "+w.Name(leaf), func(tx *core.Tx) (err error) {
		if hinge, err = tx.Spawn(tx.UniqueName(w.Name(leaf)+" Hinge"), w.Parent(leaf)); err != nil {
			return err
		}
		if err := errors.Join(tx.Place(hinge, w.Parent(leaf), leaf), tx.SetTransform(hinge, place)); err != nil {
			return err
		}
		tx.Refresh()
		d.Selection().Set(hinge)
		return tx.Reparent([]ecs.Entity{leaf}, hinge, 0)
	})
	if err != nil {
		return nil, err
	}
	return w.ID(hinge), nil
}
