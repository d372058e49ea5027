package export

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// MaxNodes is the most nodes that a scene may export as: its entities, and the
// nodes of each instance of a model.
const MaxNodes = 5_000_000

// WriteScene writes a world in its rest pose as a GLB that needs no other file.
// It waits for the assets to load, and fails when one that is drawn cannot be
// loaded. The warnings say what glTF cannot hold.
func WriteScene(out io.Writer, w *engine.World, library *assets.Library) (warnings []string, err error) {
	if err := loadAssets(w, library); err != nil {
		return nil, err
	}
	count := w.Len()
	for e := range w.Drawn() {
		if w.Pieces.Has(e) {
			count++
		}
		if d, _ := w.Drawing(e); d.Shape != nil {
			continue
		}
		if model := w.Geometry(e, library); model != nil && !isBareMesh(model) {
			count += len(model.Nodes)
		}
	}
	if count > MaxNodes {
		return nil, fmt.Errorf("the scene would have %d nodes, and export writes at most %d", count, MaxNodes)
	}
	s := sceneBuilder{
		builder: newBuilder(), world: w, library: library, places: make([]place, w.ECS.Slots()),
		carried: carriedSchemas(w.Registry), accounted: map[*assets.Model]bool{},
	}
	s.doc.Nodes = make([]node, 0, count)
	s.doc.Scenes[0].Name = w.Name(w.Root())
	if settings := s.components(w.Root()); settings != nil {
		s.doc.Scenes[0].Extras = &extras{Settings: settings}
	}
	s.places[w.Root().Index()].node = assets.None
	for e := range w.Descendants(w.Root()) {
		s.entity(e)
	}
	s.timelines()
	slices.Sort(s.warnings)
	return slices.Compact(s.warnings), s.writeTo(out)
}

// loadAssets returns the errors of the assets that a world draws with.
func loadAssets(w *engine.World, library *assets.Library) error {
	var errs []error
	for _, asset := range w.LoadAssets(library, engine.ModelAssets|engine.ClipAssets|engine.SurfaceAssets) {
		if !asset.Usable {
			errs = append(errs, fmt.Errorf("%s: %w", w.Name(asset.User), asset.Err))
		}
	}
	for e, err := range w.GeneratorProblems() {
		errs = append(errs, fmt.Errorf("%s: %w", w.Name(e), err))
	}
	return errors.Join(errs...)
}

type sceneBuilder struct {
	*builder
	world     *engine.World
	library   *assets.Library
	places    []place // by entity slot
	carried   []*engine.Schema
	warnings  []string
	accounted map[*assets.Model]bool
}

// place is where an entity and its model's nodes went.
type place struct {
	node, first int
	model       *assets.Model
}

func (s *sceneBuilder) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

// isBareMesh reports whether a model is a mesh and nothing else, which an entity's own node can hold.
func isBareMesh(model *assets.Model) bool {
	if len(model.Nodes) != 1 || len(model.Clips) > 0 {
		return false
	}
	n := &model.Nodes[0]
	return n.Rest == geom.Identity32() && n.Mesh != assets.None && n.Skin == assets.None && n.Camera == assets.None && n.Light == assets.None
}

func (s *sceneBuilder) entity(e ecs.Entity) {
	w, t := s.world, s.world.Transforms.Get(e)
	n := placed(w.Name(e), t.Position, geom.EulerToQuat(t.Rotation), t.Scale)
	n.Extras = &extras{ID: w.ID(e).String(), Components: s.components(e)}
	if c := w.Cameras.Get(e); c != nil {
		n.Camera = s.camera(assets.Camera{
			Name: n.Name, FOV: float32(c.FOV), Near: float32(c.Near), Far: float32(c.Far),
			Orthographic: c.Orthographic, Width: float32(c.Width), Height: float32(c.Height),
		})
	}
	if l := w.Lights.Get(e); l != nil {
		n.Extensions.Punctual.Light = s.light(punctual(n.Name, l))
	}
	drawn, pieces := e, slices.DeleteFunc(slices.Collect(w.DrawnBy(e)), func(d ecs.Entity) bool { return d == e })
	if _, own := w.Drawing(e); !own && len(pieces) == 1 && w.Pieces.Get(pieces[0]).Local == geom.Identity() {
		drawn, pieces = pieces[0], nil // a block is its entity's own mesh
	}
	here := s.draw(drawn, n, s.parent(e))
	if here.model != nil && w.Models.Has(e) {
		s.clipsOf(e, here)
	}
	s.places[e.Index()] = here
	for i, piece := range pieces {
		position, rotation, scale, _ := w.Pieces.Get(piece).Local.Decompose()
		s.draw(piece, placed(fmt.Sprintf("%s %d", n.Name, i+1), position, rotation, scale), here.node)
	}
}

