package splines

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/spline"
)

var errNoSpline = errors.New("select an entity with a spline first")

func actions() []core.Action {
	hasSpline := func(d *core.Document) bool { _, s := active(d); return s != nil }
	return []core.Action{{
		Name: "spline", Usage: "X Y Z X Y Z...", Run: runCreate,
		Help: "Adds and selects a root entity with a spline through points of the world. Result: its id.",
	}, {
		Name: "spline-point", Usage: "add X Y Z | insert N X Y Z | move N X Y Z | delete N", Enabled: hasSpline, Run: runPoint,
		Help: "Changes one point of the active spline. Points count from 0, and X Y Z is in the world. Result: how many it has.",
	}, {
		Name: "spline-close", Title: "Close or Open", Menu: menu, Enabled: hasSpline, Run: runClose,
		Help: "Joins the active spline's last point to its first, or parts them. Result: whether it is closed.",
	}, {
		Name: "spline-reverse", Title: "Reverse", Menu: menu, Enabled: hasSpline, Run: runReverse,
		Help: "Makes the active spline run the other way, which turns its copies round.",
	}, {
		Name: "spline-unpack", Title: "Unpack Copies", Menu: menu, Run: runUnpack,
		Enabled: func(d *core.Document) bool { _, s := active(d); return s != nil && !s.Repeat.IsZero() },
		Help:    "Turns the active spline's copies into children that can be edited one by one. Result: how many.",
	}, {
		Name: "spline-length", Enabled: hasSpline, Run: runLength,
		Help: "Result: the length of the active spline's curve, in its own space.",
	}}
}

func runCreate(d *core.Document, args core.Args) (any, error) {
	if len(args.Words) < 6 || len(args.Words)%3 != 0 {
		return nil, args.Usage()
	}
	points := make([]mgl64.Vec3, len(args.Words)/3)
	for i := range points {
		var err error
		if points[i], err = args.Vec3(3 * i); err != nil {
			return nil, err
		}
	}
	var e ecs.Entity
	err := d.Edit("Create Spline", func(tx *core.Tx) (err error) {
		e, err = create(tx, "Spline", points...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return d.World().ID(e), nil
}

// edit makes one step of a change to the active spline.
func edit(d *core.Document, verb string, change func(*core.Tx, ecs.Entity, spline.Spline) error) error {
	e, s := active(d)
	if s == nil {
		return errNoSpline
	}
	return d.Edit(core.StepName(verb, d.World(), []ecs.Entity{e}), func(tx *core.Tx) error { return change(tx, e, *s) })
}

func runPoint(d *core.Document, args core.Args) (any, error) {
	if len(args.Words) == 0 || len(args.Words) != map[string]int{"add": 4, "insert": 5, "move": 5, "delete": 2}[args.Words[0]] {
		return nil, args.Usage()
	}
	verb, count := args.Words[0], 0
	err := edit(d, strings.ToUpper(verb[:1])+verb[1:]+" Point of", func(tx *core.Tx, e ecs.Entity, s spline.Spline) (err error) {
		points, index, last := slices.Clone(s.Points), len(s.Points), len(s.Points)-1
		if verb == "insert" {
			last++
		}
		if verb != "add" {
			if index, err = strconv.Atoi(args.Words[1]); err != nil || index < 0 || index > last {
				return fmt.Errorf("there is no point %s; the spline has %d, counted from 0", args.Words[1], len(points))
			}
		}
		var at mgl64.Vec3
		if verb != "delete" {
			if at, err = args.Vec3(len(args.Words) - 3); err != nil {
				return err
			}
			if at, err = toLocal(tx.World(), e, at); err != nil {
				return err
			}
		}
		switch verb {
		case "move":
			points[index] = at
		case "delete":
			points = slices.Delete(points, index, index+1)
		default:
			points = slices.Insert(points, index, at)
		}
		count = len(points)
		return setPoints(tx, e, points)
	})
	return count, err
}

func runClose(d *core.Document, _ core.Args) (any, error) {
	_, s := active(d)
	closing, verb := s != nil && !s.Closed, "Open"
	if closing {
		verb = "Close"
	}
	return closing, edit(d, verb, func(tx *core.Tx, e ecs.Entity, s spline.Spline) error {
		if closing && len(s.Points) < 3 {
			return errors.New("a spline needs three points to be closed")
		}
		return tx.Set(e, field(tx.World(), "closed"), engine.BoolValue(closing))
	})
}

func runReverse(d *core.Document, _ core.Args) (any, error) {
	return nil, edit(d, "Reverse", func(tx *core.Tx, e ecs.Entity, s spline.Spline) error {
		points := slices.Clone(s.Points)
		slices.Reverse(points)
		return setPoints(tx, e, points)
	})
}

func runLength(d *core.Document, _ core.Args) (any, error) {
	e, s := active(d)
	if s == nil {
		return nil, errNoSpline
	}
	d.World().LoadAssets(d.Library(), engine.ModelAssets) // the ground may be a model
	if curve := d.World().Curve(e); curve != nil {
		return core.Round(curve.Length()), nil
	}
	return 0, nil
}

func runUnpack(d *core.Document, _ core.Args) (any, error) {
	var matrices []geom.Affine
	err := edit(d, "Unpack", func(tx *core.Tx, e ecs.Entity, s spline.Spline) error {
		w := tx.World()
		if s.Repeat.IsZero() {
			return fmt.Errorf("%q repeats nothing", w.Name(e))
		}
		file, _, err := d.Library().Resolve(s.Repeat)
		if err != nil {
			return err
		}
		w.LoadAssets(d.Library(), engine.ModelAssets)
		if matrices, err = spline.Placements(w, d.Library(), e); err != nil {
			return err
		}
		sheared := false
		for _, matrix := range matrices {
			made, err := tx.Create(file, "")
			if err != nil {
				return err
			}
			t, exact := core.TransformOf(matrix, engine.IdentityTransform())
			if err := errors.Join(tx.Place(made, e, w.LastChild(e)), tx.SetTransform(made, t)); err != nil {
				return err
			}
			sheared = sheared || !exact
		}
		if sheared {
			tx.Warn("The copies on a slope are tilted now, since an entity cannot be sheared")
		}
		return tx.Set(e, field(w, "repeat"), engine.AssetValue(assets.Ref{}))
	})
	return len(matrices), err
}
