package tools_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

const rail = "create cube Rail; set transform.scale [4, 1, 0.2]; set transform.rotation [0, 30, 0]"

func TestRowsFollowLocalAxes(t *testing.T) {
	h := open(t, rail, "option space local", "array 1 x")
	h.WantNear("the copy", h.Transform("Rail 2").Position, vec{4 * math.Cos(math.Pi/6), 0, -2}, 1e-5)
	h.Run("select 'Rail 2'; view 0 6 10 0 0 0; extend right")
	h.WantNear("the extension", h.Transform("Rail 3").Position, vec{8 * math.Cos(math.Pi/6), 0, -4}, 1e-5)
	h.Run("select Rail; array 1 0 0 2")
	h.WantNear("the offset copy", h.Transform("Rail 4").Position, vec{1, 0, 2 * math.Cos(math.Pi/6)}, 1e-5)
}

func TestTurningRowsStayJoined(t *testing.T) {
	for _, script := range []string{"array 5 x --turn 60", "option array-turn 60" + strings.Repeat("; extend right", 5)} {
		h := open(t, rail, "view 0 6 10 0 0 0", script)
		w, names := h.Doc.World(), []string{"Rail", "Rail 2", "Rail 3", "Rail 4", "Rail 5", "Rail 6", "Rail"}
		for i, name := range names[1:] {
			end := w.Matrix(h.Entity(names[i])).Point(vec{0.5, 0, 0})
			h.WantNear(script+": the start of "+name, w.Matrix(h.Entity(name)).Point(vec{-0.5, 0, 0}), end, 1e-4)
		}
		h.Refuse("array 2 x --turn NaN", "not an angle")
	}
}

func TestScatterFilters(t *testing.T) {
	// A ramp of 30° lies on the floor.
	h := open(t, floor, put("cube", "Ramp", 0, 2, 0), "set transform.scale [6, 0.1, 6]; set transform.rotation [30, 0, 0]",
		put("cube", "Seed", 50, 0, 0), "set transform.scale [0.2, 0.2, 0.2]")
	onRamp := func(script string) (ramp, elsewhere int) {
		h.Run(script)
		defer h.Run("undo")
		for e := range h.Doc.World().Children(h.Entity("Scatter")) {
			if h.Doc.World().Matrix(e).Translation()[1] > 1.1001 {
				ramp++
			} else {
				elsewhere++
			}
		}
		return ramp, elsewhere
	}
	const scatter = "option brush-min-scale 1; option brush-max-scale 1; scatter 40 6 0 2 0 --seed 1"
	for _, c := range []struct {
		script          string
		ramp, elsewhere bool
	}{
		{scatter, true, true},
		{scatter + " --on Floor", false, true},
		{"option brush-max-slope 20;" + scatter, false, true},
		{"option brush-max-slope 90; option brush-min-slope 20;" + scatter, true, false},
		{"option brush-min-slope 0; option brush-surface same;" + scatter, true, false},
	} {
		if ramp, elsewhere := onRamp(c.script); (ramp > 0) != c.ramp || (elsewhere > 0) != c.elsewhere {
			t.Errorf("%s put %d on the ramp and %d elsewhere", c.script, ramp, elsewhere)
		}
	}
}

func TestDropStandsAWallWithNoUnderside(t *testing.T) {
	h := open(t, floor)
	h.Write("wall.glb", string(assettest.Triangle(2))) // one upright face
	h.Run("sync; create wall.glb Wall; move 0 5 0; drop")
	h.WantAt("Wall", vec{0, 1, 0})
	h.Run("move 30 0 0; drop")
	h.WantAt("Wall", vec{30, 0, 0})
}

func TestIconsBehindWallsAreFaintAndClickedLast(t *testing.T) {
	h := open(t, "create light Lamp; create cube House; set transform.scale [4, 4, 4]", put("light", "Porch", 3, 3, 5), "select --none")
	for _, icon := range h.Screen.Icons {
		if name := h.Doc.World().Name(icon.Entity); icon.Behind != (name == "Lamp") {
			t.Errorf("%s is behind a surface: %v", name, icon.Behind)
		}
	}
	h.Run("select --none; hide Porch")
	h.Click(h.Pixel(vec{}))
	h.WantSelected("House")
	h.Click(h.Pixel(vec{}))
	h.WantSelected("Lamp")
}

func TestFourViewsShareTheSceneAndKeepTheirCameras(t *testing.T) {
	h := open(t, "create cube A; option views four; option snap on")
	var names []string
	for _, v := range h.V.Views() {
		names = append(names, v.Name())
	}
	if want := []string{"Perspective", "Top", "Front", "Right"}; !slices.Equal(names, want) {
		t.Fatalf("the views are %v", names)
	}
	main := h.V.Camera()
	h.V = h.V.Views()[1]
	grip := h.Grab(gizmo.Z)
	h.MoveTo(grip.Add(h.Pixel(vec{0, 0, 2}).Sub(h.Pixel(vec{}))))
	h.Release()
	h.WantAt("A", vec{0, 0, 2})
	h.Run("view left")
	if h.Restart(); h.V.Views()[1].Name() != "Left" || h.V.Camera() != main {
		t.Errorf("after a restart the second view is %s and the first at %v", h.V.Views()[1].Name(), h.V.Camera())
	}
}

// stamp is a tool of another package: a drag makes one cube of the chosen size.
type stamp struct {
	tools.Base
	size float64
}

func (s *stamp) Pick(v *tools.Viewport) tools.Drag {
	if !v.Pressed() {
		v.Claim()
		return nil
	}
	return v.BeginEdit(tools.Edit{Name: "Stamp", Immediate: true, Apply: func(tx *core.Tx) error {
		tx.Rewind()
		e, err := tx.Create("cube", "Stamp")
		if err != nil {
			return err
		}
		return tx.SetTransform(e, engine.Transform{Position: v.PointAt(v.Apart(e)).Point, Scale: vec{s.size, s.size, s.size}})
	}})
}

func TestAnAddedToolGetsItsCommandOptionsAndEscape(t *testing.T) {
	h := toolstest.New(t, func(t *tools.Tools) {
		s := &stamp{size: 1}
		t.Add(tools.Mode{Name: "stamp", Title: "Stamp", Tool: s, Options: []tools.Option{{Name: "stamp-size", Number: &s.size, Max: 9}}})
	})
	h.Run("option stamp-size 3; option snap on")
	h.Restart()
	h.Run("tool stamp")
	h.WantSteps(0, func() {
		h.Press(h.Pixel(vec{}), tools.Left)
		h.In.Escape = true
		h.Release()
	})
	h.WantSteps(1, func() { h.Drag(h.Pixel(vec{}), h.Pixel(vec{2, 0, 1}), tools.Left) })
	if got := h.Transform("Stamp"); got.Position != (vec{2, 0, 1}) || got.Scale[0] != 3 {
		t.Errorf("the stamp is %+v", got)
	}
	h.In.Escape = true
	h.Tick()
	h.Want("tool", `"move"`)
}