// draw adds a node that holds what an entity or a piece draws.
func (s *sceneBuilder) draw(e ecs.Entity, n node, parent int) place {
	model := s.world.Geometry(e, s.library)
	if model != nil {
		s.account(model)
		n.Extras = withAuthored(n.Extras, model.Extras)
		if d, _ := s.world.Drawing(e); d.Layers != nil {
			model = s.withoutLayers(model, d.Layers)
		}
		model = s.tiled(e, model)
	}
	if model != nil && isBareMesh(model) {
		n.Extras = withAuthored(n.Extras, model.Nodes[0].Extras)
		n.Mesh, n.Weights = s.mesh(&model.Meshes[model.Nodes[0].Mesh], everything, s.finish(e, model)), model.Nodes[0].Weights
		model = nil
	}
	here := place{node: s.node(n, parent), model: model}
	if model != nil {
		here.first = s.instance(model, here.node, s.finish(e, model))
	}
	return here
}

// account credits a model and says what the export loses of it, once.
func (s *sceneBuilder) account(model *assets.Model) {
	if s.accounted[model] || model.Copyright == "" && model.Omitted == nil && model.Lights == nil {
		return
	}
	s.accounted[model] = true
	s.credit(model.Copyright)
	if model.Omitted != nil {
		s.warn("%s", omissions(model))
	}
	if slices.ContainsFunc(model.Nodes, func(n assets.Node) bool { return n.Light != assets.None }) {
		s.warn("%s: its lights are left out, as they are in the editor; unpack the model to use them", model.Name)
	}
}

func omissions(model *assets.Model) string {
	return fmt.Sprintf("%s: left out: %s", model.Name, strings.Join(model.Omitted, "; "))
}

// parent returns the node that e hangs from, which for an attached entity is its bone.
func (s *sceneBuilder) parent(e ecs.Entity) int {
	above, attachment := s.places[s.world.Parent(e).Index()], s.world.Attachments.Get(e)
	if attachment == nil || above.model == nil || !s.world.Models.Has(s.world.Parent(e)) {
		return above.node
	}
	bone := above.model.Node(attachment.Bone)
	if bone == assets.None {
		s.warn("%s is attached to the bone %q, which %s does not have", s.world.Name(e), attachment.Bone, above.model.Name)
		return above.node
	}
	// What a bone holds does not take on its scale at rest.
	rest, undo := above.model.Nodes[bone].Rest.To64(), mgl64.Vec3{1, 1, 1}
	for axis := range undo {
		if size := rest.Axis(axis).Len(); size > 0 && !mgl64.FloatEqualThreshold(size, 1, 1e-5) {
			undo[axis] = 1 / size
		}
	}
	if socket := placed(attachment.Bone+" socket", mgl64.Vec3{}, mgl64.QuatIdent(), undo); socket.Scale != nil {
		return s.node(socket, above.first+bone)
	}
	return above.first + bone
}

func (s *sceneBuilder) finish(e ecs.Entity, model *assets.Model) finish {
	d, _ := s.world.Drawing(e)
	if d.Material != nil && d.Material.Grid {
		s.warn("glTF has no grid material, so those surfaces are exported in their plain colour")
	}
	return func(slot int) assets.Material {
		m := engine.SurfaceMaterial(ownMaterial(model, slot), d.Material, d.Slots, s.library).Limited()
		if m.Extensions != nil && m.Extensions.Water {
			s.warn("glTF has no water, so it is exported as still, tinted glass")
		}
		if m.Scroll != (mgl32.Vec2{}) {
			s.warn("glTF has no scrolling textures, so they are exported still")
		}
		return m
	}
}

func punctual(name string, l *engine.Light) assets.Light {
	out := assets.Light{
		Name: name, Type: assets.PointLight, Color: mgl32.Vec4(l.Color.Linear()).Vec3(), Intensity: float32(l.Photometric()), Range: float32(l.Range),
		InnerAngle: float32(l.Angle / 2 * (1 - l.Softness)), OuterAngle: float32(l.Angle / 2),
	}
	switch l.Type {
	case engine.DirectionalLight:
		out.Type = assets.DirectionalLight
	case engine.SpotLight:
		out.Type = assets.SpotLight
	}
	return out
}
