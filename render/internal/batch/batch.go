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
	Instances []Instance
	pages     []page
	tiers     tiers
	Parts     []Part
	rest      box // around the model
	// radius is that of rest, and extent how far rest reaches from the model's origin.
	radius, extent float64
	triangles      int
	id             uint64
	// Index is small, and no other batch of the scene has it while this one has instances.
	Index  int
	marked [markLayers]bool
	key

	// Revision changes with Parts and Materials.
	Revision  int
	Model     *assets.Model // nil while it loads
	Materials []assets.Material
	// Layers, when set, are blended by the vertex colours.
	Layers    *[4]assets.Material
	WorldGrid bool
	// Whole is the part that an instance draws when all of it is one speck.
	Whole         Part
	DeformedParts int
	// PoseTexels is the length of one pose, or zero when no part needs one. A
	// batch that is not Posed has the rest pose alone, for all its instances.
	PoseTexels int

	world    *engine.World
	slotList []engine.MaterialSlot
	entities []ecs.Entity
	// posedBoxes has one for each instance of a Posed batch.
	posedBoxes []posedBox
	bounds     geom.Box
	summary    summary
	layout     poseLayout
	// groups is nil until an instance is first culled in pieces.
	groups []partGroup
	// disorder grows as instances come and move. See sortInSpace.
	disorder int
	dirty    bool
	// stale is set while any page has data to upload, and waits while the batch lacks levels of detail.
	stale, waits bool
}

type page struct {
	box box
	// smallest and largest are the range of its instances' scales.
	smallest, largest float64
	// version is the scene's when the page last changed.
	version                             uint64
	touched, staleInstances, stalePoses uint64
	marks                               [markLayers]uint64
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
	b.disorder += addedDisorder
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
	layers := b.resolveLayers(library)
	if model == b.Model && slices.Equal(materials, b.Materials) && layers == b.Layers {
		return false
	}
	b.Model, b.Materials, b.Layers, b.WorldGrid = model, materials, layers, b.material.Grid && b.material.Asset.IsZero()
	b.Parts, b.tiers, b.groups, b.triangles, b.DeformedParts, b.layout = nil, tiers{}, nil, 0, 0, poseLayout{}
	if model != nil {
		b.rest = boxOf(model.Bounds)
		b.radius = b.rest.half.Len()
		b.extent = b.rest.centre.Len() + b.radius
		b.listParts()
	}
	if len(b.Parts) > 0 {
		b.Whole = b.wholePart()
		b.listTiers()
	}
	b.PoseTexels = b.layout.texels
	return true
}

// resolveLayers returns the batch's present Layers unless they have changed.
func (b *Batch) resolveLayers(library *assets.Library) *[4]assets.Material {
	if b.layers == nil {
		return nil
	}
	var layers [4]assets.Material
	for i := range layers {
		layers[i] = engine.SurfaceMaterial(assets.DefaultMaterial(), &b.layers[i], nil, library)
	}
	if b.Layers != nil && *b.Layers == layers {
		return b.Layers
	}
	return &layers
}

// instanceBox encloses one instance in the world. Its scale takes the model's
// lengths to the world's.
func (b *Batch) instanceBox(slot int) (bounds box, scale float64) {
	if b.Posed {
		return b.posedBoxes[slot].box, b.posedBoxes[slot].scale
	}
	instance := &b.Instances[slot]
	return instance.transform(&b.rest), float64(instance.Scale)
}

// posedBox is what instanceBox returns, kept because a pose is far away in memory.
type posedBox struct {
	box
	scale float64
}

func (b *Batch) measurePose(slot int) posedBox {
	instance := &b.Instances[slot]
	if pose := b.poseOf(slot); pose != nil {
		// A pose may scale its joints up, and their errors with them.
		posed := boxOf(pose.Bounds)
		return posedBox{instance.transform(&posed), float64(instance.Scale) * max(1, posed.half.Len()/b.radius)}
	}
	return posedBox{instance.transform(&b.rest), float64(instance.Scale)}
}

func (b *Batch) settle(version uint64) {
	b.dirty, b.stale = false, true
	b.pages = b.pages[:(len(b.Instances)+pageSize-1)/pageSize]
	b.bounds, b.summary = geom.EmptyBox(), summary{box: boxOf(geom.EmptyBox())}
	if len(b.Parts) == 0 || len(b.pages) == 0 {
		return
	}
	if b.Posed {
		b.posedBoxes = append(b.posedBoxes, make([]posedBox, max(len(b.Instances)-len(b.posedBoxes), 0))...)
	}
	for i := range b.pages {
		p := &b.pages[i]
		for word := p.touched & b.present(i); b.Posed && word != 0; word &= word - 1 {
			slot := i*pageSize + bits.TrailingZeros64(word)
			b.posedBoxes[slot] = b.measurePose(slot)
		}
		if p.touched != 0 {
			all := geom.EmptyBox()
			p.smallest, p.largest = math.Inf(1), 0
			for slot := i * pageSize; slot < min((i+1)*pageSize, len(b.Instances)); slot++ {
				one, scale := b.instanceBox(slot)
				one.addTo(&all)
				if scale < p.smallest {
					p.smallest = scale
				}
				if scale > p.largest {
					p.largest = scale
				}
			}
			p.box, p.touched, p.version = boxOf(all), 0, version
		}
		p.box.addTo(&b.bounds)
	}
	b.summary = summary{
		box: boxOf(b.bounds), noShadows: b.mesh.NoShadows, lone: len(b.Instances) == 1,
		divisible: !b.Posed && (len(b.Parts) > 1 || len(b.Parts[0].chunks) > 0), rigid: b.PoseTexels == 0,
		index: int32(b.Index), batch: b, tiers: b.tiers, radius: b.radius, triangles: b.triangles, id: b.id,
		scale: b.pages[0].largest, version: b.pages[0].version,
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
