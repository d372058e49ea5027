package tools

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
)

// cutFlag takes a flag and the word after it out of the arguments.
func cutFlag(args *core.Args, flag string) (value string, given bool) {
	i := slices.Index(args.Words, flag)
	if i < 0 || i+1 == len(args.Words) {
		return "", false
	}
	value, args.Words = args.Words[i+1], slices.Concat(args.Words[:i], args.Words[i+2:])
	return value, true
}

// row is how each copy follows from the last: moved by step, then turned about a hinge.
type row struct {
	axes  mgl64.Quat
	pivot mgl64.Vec3 // the active entity's origin
	step  mgl64.Vec3
	hinge mgl64.Vec3 // from the pivot, before the step
	turn  float64
}

// newRow reads --turn. A row that turns always follows the active entity's own axes.
func newRow(v *Viewport, args *core.Args) (row, error) {
	r := row{axes: mgl64.QuatIdent(), turn: v.tools.Settings.ArrayTurn}
	if text, given := cutFlag(args, "--turn"); given {
		var err error
		if r.turn, err = strconv.ParseFloat(text, 64); err != nil || !(math.Abs(r.turn) <= 360) {
			return r, fmt.Errorf("%q is not an angle from -360 to 360", text)
		}
	}
	w, active := v.Doc.World(), v.Doc.Selection().Active()
	if active == 0 {
		return r, core.ErrNoSelection
	}
	if r.pivot = w.Matrix(active).Translation(); v.tools.Settings.Space == "local" || r.turn != 0 {
		parent := w.ParentMatrix(active)
		r.axes = orientation(&parent, w.Transforms.Get(active))
	}
	return r, nil
}

// endToEnd sets the step along one of the row's axes so that copies touch, hinged where they do.
func (r *row) endToEnd(v *Viewport, axis int, sign float64) {
	w, box := v.Doc.World(), geom.EmptyBox()
	fromRow := geom.TRS(r.pivot, r.axes, one)
	toRow, _ := fromRow.Inverse()
	for _, root := range v.Doc.Selection().Roots() {
		for e := range w.Subtree(root) {
			matrix := toRow.Mul(*w.Matrix(e))
			box = box.Union(v.Index().LocalBounds(e).Transform(&matrix))
		}
	}
	if box.IsEmpty() {
		box = v.SelectionBounds().Transform(&toRow)
	}
	// Models come in single precision, whose noise must not open gaps in a row.
	length, _ := strconv.ParseFloat(fmt.Sprintf("%.5g", box.Size()[axis]), 64)
	if length <= 1e-9 {
		length = v.tools.Settings.MoveStep
	}
	r.step = r.axes.Rotate(along(axis, sign*length))
	r.hinge = r.axes.Rotate(box.Center()).Sub(r.step.Mul(0.5))
}

// next returns the change that takes the originals to the copy after the one that last takes them to.
func (r *row) next(last gizmo.Change) gizmo.Change {
	c := gizmo.Change{Axis: r.axes.Rotate(up), Angle: math.Remainder(last.Angle+r.turn, 360), Factor: one}
	c.Offset = last.Offset.Add(last.Rotation().Rotate(r.step.Add(r.hinge))).Sub(c.Rotation().Rotate(r.hinge))
	return c
}

func (r *row) place(tx *core.Tx, copies []ecs.Entity, c gizmo.Change) error {
	tx.Refresh()
	return newGroup(tx.World(), copies, r.pivot).apply(tx, c)
}

// readStep reads an offset, or an axis along which copies lie end to end.
func (r *row) readStep(v *Viewport, args core.Args) error {
	if len(args.Words) == 4 {
		offset, err := args.Vec3(1)
		r.step = r.axes.Rotate(offset)
		return err
	}
	if len(args.Words) != 2 {
		return args.Usage()
	}
	name, sign := args.Words[1], 1.0
	if rest, negative := strings.CutPrefix(name, "-"); negative {
		name, sign = rest, -1
	}
	args.Words = []string{name}
	axis, err := axisArg(args, 0)
	r.endToEnd(v, axis, sign)
	return err
}

func runArray(v *Viewport, args core.Args) (any, error) {
	count, err := v.countArg(args, 0)
	if err != nil {
		return nil, err
	}
	r, err := newRow(v, &args)
	if err == nil {
		err = r.readStep(v, args)
	}
	if err != nil {
		return nil, err
	}
	err = v.EditRoots("Array", func(tx *core.Tx, roots []ecs.Entity) error {
		all, change := slices.Clone(roots), gizmo.NoChange()
		for range count {
			copies, err := tx.CopyFrom(tx.World(), roots, tx.World().Parent)
			if err != nil {
				return err
			}
			change = r.next(change)
			if err := r.place(tx, copies, change); err != nil {
				return err
			}
			all = append(all, copies...)
		}
		v.Doc.Selection().Set(all...)
		return nil
	})
	return v.Doc.Selection().Len(), err
}

// lastExtension lets the same key go on along a row that has turned away from its direction in the view.
type lastExtension struct {
	selection uint64
	word      string
	direction mgl64.Vec3 // along the row's axes
}

// runExtend adds one copy beside the selection and selects it, so that repeating it lays a row.
func runExtend(v *Viewport, args core.Args) (any, error) {
	r, err := newRow(v, &args)
	if err != nil {
		return nil, err
	}
	args.Rest = core.JoinWords(args.Words)
	direction, err := directionArg(v, args)
	if err != nil {
		return nil, err
	}
	direction = r.axes.Conjugate().Rotate(direction)
	last := core.StateOf[lastExtension](v.Doc)
	if r.turn != 0 && last.selection == v.Doc.Selection().Version() && last.word == args.Rest {
		direction = last.direction
	}
	axis := mainAxis(direction)
	r.endToEnd(v, axis, math.Copysign(1, direction[axis]))
	return nil, v.EditRoots("Extend", func(tx *core.Tx, roots []ecs.Entity) error {
		copies, err := tx.Duplicate(roots)
		if err != nil {
			return err
		}
		v.Doc.Selection().Set(copies...)
		*last = lastExtension{v.Doc.Selection().Version(), args.Rest, direction}
		return r.place(tx, copies, r.next(gizmo.NoChange()))
	})
}
