package inspectops

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

func runUnpack(d *core.Document, _ core.Args) (any, error) {
	defer d.AsAuthored()()
	entities, err := selected(d)
	if err != nil {
		return nil, err
	}
	return nil, d.Edit(core.StepName("Unpack", d.World(), entities), func(tx *core.Tx) error {
		for _, e := range entities {
			if err := unpack(tx, e); err != nil {
				return err
			}
		}
		return nil
	})
}

// unpack gives e a child for each root node of its model. The meshes stay in the file, so they still reload with it.
func unpack(tx *core.Tx, e ecs.Entity) error {
	w := tx.World()
	model, err := modelOf(tx.Document(), e)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(model.Nodes, func(n assets.Node) bool { return n.Skin != assets.None && n.Mesh != assets.None }) {
		return fmt.Errorf("%q is skinned, and its meshes would come apart from their bones; to put something in its hand, use an attachment", w.Name(e))
	}
	model = model.Without(slices.Collect(w.Models.Get(e).Hidden.All()))
	u := unpacker{tx: tx, whole: e, model: model, component: *w.Models.Get(e), painted: map[ecs.Entity]bool{}}
	made := make([]ecs.Entity, len(model.Nodes))
	for i, node := range model.Nodes {
		parent := e
		if node.Parent != assets.None {
			parent = made[node.Parent]
		}
		if made[i], err = tx.Spawn(node.Name, parent); err != nil {
			return err
		}
		if err := errors.Join(tx.SetTransform(made[i], transformOf(node)), u.addMesh(made[i], node), u.addLight(made[i], node), u.addCamera(made[i], node)); err != nil {
			return err
		}
		if err := u.fill(made[i], nodeProperties(model, &node)); err != nil {
			return err
		}
	}
	if err := errors.Join(u.fill(e, parseProperties(sceneOwner, model.Extras)), u.addTimelines(made)); err != nil {
		return err
	}
	return errors.Join(tx.Remove(e, w.Registry.Lookup("model")), tx.Remove(e, w.Registry.Lookup("material")))
}

// widen drops the noise that a float32 gains as a float64.
func widen(v float32) float64 {
	if v == 0 {
		return 0
	}
	grain := math.Pow(10, 6-math.Floor(math.Log10(math.Abs(float64(v)))))
	return core.Round(math.Round(float64(v)*grain) / grain)
}

func transformOf(node assets.Node) (t engine.Transform) {
	q := node.Rotation
	euler := geom.QuatToEuler(mgl64.Quat{W: float64(q.W), V: mgl64.Vec3{float64(q.V[0]), float64(q.V[1]), float64(q.V[2])}}.Normalize(), mgl64.Vec3{})
	for i := range 3 {
		t.Position[i], t.Scale[i], t.Rotation[i] = widen(node.Position[i]), widen(node.Scale[i]), math.Round(euler[i]*1e4)/1e4+0
	}
	return t
}

type unpacker struct {
	tx        *core.Tx
	whole     ecs.Entity
	model     *assets.Model
	component engine.Model
	painted   map[ecs.Entity]bool // the parts that were given a material so that it can be keyed
}

func (u *unpacker) set(e ecs.Entity, component string, values map[string]engine.Value) error {
	s := u.tx.World().Registry.Lookup(component)
	err := u.tx.Add(e, s)
	for _, f := range s.Fields {
		if v, ok := values[f.Name]; ok {
			if v.Kind == engine.KindFloat {
				v.Num[0] = min(max(v.Num[0], f.Min), f.Max)
			}
			err = errors.Join(err, u.tx.Set(e, f, v))
		}
	}
	return err
}

func (u *unpacker) addMesh(e ecs.Entity, node assets.Node) error {
	if node.Mesh == assets.None {
		return nil
	}
	w := u.tx.World()
	err := u.set(e, "mesh", map[string]engine.Value{"asset": engine.AssetValue(u.component.Asset), "part": engine.StringValue(node.Name), "variant": engine.StringValue(u.component.Variant)})
	var replacements []assets.Ref
	for _, surface := range u.model.WithVariant(u.component.Variant).Meshes[node.Mesh].Surfaces {
		var ref assets.Ref
		for _, slot := range u.component.Materials {
			if surface.Material != assets.None && slot.Slot == u.model.Materials[surface.Material].Name {
				ref = slot.Asset
			}
		}
		replacements = append(replacements, ref)
	}
	switch replacements = slices.Compact(replacements); {
	case len(replacements) > 1:
		u.tx.Warn("%q has several materials, so it goes back to the model's own.", node.Name)
	case len(replacements) == 1 && !replacements[0].IsZero():
		return errors.Join(err, u.set(e, "material", map[string]engine.Value{"asset": engine.AssetValue(replacements[0])}))
	}
	if w.Materials.Has(u.whole) {
		err = errors.Join(err, componentOf(w, u.whole, w.Registry.Lookup("material")).giveTo(u.tx, e))
	}
	return err
}

func (u *unpacker) addLight(e ecs.Entity, node assets.Node) error {
	if node.Light == assets.None {
		return nil
	}
	light := u.model.Lights[node.Light]
	unit := engine.Light{Intensity: 1, Type: map[assets.LightType]engine.LightType{
		assets.DirectionalLight: engine.DirectionalLight, assets.PointLight: engine.PointLight, assets.SpotLight: engine.SpotLight,
	}[light.Type]}
	c := encodeColor(mgl32.Vec4{light.Color[0], light.Color[1], light.Color[2], 1})
	values := map[string]engine.Value{
		"type": engine.EnumValue(string(unit.Type)), "color": engine.ColorValue(engine.Color{R: c[0], G: c[1], B: c[2], A: 255}),
		"intensity": engine.FloatValue(core.Round(float64(light.Intensity) / unit.Photometric())),
	}
	if light.Type != assets.DirectionalLight {
		values["range"] = engine.FloatValue(widen(light.Range)) // zero is unlimited in both
	}
	if light.Type == assets.SpotLight && light.OuterAngle > 0 {
		values["angle"] = engine.FloatValue(widen(2 * light.OuterAngle))
		values["softness"] = engine.FloatValue(widen(1 - light.InnerAngle/light.OuterAngle))
	}
	return u.set(e, "light", values)
}

func (u *unpacker) addCamera(e ecs.Entity, node assets.Node) error {
	if node.Camera == assets.None {
		return nil
	}
	camera, values := u.model.Cameras[node.Camera], map[string]engine.Value{}
	values["orthographic"] = engine.BoolValue(camera.Orthographic)
	for name, v := range map[string]float32{"fov": camera.FOV, "near": camera.Near, "far": camera.Far, "height": camera.Height, "width": camera.Width} {
		if v > 0 {
			values[name] = engine.FloatValue(widen(v))
		}
	}
	return u.set(e, "camera", values)
}
