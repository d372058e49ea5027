package tools

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/geom"
)

func runView(v *Viewport, args core.Args) (any, error) {
	switch len(args.Words) {
	case 0:
	case 1:
		if err := namedView(v, args); err != nil {
			return nil, err
		}
	case 6:
		eye, eyeErr := args.Vec3(0)
		target, targetErr := args.Vec3(3)
		if err := errors.Join(eyeErr, targetErr); err != nil {
			return nil, err
		}
		r := v.rig.facing(target.Sub(eye))
		r.Target, r.Distance, r.Orthographic = target, target.Sub(eye).Len(), r.Orthographic && !v.autoOrtho
		if !r.valid() {
			return nil, fmt.Errorf("the eye must be from %v to %v m from its target", minDistance, maxDistance)
		}
		v.autoOrtho = false
		v.glideTo(r)
	default:
		return nil, args.Usage()
	}
	c := v.rig.Camera()
	if e := v.Through(); e != 0 {
		c = v.entityCamera(e)
	}
	return map[string]any{
		"position": rounded(c.Position), "forward": rounded(c.Forward()), "target": rounded(v.rig.Target),
		"fov": c.FOV, "orthographic": c.Orthographic,
	}, nil
}

func rounded(v mgl64.Vec3) mgl64.Vec3 { return core.Settle(v, mgl64.Vec3{}) }

func namedView(v *Viewport, args core.Args) error {
	name := args.Words[0]
	if i := slices.IndexFunc(sides[:], func(s side) bool { return strings.EqualFold(s.name, name) }); i >= 0 {
		v.viewFrom(sides[i].normal())
		return nil
	}
	orthographic, known := map[string]bool{"perspective": false, "orthographic": true, "switch": !v.rig.Orthographic}[name]
	if !known {
		return args.Usage()
	}
	v.takeCamera()
	v.rig.Orthographic, v.autoOrtho = orthographic, false
	return nil
}

func runFrame(v *Viewport, args core.Args) (any, error) {
	if len(args.Words) > 1 || len(args.Words) == 1 && args.Words[0] != "--all" {
		return nil, args.Usage()
	}
	box := v.SelectionBounds()
	if len(args.Words) == 1 || box.IsEmpty() {
		box = v.Index().SubtreeBounds(v.currentFlags().visible, v.Doc.World().Root())
	}
	v.Frame(box)
	return nil, nil
}

// Bookmarks lists the names of the saved views.
func (s *Scene) Bookmarks() []string { return slices.Sorted(maps.Keys(s.bookmarks)) }

func runBookmark(v *Viewport, args core.Args) (any, error) {
	if len(args.Words) == 0 {
		return append([]string{}, v.Bookmarks()...), nil
	}
	if len(args.Words) != 2 || !slices.Contains([]string{"save", "go", "delete"}, args.Words[0]) || args.Words[1] == "" {
		return nil, args.Usage()
	}
	verb, name := args.Words[0], args.Words[1]
	r, known := v.bookmarks[name]
	switch {
	case verb == "save":
		v.leaveCamera()
		v.bookmarks[name], v.settling = v.rig, false
		if v.tools.editor.Interactive() {
			v.tools.editor.Log.Info("The view is saved as bookmark %s", name)
		}
	case !known:
		return nil, fmt.Errorf("there is no bookmark %q; save the view under that name first", name)
	case verb == "go":
		v.autoOrtho = false
		v.glideTo(r)
	default:
		delete(v.bookmarks, name)
	}
	v.Remember()
	return nil, nil
}

// chosenCamera is the active entity if it is a camera, else the primary one.
func (s *Scene) chosenCamera() (ecs.Entity, error) {
	if e := s.Doc.Selection().Active(); s.Doc.World().Cameras.Has(e) {
		return e, nil
	}
	if e := s.primaryCamera(); e != 0 {
		return e, nil
	}
	return 0, errors.New("the scene has no camera; create one first")
}

func runLookThrough(v *Viewport, args core.Args) (any, error) {
	if err := args.Count(0, 1); err != nil {
		return nil, err
	}
	if len(args.Words) == 0 && v.Through() != 0 || len(args.Words) == 1 && args.Words[0] == "--none" {
		v.through = uuid.Nil
		return nil, nil
	}
	e, err := v.chosenCamera()
	if len(args.Words) == 1 {
		if e, err = v.Doc.Resolve(args.Words[0]); err == nil && !v.Doc.World().Cameras.Has(e) {
			err = fmt.Errorf("%q has no camera", v.Doc.World().Name(e))
		}
	}
	if err != nil {
		return nil, err
	}
	v.through, v.settling = v.Doc.World().ID(e), false
	return v.through, nil
}

