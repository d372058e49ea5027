package fbx

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// maxTreeDepth bounds a chain of parents.
const maxTreeDepth = 4096

// inheritance is how a model takes its parent's scale, by the value of InheritType.
type inheritance uint8

const (
	alongOwnAxes      inheritance = iota // RrSs: the scales multiply, and nothing shears
	alongParentAxes                      // RSrs: as matrices multiply
	withoutParentsOwn                    // Rrs: Maya's segment scale compensation
)

// node is a model on its way to being a node of the scene.
type node struct {
	*object
	pivots
	parent      *node
	hasChildren bool
	rest        channels
	inherits    inheritance
	// uneven is set if the scale that it hands down ever differs between the axes.
	uneven bool

	index int
	// undo is the scene's node above this one that takes the parent's uneven scale away, or None.
	undo int
	// lens is the scene's node that holds its camera or light, and aim turns that to look down -Z.
	lens int
	aim  mgl64.Quat
	// shift moves its origin, in metres, to its vertices where those lie far out.
	shift mgl64.Vec3
	world geom.Affine // at rest
	mesh  *mesh
}

func (r *reader) readNodes() {
	r.readChildren(r.top, nil, 0)
	if len(r.nodes) == 0 {
		// Some writers connect nothing to the root.
		for _, o := range r.objects {
			if o.name == "Model" && len(linked(o.targets, "Model", "")) == 0 {
				r.readNode(o, nil, 0)
			}
		}
	}
	if len(r.nodes) == 0 {
		imported.Fail("it holds no triangles and no nodes")
	}
	r.readSpace()
}

func (r *reader) readChildren(o *object, parent *node, depth int) {
	if depth > maxTreeDepth {
		r.failAt(o.at, "its models nest deeper than the limit of %d", maxTreeDepth)
	}
	for _, l := range o.sources {
		if l.name == "Model" && l.property == "" {
			r.readNode(l.object, parent, depth)
		}
	}
}

func (r *reader) readNode(o *object, parent *node, depth int) {
	if r.nodeOf[o] != nil {
		r.Warn("%q has more than one parent, and is kept under the first", o.title())
		return
	}
	if r.version < 7000 && (o.kind == "CameraSwitcher" || o.kind == "Camera" && isViewportCamera(o.label)) {
		return
	}
	r.Spend(1, 1024)
	n := &node{object: o, pivots: readPivots(o), parent: parent, inherits: alongParentAxes, undo: imported.None, aim: mgl64.QuatIdent()}
	for i, fallback := range (channels{scaling: ones}) {
		n.rest[i] = o.vector(channelNames[i], fallback)
	}
	if parent != nil {
		parent.hasChildren = true
		if kind := o.number("InheritType", 1); kind == 0 || kind == 2 {
			n.inherits = inheritance(kind)
		}
	}
	r.nodeOf[o], r.nodes = n, append(r.nodes, n)
	r.readChildren(o, n, depth+1)
}

// scales gives a node's own scale at some moment.
type scales func(*node) mgl64.Vec3

func restScale(n *node) mgl64.Vec3 { return n.rest[scaling] }

// inherited returns the scale that n's parent hands down, and what n keeps of it along its own axes.
// It is for a node that does not inherit as matrices do.
func (n *node) inherited(scale scales) (handed, kept mgl64.Vec3) {
	above := ones
	if n.parent.inherits != alongParentAxes {
		_, above = n.parent.inherited(scale)
	}
	if handed = times(above, scale(n.parent)); n.inherits == alongOwnAxes {
		return handed, handed
	}
	return handed, above
}

// local returns the transform of n's node in the scene, and the scale of its undo node.
func (n *node) local(s *space, c *channels, scale scales) (p pose, undo mgl64.Vec3) {
	p, undo = n.fold(c), ones
	if n.inherits != alongParentAxes {
		handed, kept := n.inherited(scale)
		if p.scale = times(p.scale, kept); n.undo == imported.None {
			p.scale = times(p.scale, reciprocal(handed))
		} else {
			undo = reciprocal(handed)
			p.position = times(p.position, reciprocal(undo))
		}
	}
	p = s.convert(p, n.parent == nil)
	if n.shift != (mgl64.Vec3{}) {
		p.position = p.position.Add(p.rotation.Rotate(times(p.scale, n.shift)))
	}
	if n.parent != nil && n.parent.shift != (mgl64.Vec3{}) {
		p.position = p.position.Sub(times(n.parent.shift, reciprocal(undo)))
	}
	if n.lens == n.index {
		p.rotation = p.rotation.Mul(n.aim)
	}
	return p, undo
}

// placeNodes adds the scene's nodes. Undoing an uneven scale below a rotation is a shear, which takes two of them.
func (r *reader) placeNodes(takes []*take) {
	for _, n := range r.nodes {
		n.uneven = !isUniform(n.rest[scaling]) || slices.ContainsFunc(takes, func(t *take) bool { return r.scalesUnevenly(t, n) })
		parent := imported.None
		if n.parent != nil {
			parent = n.parent.index
		}
		if n.inherits != alongParentAxes && n.parent.uneven {
			n.uneven = true
			n.undo = r.addNode(n.label+" (scale)", parent)
			parent = n.undo
		}
		n.index, n.lens = r.addNode(n.label, parent), imported.None
		if attribute := n.attachment(); attribute != nil {
			if n.lens = n.index; n.hasChildren {
				n.lens = r.addNode(n.label+" ("+attribute.kind+")", n.index)
			}
		}
		p, undo := n.local(&r.space, &n.rest, restScale)
		if n.world = p.matrix(); n.parent != nil {
			n.world = n.parent.world.Mul(geom.TRS(mgl64.Vec3{}, mgl64.QuatIdent(), undo)).Mul(n.world)
		}
	}
}

func (r *reader) addNode(name string, parent int) int {
	r.Nodes = append(r.Nodes, imported.NewNode(name, parent))
	return len(r.Nodes) - 1
}

func (r *reader) writeRestPose() {
	for _, n := range r.nodes {
		p, undo := n.local(&r.space, &n.rest, restScale)
		out := &r.Nodes[n.index]
		out.Position, out.Rotation, out.Scale = imported.Narrow(p.position), narrowQuat(p.rotation), imported.Narrow(p.scale)
		if n.undo != imported.None {
			r.Nodes[n.undo].Scale = imported.Narrow(undo)
		}
		if n.lens != imported.None && n.lens != n.index {
			r.Nodes[n.lens].Rotation = narrowQuat(n.aim)
		}
		r.KeepOrigin(n.index, imported.Narrow(n.shift))
	}
}

// narrowQuat drops what is left when an exporter's rounded turn of the axes is undone.
func narrowQuat(q mgl64.Quat) mgl32.Quat {
	for i, v := range q.V {
		if math.Abs(v) < 1e-7 {
			q.V[i] = 0
		}
	}
	return mgl32.Quat{W: float32(q.W), V: imported.Narrow(q.V)}
}

// worldScale returns the most that n enlarges anything at rest.
func (n *node) worldScale() float64 {
	return max(n.world.Axis(0).Len(), n.world.Axis(1).Len(), n.world.Axis(2).Len())
}
