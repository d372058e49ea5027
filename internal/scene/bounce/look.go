package bounce

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// shape is the geometry that any number of looks share.
type shape struct {
	model  func() *assets.Model
	bounds geom.Box
	// ground is set for a piece of terrain. Its mesh is then a coarse one, which serves from afar.
	ground bool

	once sync.Once
	mesh *mesh
	hash uint64
}

func (s *shape) prepare() {
	s.once.Do(func() {
		model := s.model()
		if s.hash = hashModel(model); s.ground {
			model = coarseGround(model)
		}
		s.mesh = &mesh{model: func() *assets.Model { return model }}
	})
}

// look is a shape with its materials, which any number of instances share.
type look struct {
	*shape
	materials []material // as part.material numbers them
	// layers, when set, are colours that the vertex colours blend.
	layers    *[4]vec
	noShadows bool

	glossy, emissive bool
	materialHash     uint64
}

func newLook(s *shape, materials, layers []assets.Material, noShadows bool, images swatches) *look {
	l := &look{shape: s, noShadows: noShadows}
	h := xxh3.New()
	for i := range materials {
		m := images.material(&materials[i])
		l.materials, l.glossy, l.emissive = append(l.materials, m), l.glossy || m.glossy, l.emissive || m.emissive != vec{}
		hashSlice(h, []uint64{m.hash()})
	}
	if len(layers) > 0 {
		l.layers = new([4]vec)
		for i := range layers {
			m := images.material(&layers[i])
			if l.layers[i] = m.color; m.colorMap.swatch != nil {
				l.layers[i] = m.color.times(m.colorMap.mean)
			}
		}
		hashSlice(h, l.layers[:])
	}
	hashSlice(h, []bool{noShadows})
	l.materialHash = h.Sum64()
	return l
}

// baseColor is that of a spot, before any tint.
func (l *look) baseColor(m *material, where *spot) vec {
	vertex := where.vertexColor()
	if l.layers == nil {
		color, _ := m.colorMap.at(where)
		return color.times(m.color).times(vecOf(vertex.Vec3())).within(1)
	}
	var sum vec
	for i, layer := range l.layers {
		sum = sum.plus(layer, vertex[i])
	}
	return sum.scale(1 / max(vertex.Dot(mgl32.Vec4{1, 1, 1, 1}), 1e-6)).within(1)
}

// placement is a look somewhere in the world. It never changes.
type placement struct {
	look   *look
	matrix geom.Affine
	tint   vec
}

// hash is the same wherever the same thing was loaded. The shape must have been prepared.
func (p *placement) hash() uint64 {
	h := xxh3.HashSeed(bytesOf(p.matrix[:]), p.look.hash^p.look.materialHash)
	return xxh3.HashSeed(bytesOf([]vec{p.tint}), h)
}

func (p *placement) bounds() geom.Box { return p.look.bounds.Transform(&p.matrix) }
