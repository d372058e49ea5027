// Package splines is the editor's part of splines: the tool that lays and drags
// their points, and the commands that do the same.
package splines

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/spline"
)

const menu = "Tools/Spline"

// Install adds the spline tool and its commands.
func Install(t *tools.Tools) {
	tool := &splineTool{style: style{profile: spline.None, align: spline.Joined, spacing: spline.Default().Spacing}}
	t.Add(tools.Mode{
		Name: "spline", Title: "Spline Tool", Key: "P", Icon: "spline", Tool: tool,
		Options: tool.style.options(), Buttons: []string{"spline-close", "spline-reverse"},
	})
	t.AddToAllModes(curveTool{mode: tool, tools: t})
	t.AddHandles(pointHandles)
	t.Extend(tools.Extension{Click: func(d *core.Document, c tools.Click) bool { return selectRoute(t.View(d), c.Pixel) }})
	t.Editor().Register(actions()...)
}

func splinesOf(w *engine.World) *ecs.Store[spline.Spline] { return ecs.StoreOf[spline.Spline](w.ECS) }

func field(w *engine.World, name string) *engine.Field {
	return engine.SchemaOf[spline.Spline](w.Registry).Field(name)
}

// active returns the active entity and its spline, which is nil if it has none.
func active(d *core.Document) (ecs.Entity, *spline.Spline) {
	e := d.Selection().Active()
	return e, splinesOf(d.World()).Get(e)
}

func setPoints(tx *core.Tx, e ecs.Entity, points []mgl64.Vec3) error {
	items := make([]engine.Value, len(points))
	for i, p := range points {
		items[i] = engine.Vec3Value(p)
	}
	return tx.Set(e, field(tx.World(), "points"), engine.ListValue(items...))
}

// toLocal takes a point of the world into an entity's space, rounded to read well in a diff.
func toLocal(w *engine.World, e ecs.Entity, point mgl64.Vec3) (mgl64.Vec3, error) {
	inverse, ok := w.Matrix(e).Inverse()
	if !ok {
		return point, fmt.Errorf("%q has a scale of zero", w.Name(e))
	}
	return core.Settle(inverse.Point(point), mgl64.Vec3{}), nil
}

// create adds and selects a root entity with a spline through points of the world. It stands on the first.
func create(tx *core.Tx, name string, points ...mgl64.Vec3) (ecs.Entity, error) {
	e, err := tx.Spawn(tx.UniqueName(name), 0)
	if err != nil {
		return 0, err
	}
	t := engine.IdentityTransform()
	t.Position = core.Settle(points[0], mgl64.Vec3{})
	local := make([]mgl64.Vec3, len(points))
	for i, p := range points {
		local[i] = core.Settle(p.Sub(points[0]), mgl64.Vec3{})
	}
	tx.SetName("Create " + tx.World().Name(e))
	tx.Document().Selection().Set(e)
	return e, errors.Join(tx.SetTransform(e, t), setPoints(tx, e, local))
}
