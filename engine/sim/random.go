package sim

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// random is a small generator whose state each entity carries, so that the
// order in which workers visit entities does not matter.
type random uint64

func (s *shared) randomFor(e ecs.Entity) random {
	r := random(s.settings.Seed)
	for _, b := range s.world.ID(e) {
		r = (r ^ random(b)) * 0x100000001b3
	}
	return r
}

// next is SplitMix64.
func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// unit is uniform in [0, 1).
func (r *random) unit() float32 { return float32(r.next()>>40) / (1 << 24) }

// inDisc is uniform over a disc on the ground.
func (r *random) inDisc(radius float32) vec.V {
	for {
		if p := (vec.V{X: 2*r.unit() - 1, Z: 2*r.unit() - 1}); p.FlatLenSq() <= 1 {
			return p.Scale(radius)
		}
	}
}
