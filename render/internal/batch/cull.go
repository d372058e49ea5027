package batch

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// gapTriangles is about what a draw call costs, in triangles. Unseen instances
// between two runs are drawn when that is cheaper than a second call.
const gapTriangles = 200

// Draw is one instanced call.
type Draw struct {
	Batch        *Batch
	Part         *Part
	First, Count int

	distance float64
}

// List is what a frustum sees. Its memory is reused by the next Cull.
type List struct {
	// Draws are roughly from front to back in a sorted list, which then has the
	// see-through parts in Blended, from back to front.
	Draws, Blended []Draw
	// Bounds encloses a layer other than Everything.
	Bounds geom.Box
	// Stamp is equal for two lists of a scene that draw the same thing.
	Stamp uint64
}

// Query says what to cull.
type Query struct {
	Frustum geom.Frustum
	Layer   Layer
	// Sorted orders the list for a viewer at Eye.
	Sorted bool
	Eye    mgl64.Vec3
}

type ranked struct {
	batch    *Batch
	distance float64
}

// Cull lists the draws for what lies in a frustum. Draws name ranges of the
// instances that the GPU already has, so a moving camera uploads nothing.
func (s *Scene) Cull(q *Query, list *List) {
	clear(list.Draws)
	clear(list.Blended)
	*list = List{Draws: list.Draws[:0], Blended: list.Blended[:0], Bounds: geom.EmptyBox()}
	s.order = s.order[:0]
	for _, b := range s.Batches {
		if all := boxOf(b.bounds); (q.Layer == Everything || b.marked[q.Layer]) && all.in(&q.Frustum) != outside {
			// By the far side, which puts floors and walls after what stands before them.
			s.order = append(s.order, ranked{b, all.centre.Sub(q.Eye).Len() + all.half.Len()})
		}
	}
	if q.Sorted {
		slices.SortStableFunc(s.order, func(a, b ranked) int { return cmp.Compare(a.distance, b.distance) })
	}
	for _, r := range s.order {
		s.runs = r.batch.visibleRuns(s.runs[:0], q, list)
		r.batch.listDraws(s.runs, q, list)
	}
	clear(s.order)
	slices.SortStableFunc(list.Blended, func(a, b Draw) int { return cmp.Compare(b.distance, a.distance) })
}

func (b *Batch) visibleRuns(runs []run, q *Query, list *List) []run {
	rest, gap := boxOf(b.Model.Bounds), gapTriangles/b.triangles
	if q.Layer != Everything {
		gap = 0
	}
	for i := range b.pages {
		p, word := &b.pages[i], b.present(i)
		if q.Layer != Everything {
			word &= p.marks[q.Layer]
		}
		if word == 0 {
			continue
		}
		overlap := p.box.in(&q.Frustum)
		if overlap == outside {
			continue
		}
		if overlap == partly || q.Layer != Everything {
			for left := word; left != 0; left &= left - 1 {
				if one := b.instanceBox(i*pageSize+bits.TrailingZeros64(left), &rest); one.in(&q.Frustum) == outside {
					word &^= left & -left
				} else if q.Layer != Everything {
					one.addTo(&list.Bounds)
				}
			}
		}
		if word != 0 {
			list.Stamp = mix(mix(mix(mix(list.Stamp, b.id), uint64(i)), p.version), word)
		}
		for word != 0 {
			next := takeRun(&word, i)
			if last := len(runs) - 1; last >= 0 && next.first-runs[last].first-runs[last].count <= gap {
				runs[last].count = next.first + next.count - runs[last].first
			} else {
				runs = append(runs, next)
			}
		}
	}
	return runs
}

func mix(hash, value uint64) uint64 {
	high, low := bits.Mul64(hash^value^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
	return high ^ low
}

func (b *Batch) listDraws(runs []run, q *Query, list *List) {
	for i := range b.Parts {
		part := &b.Parts[i]
		blended := q.Sorted && b.Materials[part.Material].Alpha == assets.AlphaBlend
		for _, r := range runs {
			if blended {
				for slot := r.first; slot < r.first+r.count; slot++ {
					list.Blended = append(list.Blended, Draw{b, part, slot, 1, b.distanceOf(part, slot, q.Eye)})
				}
				continue
			}
			// A whole level may be one model, of which little is in view.
			if r.count == 1 && len(b.Parts) > 1 && !part.Posed && !part.Morphed {
				if one := b.Instances[r.first].transform(&part.box); one.in(&q.Frustum) == outside {
					continue
				}
			}
			list.Draws = append(list.Draws, Draw{Batch: b, Part: part, First: r.first, Count: r.count})
		}
	}
}

func (b *Batch) distanceOf(part *Part, slot int, eye mgl64.Vec3) float64 {
	local := part.box
	if part.Skinned {
		local = boxOf(b.Model.Bounds)
	}
	return b.Instances[slot].transform(&local).centre.Sub(eye).Len()
}

// Holds reports whether the draw includes an entity.
func (d *Draw) Holds(e ecs.Entity) bool {
	return slices.Contains(d.Batch.entities[d.First:d.First+d.Count], e)
}
