package collide

import "github.com/diorama-editor/diorama/engine/sim/internal/vec"

// maxRay is the longest distance that Cast looks, in metres.
const maxRay = 1000

// Cast returns the fraction of the way from a to b at which a shape is first
// met, and that shape; 1 and nil when the way is clear.
func (p *Probe) Cast(a, b vec.V, filter Filter) (float32, *Shape) {
	const stretch = 4 // metres gathered at a time
	d := b.Sub(a)
	length := d.FlatLen()
	part := 1 / (length/stretch + 1)
	best, hit := float32(1), (*Shape)(nil)
	for t := float32(0); t < best && t*length < maxRay; t += part {
		from, to := a.Add(d.Scale(t)), a.Add(d.Scale(min(t+part, 1)))
		p.gather(from.Min(to), from.Max(to), filter)
		for _, c := range p.near {
			var at float32
			if c.isBox {
				at = c.box.Cast(c.lo.Y, c.hi.Y, a, d)
			} else {
				at = castTriangle(&c.corners, a, d)
			}
			if at < best {
				best, hit = at, c.shape
			}
		}
	}
	return best, hit
}

// Cast returns the multiple of d at which a ray meets the box that stands on a
// footprint between two heights: 0 from inside, and Inf for a miss.
func (f *Footprint) Cast(bottom, top float32, origin, d vec.V) float32 {
	dx, dz := origin.X-f.X, origin.Z-f.Z
	enter, leave := float32(0), vec.Inf
	for _, axis := range [3]struct{ at, speed, half float32 }{
		{dx*f.Cos - dz*f.Sin, d.X*f.Cos - d.Z*f.Sin, f.HalfX},
		{dx*f.Sin + dz*f.Cos, d.X*f.Sin + d.Z*f.Cos, f.HalfZ},
		{origin.Y - (bottom+top)/2, d.Y, (top - bottom) / 2},
	} {
		if axis.speed == 0 {
			if vec.Abs(axis.at) > axis.half {
				return vec.Inf
			}
			continue
		}
		t0, t1 := (-axis.half-axis.at)/axis.speed, (axis.half-axis.at)/axis.speed
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	if enter > leave {
		return vec.Inf
	}
	return enter
}

func castTriangle(t *[3]vec.V, origin, d vec.V) float32 {
	const seam = 1e-5 // closes the cracks between neighbours
	e1, e2 := t[1].Sub(t[0]), t[2].Sub(t[0])
	h := d.Cross(e2)
	det := e1.Dot(h)
	if det == 0 {
		return vec.Inf
	}
	s := origin.Sub(t[0])
	q := s.Cross(e1)
	u, v, at := s.Dot(h)/det, d.Dot(q)/det, e2.Dot(q)/det
	if u < -seam || v < -seam || u+v > 1+seam || at < 0 {
		return vec.Inf
	}
	return at
}
