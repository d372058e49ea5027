package tools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/pick"
	"github.com/diorama-editor/diorama/geom"
)

// maxCopies bounds the entities that one array or scatter may add.
const maxCopies = 1000000

func (v *Viewport) boundsOfEach(roots []ecs.Entity) []geom.Box {
	boxes := make([]geom.Box, len(roots))
	for i, e := range roots {
		boxes[i] = v.index().SubtreeBounds(pick.All, e)
	}
	return boxes
}

func along(axis int, distance float64) (offset mgl64.Vec3) {
	offset[axis] = distance
	return offset
}

func (v *Viewport) runAlign(args core.Args) (any, error) {
	axis, err := axisArg(args, 0)
	if err != nil || len(args.Words) != 2 || !slices.Contains([]string{"min", "center", "max", "origin"}, args.Words[1]) {
		return nil, args.Usage()
	}
	edge := func(e ecs.Entity) float64 {
		switch box := v.index().SubtreeBounds(pick.All, e); args.Words[1] {
		case "min":
			return box.Min[axis]
		case "max":
			return box.Max[axis]
		case "center":
			return box.Center()[axis]
		}
		return v.doc.World().Matrix(e).Translation()[axis]
	}
	return nil, v.editRoots("Align", func(tx *core.Tx, roots []ecs.Entity) error {
		if len(roots) < 2 {
			return errors.New("select two or more entities; they are aligned to the last")
		}
		target := edge(roots[len(roots)-1])
		return moveEach(tx, roots, func(_ int, e ecs.Entity) mgl64.Vec3 { return along(axis, target-edge(e)) })
	})
}

func (v *Viewport) runDistribute(args core.Args) (any, error) {
	axis, err := axisArg(args, 0)
	gaps := len(args.Words) == 2 && args.Words[1] == "--gaps"
	if err != nil || len(args.Words) > 1 && !gaps {
		return nil, args.Usage()
	}
	return nil, v.editRoots("Distribute", func(tx *core.Tx, roots []ecs.Entity) error {
		if len(roots) < 3 {
			return errors.New("select three or more entities; the outermost two stay where they are")
		}
		type span struct {
			entity         ecs.Entity
			middle, length float64
		}
		spans, filled := make([]span, len(roots)), 0.0
		for i, box := range v.boundsOfEach(roots) {
			if spans[i] = (span{entity: roots[i], middle: box.Center()[axis]}); gaps {
				spans[i].length = box.Size()[axis]
			}
			filled += spans[i].length
		}
		slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.middle, b.middle) })
		first, last := spans[0], spans[len(spans)-1]
		at := first.middle - first.length/2
		gap := (last.middle + last.length/2 - at - filled) / float64(len(spans)-1)
		for _, s := range spans {
			if err := tx.Move([]ecs.Entity{s.entity}, along(axis, at+s.length/2-s.middle)); err != nil {
				return err
			}
			at += s.length + gap
		}
		return nil
	})
}

// countArg reads a number of copies of the selection.
func (v *Viewport) countArg(args core.Args, i int) (int, error) {
	if i >= len(args.Words) {
		return 0, args.Usage()
	}
	count, err := strconv.Atoi(args.Words[i])
	if err != nil || count < 1 {
		return 0, fmt.Errorf("%q is not a whole number of at least 1; %w", args.Words[i], args.Usage())
	}
	size := 0
	for _, root := range v.doc.Selection().Roots() {
		for range v.doc.World().Subtree(root) {
			size++
		}
	}
	if count > maxCopies/max(size, 1) {
		return 0, fmt.Errorf("%d copies of the selection would be more than %d entities", count, maxCopies)
	}
	return count, nil
}

// arrayStep reads an offset, or an axis along which copies lie end to end.
func (v *Viewport) arrayStep(args core.Args) (mgl64.Vec3, error) {
	if len(args.Words) == 4 {
		return args.Vec3(1)
	}
	if len(args.Words) != 2 {
		return mgl64.Vec3{}, args.Usage()
	}
	name, negative := strings.CutPrefix(args.Words[1], "-")
	args.Words = []string{name}
	axis, err := axisArg(args, 0)
	length := v.ArrayStep(axis)
	if negative {
		length = -length
	}
	return along(axis, length), err
}

