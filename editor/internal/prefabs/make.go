package prefabs

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// Folder is where a prefab goes when no path is given.
const Folder = core.PrefabFolder

// SuggestPath returns a free path in the project for a prefab of the selection.
func SuggestPath(d *core.Document) string {
	name := strings.Trim(strings.Map(func(c rune) rune {
		if c < ' ' || strings.ContainsRune(`/\:*?"<>|`, c) {
			return '_'
		}
		return c
	}, d.World().Name(d.Selection().Active())), ". ")
	if name == "" || len(name) > 100 {
		name = "Prefab"
	}
	return freePath(d, Folder, name)
}

func freePath(d *core.Document, folder, name string) string {
	for n, numbered := 2, name; ; n++ {
		if candidate := path.Join(folder, numbered+core.SceneSuffix); !exists(d, candidate) {
			return candidate
		}
		numbered = fmt.Sprint(name, " ", n)
	}
}

func exists(d *core.Document, path string) bool {
	_, err := fs.Stat(d.Library().FS(), path)
	return err == nil
}

// newPath turns what a user typed into the project path of a new scene.
func newPath(d *core.Document, typed string) (string, error) {
	if d.Root() == "" {
		return "", errors.New("a prefab is a file of the project, and the scene has none yet; save it first")
	}
	name := typed
	if relative, err := filepath.Rel(d.Root(), typed); err == nil && filepath.IsAbs(typed) {
		name = relative
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) || name == "." {
		return "", fmt.Errorf("%s is not inside the project, %s", typed, d.Root())
	}
	if !core.IsScene(name) {
		name += core.SceneSuffix
	}
	switch {
	case !strings.HasSuffix(name, core.SceneSuffix):
		return "", fmt.Errorf("%s: the name of a prefab ends in %s", name, core.SceneSuffix)
	case exists(d, name) || name == d.ProjectPath():
		return "", fmt.Errorf("%s exists already; choose another name", name)
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if info, err := fs.Stat(d.Library().FS(), folder); err == nil && !info.IsDir() {
			return "", fmt.Errorf("%s is a file, not a folder", folder)
		}
	}
	return name, nil
}

// makePrefab moves roots into a new source and puts an instance in their place.
func makePrefab(tx *core.Tx, roots []ecs.Entity, path string) (ecs.Entity, error) {
	defer tx.Document().AsAuthored()()
	d, w := tx.Document(), tx.World()
	for _, e := range roots {
		if w.Members.Has(e) {
			return 0, fmt.Errorf("%q is part of a prefab already; unpack that first, or select its instance", w.Name(e))
		}
	}
	origin, locals, err := chooseOrigin(tx, roots)
	if err != nil {
		return 0, err
	}
	if err := shiftKeys(tx, roots, locals); err != nil {
		return 0, err
	}
	name := strings.TrimSuffix(filepath.Base(path), core.SceneSuffix)
	source, ids := newSourceFile(d, path), idMap{}
	source.world.SetName(source.world.Root(), name)
	source.text = scenefile.New(source.world)
	if err := ids.transplant(w, roots, source, func(ecs.Entity) uuid.UUID { return uuid.Nil }); err != nil {
		return 0, err
	}

	parent := w.Parent(roots[0])
	instance, err := tx.Spawn(name, parent)
	if err != nil {
		return 0, err
	}
	for i, root := range roots {
		e, _ := source.world.Find(ids[w.ID(root)])
		source.world.Transforms.Set(e, locals[i])
		source.world.Attachments.Remove(e)
	}
	attachment := engine.SchemaOf[engine.Attachment](w.Registry)
	if len(roots) == 1 && w.Has(roots[0], attachment) { // the bone is the parent's, so the instance follows it
		err = tx.Add(instance, attachment)
		for _, f := range attachment.Fields {
			err = errors.Join(err, tx.Set(instance, f, w.Get(roots[0], f)))
		}
	}
	if err := errors.Join(err, tx.Place(instance, parent, roots[0]), tx.SetTransform(instance, origin), source.write(tx)); err != nil {
		return 0, err
	}
	ref, err := tx.Identify(path)
	if err != nil {
		return 0, err
	}
	if err := tx.Set(instance, prefab.SourceField(w.Registry), engine.AssetValue(ref)); err != nil {
		return 0, err
	}
	return instance, ids.replaceWithMembers(tx, instance, roots, engine.SchemaOf[engine.Transform](w.Registry), attachment)
}

// chooseOrigin returns the instance's transform and each root's within the source.
// One root gives the instance its position and rotation. Several stand around the
// middle of their positions, at the height of the lowest.
func chooseOrigin(tx *core.Tx, roots []ecs.Entity) (origin engine.Transform, locals []engine.Transform, err error) {
	w := tx.World()
	origin = engine.IdentityTransform()
	if len(roots) == 1 {
		own := *w.Transforms.Get(roots[0])
		if hasTransformKeys(w, roots[0]) { // its keys stay as they were typed, along the same axes
			origin.Position, own.Position = own.Position, mgl64.Vec3{}
			return origin, []engine.Transform{own}, nil
		}
		origin.Position, origin.Rotation = own.Position, own.Rotation
		return origin, []engine.Transform{{Scale: own.Scale}}, nil
	}
	parent := w.Parent(roots[0])
	toParent, invertible := w.Matrix(parent).Inverse()
	low, high := mgl64.Vec3{math.Inf(1), math.Inf(1), math.Inf(1)}, mgl64.Vec3{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	for _, e := range roots {
		t, exact := *w.Transforms.Get(e), true
		if w.Parent(e) != parent || w.Sockets.Has(e) {
			if !invertible {
				return origin, nil, fmt.Errorf("%q cannot keep its place under %q, whose scale is zero", w.Name(e), w.Name(parent))
			}
			t, exact = core.TransformOf(toParent.Mul(*w.Matrix(e)), t)
		}
		if !exact {
			tx.Warn("%q kept its position, but the shear from an unevenly scaled parent cannot be kept", w.Name(e))
		}
		for axis, n := range t.Position {
			low[axis], high[axis] = min(low[axis], n), max(high[axis], n)
		}
		locals = append(locals, t)
	}
	origin.Position = mgl64.Vec3{core.Round((low[0] + high[0]) / 2), low[1], core.Round((low[2] + high[2]) / 2)}
	for i := range locals {
		locals[i].Position = core.Settle(locals[i].Position.Sub(origin.Position), locals[i].Position)
	}
	return origin, locals, nil
}
