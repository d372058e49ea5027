package batch

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// pageSize is the number of instances that are culled as one. Their flags fit a word.
const pageSize = 64

// Batch is the entities that draw one model with the same materials.
type Batch struct {
	key
	Model     *assets.Model // nil while it loads
	Parts     []Part
	Materials []assets.Material
	WorldGrid bool
	Instances []Instance
	// PoseTexels is the length of one pose, or zero when no part needs one. A
	// batch that is not Posed has the rest pose alone, for all its instances.
	PoseTexels int

	id        uint64
	world     *engine.World
	slotList  []engine.MaterialSlot
	entities  []ecs.Entity
	pages     []page
	bounds    geom.Box
	triangles int
	layout    poseLayout
	dirty     bool
	// stale is set while any page has data to upload.
	stale  bool
	marked [markLayers]bool
}

type page struct {
	box box
	// version is the scene's when the page last changed.
	version                             uint64
	touched, staleInstances, stalePoses uint64
	marks                               [markLayers]uint64
}

// Part is one surface of one node of a batch's model.
type Part struct {
	Surface  *assets.Surface
	Material int // in the batch's Materials
	Node     *assets.Node
	// Flipped is set when the node mirrors the surface.
	Flipped bool
	// A Posed part takes its node's matrix, or its joints', from the instance's pose.
	Posed, Skinned, Morphed bool
	// Where in a pose its matrices and its morph weights start.
	MatrixTexel, WeightTexel int

	box box // in the model, at rest
}

func (b *Batch) grow() (slot int) {
	slot = len(b.Instances)
	if slot == cap(b.Instances) {
		b.Instances, b.entities = slices.Grow(b.Instances, slot), slices.Grow(b.entities, slot)
	}
	b.Instances, b.entities = append(b.Instances, Instance{}), append(b.entities, 0)
	if slot/pageSize == len(b.pages) {
		b.pages = append(b.pages, page{})
	}
	return slot
}

// resolve looks the batch's assets up, and reports whether any changed.
func (b *Batch) resolve(library *assets.Library) bool {
	model, missing := b.model(library)
	var materials []assets.Material
	if model != nil {
		// The last one serves surfaces that have none.
		materials = append(slices.Clone(model.Materials), assets.DefaultMaterial())
	}
	var component *engine.Material
	if b.hasMaterial {
		component = &b.material
	}
	for i, own := range materials {
		if !missing {
			materials[i] = engine.SurfaceMaterial(own, component, b.slotList, library)
		}
	}
	if model == b.Model && slices.Equal(materials, b.Materials) {
		return false
	}
	b.Model, b.Materials, b.WorldGrid = model, materials, b.material.Grid && b.material.Asset.IsZero()
	b.Parts, b.triangles, b.layout = nil, 0, poseLayout{}
	if model != nil {
		b.listParts()
	}
	b.PoseTexels = b.layout.texels
	return true
}

func (b *Batch) listParts() {
	b.layout = newPoseLayout(b.Model)
	for index := range b.Model.Nodes {
		node := &b.Model.Nodes[index]
		if node.Mesh == assets.None {
			continue
		}
		rest := node.Rest.To64()
		surfaces := b.Model.Meshes[node.Mesh].Surfaces
		for i := range surfaces {
			s := &surfaces[i]
			if len(s.Indices) == 0 {
				continue
			}
			p := Part{
				Surface: s, Material: s.Material, Node: node, box: boxOf(s.Bounds.Transform(&rest)),
				Skinned: node.Skin != assets.None && s.Joints != nil, Morphed: len(s.Targets) > 0 && len(node.Weights) == len(s.Targets),
			}
			if p.Material == assets.None {
				p.Material = len(b.Materials) - 1
			}
			p.Posed = p.Skinned || b.Posed
			p.Flipped = rest.Determinant() < 0
			b.layout.add(&p, index)
			b.Parts = append(b.Parts, p)
			b.triangles += len(s.Indices) / 3
		}
	}
}

// instanceBox encloses one instance in the world.
func (b *Batch) instanceBox(slot int, rest *box) box {
	if b.Posed {
		if pose := b.poseOf(slot); pose != nil {
			posed := boxOf(pose.Bounds)
			return b.Instances[slot].transform(&posed)
		}
	}
	return b.Instances[slot].transform(rest)
}

func (b *Batch) settle(version uint64) {
	b.dirty, b.stale = false, true
	b.pages = b.pages[:(len(b.Instances)+pageSize-1)/pageSize]
	b.bounds = geom.EmptyBox()
	if len(b.Parts) == 0 {
		return
	}
	rest := boxOf(b.Model.Bounds)
	for i := range b.pages {
		p := &b.pages[i]
		if p.touched != 0 {
			all := geom.EmptyBox()
			for slot := i * pageSize; slot < min((i+1)*pageSize, len(b.Instances)); slot++ {
				one := b.instanceBox(slot, &rest)
				one.addTo(&all)
			}
			p.box, p.touched, p.version = boxOf(all), 0, version
		}
		p.box.addTo(&b.bounds)
	}
}

// present has a bit for each slot of a page that holds an instance.
func (b *Batch) present(page int) uint64 {
	return math.MaxUint64 >> max((page+1)*pageSize-len(b.Instances), 0)
}

// Stale reports whether anything changed since the last Fresh.
func (b *Batch) Stale() bool { return b.stale }

// StaleInstances visits the runs of instances that changed since the last Fresh,
// as first slot and count.
func (b *Batch) StaleInstances() iter.Seq2[int, int] {
	return b.runsOf(func(p *page) uint64 { return filled(p.staleInstances) })
}

// StalePoses is like StaleInstances for poses.
func (b *Batch) StalePoses() iter.Seq2[int, int] {
	return b.runsOf(func(p *page) uint64 { return p.stalePoses })
}

// Fresh records that the GPU has all of the batch's data.
func (b *Batch) Fresh() {
	b.stale = false
	for i := range b.pages {
		b.pages[i].staleInstances, b.pages[i].stalePoses = 0, 0
	}
}

// filled sets the bits between the lowest and the highest set one, since one
// copy of a few kilobytes is cheaper than many small ones.
func filled(word uint64) uint64 {
	return math.MaxUint64 >> bits.LeadingZeros64(word) & (math.MaxUint64 << bits.TrailingZeros64(word))
}

func (b *Batch) runsOf(flags func(*page) uint64) iter.Seq2[int, int] {
	return func(yield func(first, count int) bool) {
		var pending run
		for i := range b.pages {
			for word := flags(&b.pages[i]) & b.present(i); word != 0; {
				next := takeRun(&word, i)
				if next.first == pending.first+pending.count {
					pending.count += next.count
					continue
				}
				if pending.count > 0 && !yield(pending.first, pending.count) {
					return
				}
				pending = next
			}
		}
		if pending.count > 0 {
			yield(pending.first, pending.count)
		}
	}
}

// run is a range of slots.
type run struct{ first, count int }

// takeRun clears the lowest run of set bits in a page's word.
func takeRun(word *uint64, page int) run {
	first := bits.TrailingZeros64(*word)
	count := bits.TrailingZeros64(^(*word >> first))
	*word &= math.MaxUint64 << (first + count)
	return run{page*pageSize + first, count}
}
