package batch

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/lod"
)

// Level is a level of detail: Full, then those of a part's Chain from 1 on, and Speck.
type Level uint8

const (
	// Full is the surface as it was made.
	Full Level = 0
	// Speck is one quad of the same area and colour, for what is under two pixels across.
	Speck Level = lod.MaxLevels + 1
)

// speckRadius is the largest radius of a speck, in pixels.
const speckRadius = 0.8

// A tier is what a model draws from some size of a pixel on, measured in the
// model's own units. The instances in one tier are drawn together.
type tier struct {
	from float64
	// items is nil until the tier is first used. For a model of one part it is first.
	items     []item
	triangles int
	first     [1]item
}

// tiers are all of a model's. Their starts are repeated, for a search that stays in one cache line.
type tiers struct {
	starts []float32
	list   []tier
}

type item struct {
	part *Part
	// These repeat what is read of the part, which spares a cache miss in every draw.
	index, triangles int32
	alpha            assets.AlphaMode
	level            Level
	// grow widens a speck that also stands for others that were left out.
	grow float32
	// A chunk is the level's triangles from firstIndex on.
	firstIndex uint32
	isChunk    bool
}

// itemAt is the coarsest form of a part whose error is within a pixel.
func (p *Part) itemAt(pixel float64) (it item, drawn bool) {
	if p.radius <= speckRadius*pixel && !p.Deformed() {
		// Of parts much smaller than a pixel only some are drawn, and larger.
		share := min(2*p.radius/pixel, 1)
		_, lot := math.Modf(float64(p.Index) * math.Phi)
		return p.item(Speck, float32(1/share)), lot < share*share
	}
	level := Full
	if p.Chain != nil {
		for i := range p.Chain.Levels {
			if float64(p.Chain.Levels[i].Error)*p.scale > pixel {
				break
			}
			level++
		}
	}
	return p.item(level, 1), true
}

func (p *Part) item(level Level, grow float32) item {
	return item{part: p, index: int32(p.Index), triangles: int32(p.Triangles(level)), alpha: p.Alpha, level: level, grow: grow}
}

func (it *item) isSimplified() bool {
	return it.level == Speck || it.level != Full && it.part.Chain.Levels[it.level-1].Error > 0
}

// isChunked reports whether a level can be drawn in chunks.
func (p *Part) isChunked(level Level) bool {
	return len(p.chunks) > 0 && level != Full && level != Speck && p.Chain.Levels[level-1].Starts != nil
}

// chunkAt is itemAt for one of the part's chunks.
func (p *Part) chunkAt(chunk int, pixel float64) item {
	levels, index := p.Chain.Levels, 0
	for index+1 < len(levels) && levels[index+1].Starts != nil && float64(levels[index+1].Error)*p.scale <= pixel {
		index++
	}
	it, starts := p.item(Level(index+1), 1), levels[index].Starts
	it.isChunk, it.firstIndex, it.triangles = true, starts[chunk], int32(starts[chunk+1]-starts[chunk])/3
	return it
}

func (p *Part) takeChain(chain *lod.Chain) {
	p.Chain = chain
	rest := p.Node.Rest.To64()
	for _, chunk := range chain.Chunks {
		p.chunks = append(p.chunks, boxOf(geom.Box{Min: widen(chunk.Min), Max: widen(chunk.Max)}.Transform(&rest)))
	}
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// listTiers starts a tier wherever some part changes its level, but for those
// that lie close together. The first tier is full detail, and the last one speck.
func (b *Batch) listTiers() {
	const apart = 1.2
	var changes []float64
	smallest, last := b.radius, b.radius/speckRadius
	for i := range b.Parts {
		p := &b.Parts[i]
		smallest = min(smallest, p.radius)
		if p.Chain != nil {
			for _, level := range p.Chain.Levels {
				changes = append(changes, float64(level.Error)*p.scale)
			}
		}
	}
	for size := max(smallest, b.radius/4096) / speckRadius; size < last; size *= 1.5 {
		changes = append(changes, size)
	}
	slices.Sort(changes)
	starts, first := []float64{-1}, -1.0
	for _, size := range changes {
		switch {
		case size >= last/apart:
		case size > first*apart:
			first, starts = size, append(starts, size)
		default:
			starts[len(starts)-1] = size
		}
	}
	starts = append(starts, last)
	b.tiers = tiers{make([]float32, len(starts)), make([]tier, len(starts))}
	for i, from := range starts {
		b.tiers.starts[i], b.tiers.list[i].from = float32(from), from
	}
	speck := &b.tiers.list[b.tiers.last()]
	speck.items = speck.first[:0]
	speck.add(b.Whole.item(Speck, 1))
}

// last is the tier in which all of the model is one speck.
func (t *tiers) last() int { return len(t.starts) - 1 }

func (t *tiers) at(pixel float64) int {
	index := t.last()
	for index > 0 && !(float32(pixel) >= t.starts[index]) {
		index--
	}
	return index
}

func (b *summary) tier(index int) *tier {
	t := &b.list[index]
	if t.items == nil {
		t.items = t.first[:0]
		for i := range b.batch.Parts {
			if it, drawn := b.batch.Parts[i].itemAt(t.from); drawn {
				t.add(it)
			}
		}
	}
	return t
}

func (t *tier) add(it item) {
	t.items, t.triangles = append(t.items, it), t.triangles+int(it.triangles)
}

// wholePart stands for all of the model in its last tier, with the material of its largest part.
func (b *Batch) wholePart() Part {
	largest := &b.Parts[0]
	for i := range b.Parts {
		if p := &b.Parts[i]; p.radius > largest.radius {
			largest = p
		}
	}
	root := assets.NewNode("", assets.None)
	return Part{Index: len(b.Parts), Surface: largest.Surface, Material: largest.Material, Alpha: largest.Alpha, Node: &root, box: b.rest}
}

// wantsLevels is false for stand-ins, which come in levels of their own, and for
// small generated shapes, of which a drag makes a new one in every frame.
func (b *Batch) wantsLevels() bool {
	return len(b.Parts) > 0 && b.use != engine.StandIn && (b.shape == nil || b.triangles > 2000)
}

// TakeLevels asks a store for the levels of detail that batches lack, after
// Sync. It returns the triangles of the instances that still wait for some.
func (s *Scene) TakeLevels(store *lod.Store) (waiting int) {
	if version := store.Version() + 1; version != s.sources.levels {
		s.sources.levels = version
		s.waiting = slices.DeleteFunc(s.waiting, func(b *Batch) bool {
			b.waits = b.wantsLevels() && !s.takeLevels(b, store)
			return !b.waits
		})
		if len(s.dirty) > 0 {
			s.settle()
		}
	}
	for _, b := range s.waiting {
		waiting += b.triangles * len(b.Instances)
	}
	return waiting
}

func (s *Scene) takeLevels(b *Batch, store *lod.Store) (complete bool) {
	complete, changed := true, false
	for i := range b.Parts {
		p := &b.Parts[i]
		if p.Chain != nil {
			continue
		}
		chain := store.Chain(p.Surface)
		if complete = complete && chain != nil; chain != nil && len(chain.Levels) > 0 {
			p.takeChain(chain)
			changed = true
		}
	}
	if changed {
		b.listTiers()
		s.revise(b)
	}
	return complete
}
