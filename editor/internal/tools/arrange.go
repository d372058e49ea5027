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
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// maxCopies bounds the entities that one array or scatter may add.
const maxCopies = 1000000

func (s *Scene) boundsOfEach(roots []ecs.Entity) []geom.Box {
	boxes := make([]geom.Box, len(roots))
	for i, e := range roots {
		boxes[i] = s.Index().SubtreeBounds(pick.All, e)
	}
	return boxes
}

func along(axis int, distance float64) (offset mgl64.Vec3) {
	offset[axis] = distance
	return offset
}

func runAlign(v *Viewport, args core.Args) (any, error) {
	axis, err := axisArg(args, 0)
	if err != nil || len(args.Words) != 2 || !slices.Contains([]string{"min", "center", "max", "origin"}, args.Words[1]) {
		return nil, args.Usage()
	}
	edge := func(e ecs.Entity) float64 {
		switch box := v.Index().SubtreeBounds(pick.All, e); args.Words[1] {
		case "min":
			return box.Min[axis]
		case "max":
			return box.Max[axis]
		case "center":
			return box.Center()[axis]
		}
		return v.Doc.World().Matrix(e).Translation()[axis]
	}
	return nil, v.EditRoots("Align", func(tx *core.Tx, roots []ecs.Entity) error {
		if len(roots) < 2 {
			return errors.New("select two or more entities; they are aligned to the last")
		}
		target := edge(roots[len(roots)-1])
		return moveEach(tx, roots, func(_ int, e ecs.Entity) mgl64.Vec3 { return along(axis, target-edge(e)) })
	})
}

func runDistribute(v *Viewport, args core.Args) (any, error) {
	axis, err := axisArg(args, 0)
	gaps := len(args.Words) == 2 && args.Words[1] == "--gaps"
	if err != nil || len(args.Words) > 1 && !gaps {
		return nil, args.Usage()
	}
	return nil, v.EditRoots("Distribute", func(tx *core.Tx, roots []ecs.Entity) error {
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
func (s *Scene) countArg(args core.Args, i int) (int, error) {
	if i >= len(args.Words) {
		return 0, args.Usage()
	}
	count, err := strconv.Atoi(args.Words[i])
	if err != nil || count < 1 {
		return 0, fmt.Errorf("%q is not a whole number of at least 1; %w", args.Words[i], args.Usage())
	}
	size := 0
	for _, root := range s.Doc.Selection().Roots() {
		for range s.Doc.World().Subtree(root) {
			size++
		}
	}
	if count > maxCopies/max(size, 1) {
		return 0, fmt.Errorf("%d copies of the selection would be more than %d entities", count, maxCopies)
	}
	return count, nil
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
		Help: "Lines the selected roots up with the last of them.", Run: t.Run(runAlign),
	}, {
		Name: "distribute", Usage: "x|y|z [--gaps]", Menu: "Transform/Distribute", Presets: distributions, Enabled: core.HasSelection,
		Help: "Spaces the selected roots' centres, or the gaps between them, evenly.", Run: t.Run(runDistribute),
	}, {
		Name: "array", Usage: "COUNT X Y Z | COUNT [-]x|y|z [--turn DEGREES]", Menu: "Transform/Array", Presets: arrays, Enabled: core.HasSelection,
		Help: "Adds COUNT copies of the selection, each an offset further or end to end along an axis, and selects the whole row. It follows the gizmo's axes, and turns each copy from the last by --turn or the array-turn option. Result: how many are selected.",
		Run:  t.Run(runArray),
	}, {
		Name: "extend", Usage: directionUsage + " [--turn DEGREES]", Menu: "Transform/Extend", Scope: core.OverScene, Presets: directionPresets("Extend", "Ctrl+Shift+"), Enabled: core.HasSelection,
		Help: "Adds a copy of the selection right beside it, in a direction of the view, and selects the copy. It follows the axes and turns as array does.", Run: t.Run(runExtend),
	}}
}
