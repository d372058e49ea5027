package tools

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// maxSnapVertices bounds the selection for snap-to-vertex, which searches around each.
const maxSnapVertices = 200000

// EditRoots makes one step of a change to the selected roots.
func (s *Scene) EditRoots(verb string, change func(*core.Tx, []ecs.Entity) error) error {
	roots, err := s.movable()
	if err != nil {
		return err
	}
	return s.Doc.Edit(core.StepName(verb, s.Doc.World(), roots), func(tx *core.Tx) error { return change(tx, roots) })
}

// Apart accepts what shows and is not among the roots or below them.
func (s *Scene) Apart(roots ...ecs.Entity) pick.Filter {
	flags, own := s.currentFlags(), subtreesOf(s.Doc.World(), roots)
	return func(e ecs.Entity) bool { return flags.visible(e) && !own.has(e) }
}

func runDrop(v *Viewport, _ core.Args) (any, error) {
	return nil, v.EditRoots("Drop", func(tx *core.Tx, roots []ecs.Entity) error {
		origin, _ := v.GridPlane()
		bottoms := make(map[ecs.Entity]float64, len(roots))
		for _, e := range roots {
			bottoms[e] = v.Index().SubtreeBounds(pick.All, e).Min[1]
		}
		// The lowest falls first, so that a stack stays a stack, and nothing lands on what has yet to fall.
		roots = slices.SortedStableFunc(slices.Values(roots), func(a, b ecs.Entity) int { return cmp.Compare(bottoms[a], bottoms[b]) })
		w, still := tx.World(), v.Apart(roots...)
		landed := map[ecs.Entity]bool{}
		for _, e := range roots {
			gap := v.Index().Fall(e, origin[1], func(other ecs.Entity) bool { return still(other) || landed[other] })
			if err := tx.Move([]ecs.Entity{e}, mgl64.Vec3{0, -core.Round(math.Round(gap*1e5) / 1e5), 0}); err != nil {
				return err
			}
			tx.Refresh()
			for part := range w.Subtree(e) {
				landed[part] = v.flags.visible(part)
			}
		}
		return nil
	})
}

func runSnapToGrid(v *Viewport, _ core.Args) (any, error) {
	return nil, v.EditRoots("Snap", func(tx *core.Tx, roots []ecs.Entity) error {
		origin, _ := v.GridPlane()
		step := v.tools.Settings.MoveStep
		return moveEach(tx, roots, func(_ int, e ecs.Entity) (offset mgl64.Vec3) {
			for i, p := range tx.World().Matrix(e).Translation().Sub(origin) {
				offset[i] = math.Round(p/step)*step - p
			}
			return offset
		})
	})
}

// moveEach moves each root by its own offset.
func moveEach(tx *core.Tx, roots []ecs.Entity, offset func(i int, e ecs.Entity) mgl64.Vec3) error {
	for i, e := range roots {
		if err := tx.Move(roots[i:i+1], offset(i, e)); err != nil {
			return err
		}
	}
	return nil
}

func runSnapToVertex(v *Viewport, args core.Args) (any, error) {
	reach, err := v.tools.Settings.MoveStep, args.Count(0, 1)
	if len(args.Words) == 1 {
		if reach, err = args.Float(0); err == nil && reach <= 0 {
			err = errors.New("the reach must be more than zero")
		}
	}
	if err != nil {
		return nil, err
	}
	return nil, v.EditRoots("Snap", func(tx *core.Tx, roots []ecs.Entity) error {
		var vertices []mgl64.Vec3
		seen := map[mgl64.Vec3]bool{}
		for _, root := range roots {
			for e := range tx.World().Subtree(root) {
				v.Index().Vertices(e, &geom.Frustum{}, func(p mgl64.Vec3) {
					if !seen[p] {
						seen[p], vertices = true, append(vertices, p)
					}
				})
				if len(vertices) > maxSnapVertices {
					return fmt.Errorf("the selection has more than %d vertices; hold V and drag one of them instead", maxSnapVertices)
				}
			}
		}
		offset, nearest, found, still := mgl64.Vec3{}, reach, false, v.Apart(roots...)
		for _, p := range vertices {
			if q, ok := v.Index().NearestVertex(p, nearest, still); ok && (!found || q.Sub(p).Len() < nearest-1e-9) {
				offset, nearest, found = q.Sub(p), q.Sub(p).Len(), true
			}
		}
		if !found {
			return fmt.Errorf("no other mesh has a vertex within %s of one of the selection's", Metres(reach))
		}
		return tx.Move(roots, offset)
	})
}

func runSnapToSurface(v *Viewport, args core.Args) (any, error) {
	direction, err := up.Mul(-1), error(nil)
	if len(args.Words) > 0 {
		if direction, err = args.Vec3(0); err == nil && (len(args.Words) > 3 || geom.Unit(direction) == mgl64.Vec3{}) {
			err = args.Usage()
		}
	}
	if err != nil {
		return nil, err
	}
	return nil, v.EditRoots("Snap", func(tx *core.Tx, roots []ecs.Entity) error {
		w, still := tx.World(), v.Apart(roots...)
		for i, e := range roots {
			origin := w.Matrix(e).Translation()
			// Starting a little behind finds a surface that it already stands on.
			spot, ok := v.Index().Cast(geom.Ray{Origin: origin.Sub(geom.Unit(direction).Mul(1e-3)), Direction: geom.Unit(direction)}, still)
			if !ok {
				return fmt.Errorf("%q has no surface in that direction", w.Name(e))
			}
			change := v.footingOf(roots[i:i+1], origin).on(spot, v.tools.Settings.AlignToSurface)
			if err := newGroup(w, roots[i:i+1], origin).apply(tx, change); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *Tools) snapActions() []core.Action {
	const menu = "Transform"
	return []core.Action{{
		Name: "drop", Title: "Drop to Floor", Menu: menu, Keys: []string{"G"}, Scope: core.OverScene, Enabled: core.HasSelection,
		Help: "Lowers each selected root until its mesh touches another, or else the grid.", Run: t.Run(runDrop),
	}, {
		Name: "snap-to-grid", Title: "Move to the Grid", Menu: menu, Enabled: core.HasSelection,
		Help: "Moves each selected root to the nearest multiple of the snap step.", Run: t.Run(runSnapToGrid),
	}, {
		Name: "snap-to-vertex", Usage: "[REACH]", Title: "Move to the Nearest Vertex", Menu: menu, Enabled: core.HasSelection,
		Help: "Moves the selection the shortest way that puts one of its vertices on another mesh's, within REACH or one snap step.",
		Run:  t.Run(runSnapToVertex),
	}, {
		Name: "snap-to-surface", Usage: "[X Y Z]", Title: "Move to the Surface Below", Menu: menu, Enabled: core.HasSelection,
		Help: "Stands each selected root on the surface in a direction, or below it, turning it if align-to-surface is on.",
		Run:  t.Run(runSnapToSurface),
	}}
}