// ArrayStep is the selection's length along an axis, or the snap step if it has none.
func (v *Viewport) ArrayStep(axis int) float64 {
	// Models come in single precision, whose noise must not open gaps in a row.
	if length, _ := strconv.ParseFloat(fmt.Sprintf("%.5g", v.selectionBounds().Size()[axis]), 64); length > 1e-9 {
		return length
	}
	return v.tools.Settings.MoveStep
}

func (v *Viewport) runArray(args core.Args) (any, error) {
	count, err := v.countArg(args, 0)
	if err != nil {
		return nil, err
	}
	step, err := v.arrayStep(args)
	if err != nil {
		return nil, err
	}
	err = v.editRoots("Array", func(tx *core.Tx, roots []ecs.Entity) error {
		all := slices.Clone(roots)
		for n := 1; n <= count; n++ {
			copies, err := tx.CopyFrom(tx.World(), roots, tx.World().Parent)
			if err != nil {
				return err
			}
			if err := tx.Move(copies, step.Mul(float64(n))); err != nil {
				return err
			}
			all = append(all, copies...)
		}
		v.doc.Selection().Set(all...)
		return nil
	})
	return v.doc.Selection().Len(), err
}

// runExtend adds one copy beside the selection and selects it, so that repeating it lays a row.
func (v *Viewport) runExtend(args core.Args) (any, error) {
	direction, err := v.directionArg(args)
	if err != nil {
		return nil, err
	}
	return nil, v.editRoots("Extend", func(tx *core.Tx, roots []ecs.Entity) error {
		step := direction.Mul(v.ArrayStep(mainAxis(direction)))
		copies, err := tx.Duplicate(roots)
		if err != nil {
			return err
		}
		v.doc.Selection().Set(copies...)
		return tx.Move(copies, step)
	})
}

func (t *Tools) arrangeActions() []core.Action {
	var aligns, distributions, arrays []core.Preset
	for _, axis := range []string{"x", "y", "z"} {
		name := strings.ToUpper(axis)
		for _, edge := range [][2]string{{"min", "Minimums"}, {"center", "Centres"}, {"max", "Maximums"}, {"origin", "Origins"}} {
			aligns = append(aligns, core.Preset{Title: "Align " + name + " " + edge[1], Args: []string{axis, edge[0]}})
		}
		distributions = append(distributions,
			core.Preset{Title: "Distribute " + name + " Centres", Args: []string{axis}},
			core.Preset{Title: "Distribute " + name + " Gaps", Args: []string{axis, "--gaps"}})
		arrays = append(arrays, core.Preset{Title: "Array of Three More Along " + name, Args: []string{"3", axis}})
	}
	return []core.Action{{
		Name: "align", Usage: "x|y|z min|center|max|origin", Menu: "Transform/Align", Presets: aligns, Enabled: core.HasSelection,
		Help: "Lines the selected roots up with the last of them.", Run: t.run((*Viewport).runAlign),
	}, {
		Name: "distribute", Usage: "x|y|z [--gaps]", Menu: "Transform/Distribute", Presets: distributions, Enabled: core.HasSelection,
		Help: "Spaces the selected roots' centres, or the gaps between them, evenly.", Run: t.run((*Viewport).runDistribute),
	}, {
		Name: "array", Usage: "COUNT X Y Z | COUNT [-]x|y|z", Menu: "Transform/Array", Presets: arrays, Enabled: core.HasSelection,
		Help: "Adds COUNT copies of the selection, each an offset further or end to end along an axis, and selects the whole row. Result: how many are selected.",
		Run:  t.run((*Viewport).runArray),
	}, {
		Name: "extend", Usage: directionUsage, Menu: "Transform/Extend", Scope: core.OverScene, Presets: directionPresets("Extend", "Ctrl+Shift+"), Enabled: core.HasSelection,
		Help: "Adds a copy of the selection right beside it, in a direction of the view, and selects the copy.", Run: t.run((*Viewport).runExtend),
	}}
}
