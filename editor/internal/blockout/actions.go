package blockout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

// defaultWalls is the thickness that Hollow gives, in metres.
const defaultWalls = 0.2

func actions() []core.Action {
	return []core.Action{{
		Name: "hollow", Usage: "[THICKNESS]", Title: "Hollow", Menu: "Tools/Blocks", Enabled: hasBlock, Run: runHollow,
		Help: "Makes each selected block a room with walls, floor and ceiling of that thickness, by default 0.2 m. 0 makes it solid again.",
	}, {
		Name: "carve", Title: "Cut from Active Block", Menu: "Tools/Blocks", Run: runCarve,
		Enabled: func(d *core.Document) bool { return hasBlock(d) && d.Selection().Len() > 1 },
		Help:    "Makes the other selected blocks cuts of the active one, where they are.",
	}, {
		Name: "push", Usage: "SIDE METRES", Enabled: hasBlock, Run: runPush,
		Help: "Moves one side of each selected block outward, or inward for a negative distance: left, right, bottom, top, back or front.",
	}, {
		Name: "face-material", Usage: "FACE [MATERIAL]", Enabled: hasBlock, Run: runFaceMaterial,
		Help: "Gives one face of each selected block a material file, or without one the entity's material again.",
	}}
}

func hasBlock(d *core.Document) bool { return block.Of(d.World(), d.Selection().Active()) != nil }

// editBlocks makes one step of a change to each selected entity, which must all be blocks.
func editBlocks(d *core.Document, name string, change func(*core.Tx, ecs.Entity, *block.Block) error) error {
	if d.Selection().Len() == 0 {
		return core.ErrNoSelection
	}
	return d.Edit(name, func(tx *core.Tx) error {
		for _, e := range slices.Clone(d.Selection().Entities()) {
			b := block.Of(tx.World(), e)
			if b == nil {
				return fmt.Errorf("%q is not a block", tx.World().Name(e))
			}
			if err := change(tx, e, b); err != nil {
				return fmt.Errorf("%q: %w", tx.World().Name(e), err)
			}
		}
		return nil
	})
}

func runHollow(d *core.Document, args core.Args) (_ any, err error) {
	thickness := defaultWalls
	if err = args.Count(0, 1); err == nil && len(args.Words) == 1 {
		thickness, err = args.Float(0)
	}
	if err != nil {
		return nil, err
	}
	return nil, editBlocks(d, "Hollow", func(tx *core.Tx, e ecs.Entity, b *block.Block) error {
		if least := min(b.Size[0], b.Size[1], b.Size[2]); 2*thickness >= least {
			return fmt.Errorf("walls of %v m leave no room in a block that is %v m across", thickness, least)
		}
		return tx.Set(e, field(tx.World(), "hollow"), engine.FloatValue(thickness))
	})
}

func runCarve(d *core.Document, _ core.Args) (any, error) {
	target := d.Selection().Active()
	if d.Selection().Len() < 2 {
		return nil, errors.New("select the blocks to cut with, and last the one to cut")
	}
	return nil, editBlocks(d, "Cut from "+d.World().Name(target), func(tx *core.Tx, e ecs.Entity, b *block.Block) error {
		switch w := tx.World(); {
		case e == target && b.Cut:
			return errors.New("it is a cut itself")
		case e == target:
			return nil
		default:
			return errors.Join(tx.Reparent([]ecs.Entity{e}, target, w.LastChild(target)), tx.Set(e, field(w, "cut"), engine.BoolValue(true)))
		}
	})
}

func runPush(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(2, 2); err != nil {
		return nil, err
	}
	s, ok := sideNames[args.Words[0]]
	if !ok {
		return nil, fmt.Errorf("%q is not left, right, bottom, top, back or front", args.Words[0])
	}
	distance, err := args.Float(1)
	if err != nil {
		return nil, err
	}
	return nil, editBlocks(d, "Push "+args.Words[0], func(tx *core.Tx, e ecs.Entity, b *block.Block) error {
		return originalOf(tx.World(), e).resize(tx, s, b.Size[s.axis]+distance, vec{})
	})
}

func runFaceMaterial(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(1, 2); err != nil {
		return nil, err
	}
	face, path := args.Words[0], strings.Join(args.Words[1:], "")
	if path != "" && catalog.TypeOf(path) != catalog.Material {
		return nil, fmt.Errorf("%s is not a material: the name of one ends in .material.yaml", path)
	}
	return nil, editBlocks(d, "Set Material of "+face, func(tx *core.Tx, e ecs.Entity, _ *block.Block) error {
		if names := block.FaceNames(tx.World(), e); path != "" && !slices.Contains(names, face) {
			return fmt.Errorf("it has no face %q; its faces are %s", face, strings.Join(names, ", "))
		}
		return setFaceMaterial(tx, e, face, path)
	})
}