func runAlignToView(v *Viewport, _ core.Args) (any, error) {
	w := v.Doc.World()
	e := v.Doc.Selection().Active()
	if !w.Lights.Has(e) {
		var err error
		if e, err = v.chosenCamera(); err != nil {
			return nil, err
		}
	}
	v.glide.remaining = 0
	return nil, v.Doc.Edit("Align "+w.Name(e)+" to View", func(tx *core.Tx) error { return alignToView(v, tx, e) })
}

func alignToView(v *Viewport, tx *core.Tx, e ecs.Entity) error {
	w, c := tx.World(), v.Camera()
	parent := w.ParentMatrix(e)
	toLocal, ok := parent.Inverse()
	if !ok {
		return errFlatParent(w, e)
	}
	t := *w.Transforms.Get(e)
	_, rotation, _, _ := toLocal.Decompose()
	t.Position = core.Settle(toLocal.Point(c.Position), t.Position)
	t.Rotation = core.Settle(geom.QuatToEuler(rotation.Mul(c.Rotation), mgl64.Vec3{0, v.rig.Yaw, 0}), t.Rotation)
	err := tx.SetTransform(e, t)
	if err == nil && w.Cameras.Has(e) {
		field, value := "fov", c.FOV
		if w.Cameras.Get(e).Orthographic {
			field, value = "height", c.Height
		}
		err = setNumber(tx, e, "camera", field, math.Round(value*100)/100)
	}
	return err
}

func (t *Tools) viewActions() []core.Action {
	side := func(name string, key string) core.Preset {
		prefix, digit := key[:len(key)-1], key[len(key)-1:]
		return core.Preset{Title: name + " View", Menu: "View/Direction", Args: []string{strings.ToLower(name)}, Keys: []string{key, prefix + "Keypad" + digit}}
	}
	var bookmarks []core.Preset
	for _, n := range []string{"1", "2", "3", "4"} {
		bookmarks = append(bookmarks, core.Preset{Title: "Go to Bookmark " + n, Args: []string{"go", n}, Keys: []string{"Alt+" + n}})
	}
	for _, n := range []string{"1", "2", "3", "4"} {
		bookmarks = append(bookmarks, core.Preset{Title: "Save Bookmark " + n, Args: []string{"save", n}, Keys: []string{"Ctrl+Alt+" + n}})
	}
	return []core.Action{{
		Name: "frame", Usage: "[--all]", Title: "Frame Selection", Menu: "View", Keys: []string{"F"}, Scope: core.OverScene,
		Help:    "Moves the camera to show the selection, or everything.",
		Presets: []core.Preset{{Title: "Frame All", Args: []string{"--all"}, Keys: []string{"Shift+F"}}},
		Run:     t.Run(runFrame),
	}, {
		Name: "view", Usage: "[front|back|left|right|top|bottom|perspective|orthographic|switch | X Y Z X Y Z]", Menu: "View", Scope: core.OverScene,
		Help: "Turns the camera, changes its projection, or puts it at one point looking at another. Result: the camera.",
		Presets: []core.Preset{
			side("Front", "1"), side("Back", "Ctrl+1"), side("Right", "3"), side("Left", "Ctrl+3"), side("Top", "7"), side("Bottom", "Ctrl+7"),
			{Title: "Orthographic", Args: []string{"switch"}, Keys: []string{"5", "Keypad5"}, Checked: func(d *core.Document) bool { return t.View(d).rig.Orthographic }},
		},
		Run: t.Run(runView),
	}, {
		Name: "bookmark", Usage: "[save|go|delete NAME]", Menu: "View/Bookmarks", Scope: core.OverScene, Presets: bookmarks,
		Help: "Saves, recalls or deletes a view. With no arguments it lists them.",
		Run:  t.Run(runBookmark),
	}, {
		Name: "look-through", Usage: "[ENTITY|--none]", Title: "Look Through Camera", Menu: "View", Keys: []string{"0", "Keypad0"}, Scope: core.OverScene,
		Help:    "Shows what a camera sees: the one named, else the active or the primary one. Again, it goes back.",
		Checked: func(d *core.Document) bool { return t.View(d).Through() != 0 },
		Run:     t.Run(runLookThrough),
	}, {
		Name: "align-to-view", Title: "Align Camera to View", Menu: "View", Keys: []string{"Ctrl+Alt+0"}, Scope: core.OverScene,
		Help: "Puts the active camera or light, else the primary camera, where the view is.",
		Run:  t.Run(runAlignToView),
	}}
}
