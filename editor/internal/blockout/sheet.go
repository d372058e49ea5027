package blockout

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/block"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// cornerGrip is how near, in pixels, the pointer takes hold of another block's corner.
const cornerGrip = 9

var up = vec{0, 1, 0}

// sheet is the plane that something is drawn on, with axes that are upright. On
// a floor it is across their Y, and on a wall across their Z.
type sheet struct {
	geom.Affine
	across int
}

// sheetAt returns the sheet through a point of a surface. A floor that is a block gives it its own turn.
func sheetAt(v *tools.Viewport, hit pick.Hit) sheet {
	forward, across := vec{0, 0, 1}, 1
	if w := v.Doc.World(); math.Abs(hit.Normal[1]) < 0.5 {
		forward, across = hit.Normal, 2
	} else if block.Of(w, hit.Entity) != nil {
		forward = w.Matrix(hit.Entity).Axis(2)
	}
	yaw := mgl64.RadToDeg(math.Atan2(forward[0], forward[2]))
	return sheet{geom.EulerTRS(hit.Point, vec{0, math.Round(yaw*1e4) / 1e4, 0}, vec{1, 1, 1}), across}
}

func (s *sheet) normal() vec { return s.Axis(s.across) }

// axes returns the two that lie in the sheet.
func (s *sheet) axes() [2]int { return [2]int{0, 3 - s.across} }

func (s *sheet) local(p vec) vec {
	p = p.Sub(s.Translation())
	return vec{p.Dot(s.Axis(0)), p.Dot(s.Axis(1)), p.Dot(s.Axis(2))}
}

// pointer returns where the pointer is on the sheet, snapped, in the sheet's space.
func (s *sheet) pointer(v *tools.Viewport, corners pick.Filter) (vec, bool) {
	ray := v.Lens().Ray(v.In.Pointer)
	t, ok := ray.IntersectPlane(s.Translation(), s.normal())
	if !ok || t > 1e5 {
		return vec{}, false
	}
	at := s.local(ray.At(t))
	if corner, ok := v.VertexAt(v.In.Pointer, cornerGrip, corners); ok && !v.In.Shift {
		at = s.local(corner)
	} else if snap := v.Steps(); snap.Move > 0 && snap.Absolute && math.Abs(s.Axis(0)[0]*s.Axis(0)[2]) < 1e-9 {
		at = s.local(v.Snapped(pick.Hit{Point: ray.At(t), Normal: s.normal()}).Point)
	} else {
		step := stepAt(v, ray.At(t))
		at = vec{roundTo(at[0], step), roundTo(at[1], step), roundTo(at[2], step)}
	}
	at[s.across] = 0
	return rounded(at), true
}

// stepAt is what lengths near a point are rounded to: the snap step, else a power of ten that is a few pixels long.
func stepAt(v *tools.Viewport, at vec) float64 {
	if step := v.Steps().Move; step > 0 {
		return step
	}
	return math.Pow(10, math.Ceil(math.Log10(max(v.Lens().PixelSize(at), 1e-4))))
}

func roundTo(n, step float64) float64 { return math.Round(n/step) * step }

// startAt returns the place under the pointer at which a drawing would begin.
func startAt(v *tools.Viewport, hit pick.Hit) pick.Hit {
	corner, ok := v.VertexAt(v.In.Pointer, cornerGrip, visibleBlocks(v))
	switch onPlane := math.Abs(corner.Sub(hit.Point).Dot(hit.Normal)) < touching; {
	case ok && !v.In.Shift:
		if hit.Point = corner; !onPlane {
			hit.Normal = up
		}
	case v.Steps().Move > 0:
		hit = v.Snapped(hit)
	default:
		s, step := sheetAt(v, hit), stepAt(v, hit.Point)
		for _, axis := range s.axes() {
			along := hit.Point.Dot(s.Axis(axis))
			hit.Point = hit.Point.Add(s.Axis(axis).Mul(roundTo(along, step) - along))
		}
		// A terrain's heights have many digits, which every cut would inherit.
		if w := v.Doc.World(); w.Pieces.Has(hit.Drawn) && w.Pieces.Get(hit.Drawn).Ground {
			hit.Point[1] = math.Floor(hit.Point[1]*100+1e-3) / 100
		}
	}
	return hit
}

// apartFrom accepts the blocks whose corners a drawing snaps to, which are not those that it is changing.
func apartFrom(v *tools.Viewport, changing ...ecs.Entity) pick.Filter {
	apart, blocks := v.Apart(changing...), visibleBlocks(v)
	return func(e ecs.Entity) bool { return blocks(e) && apart(e) }
}

// typed is the numbers that are typed during a drag.
type typed string

func (t *typed) follow(in *tools.Input) {
	for _, r := range in.Text {
		switch {
		case r == '\b' && *t != "":
			*t = (*t)[:len(*t)-1]
		case len(*t) > 40:
		case r == ',': // many keypads have a decimal comma
			*t += "."
		case r == '\t' || r == 'x':
			*t += " "
		case strings.ContainsRune("0123456789.- ", r):
			*t += typed(r)
		}
	}
}

// length returns the nth number, with the sign of the pointer's, or else the pointer's.
func (t typed) length(n int, pointer float64) float64 {
	if words := strings.Fields(string(t)); n < len(words) {
		if length, err := strconv.ParseFloat(words[n], 64); err == nil {
			return mgl64.Clamp(length, -block.MaxSize, block.MaxSize) * math.Copysign(1, pointer)
		}
	}
	return pointer
}

// rectangle is the first part of drawing a block or a cut: from the sheet's origin to a corner.
type rectangle struct {
	sheet
	corner vec
	typed  typed
}

func (r *rectangle) follow(v *tools.Viewport, corners pick.Filter) {
	r.typed.follow(&v.In)
	if at, ok := r.pointer(v, corners); ok {
		r.corner = at
	}
	for n, axis := range r.axes() {
		r.corner[axis] = mgl64.Clamp(r.typed.length(n, r.corner[axis]), -block.MaxSize, block.MaxSize)
	}
}

// hasArea reports whether both sides are long enough for a block.
func (r *rectangle) hasArea() bool {
	return min(math.Abs(r.corner[r.axes()[0]]), math.Abs(r.corner[r.axes()[1]])) >= block.MinSize
}

// done reports whether the user has finished with it: by Enter, or by letting go with nothing half typed.
func (r *rectangle) done(in *tools.Input) bool {
	return in.Enter || in.Buttons&tools.Left == 0 && r.typed == ""
}

func (r *rectangle) box() geom.Box { return geom.Box{}.Extend(r.corner) }

// showBox draws a box of a space with the length of each side.
func showBox(v *tools.Viewport, box geom.Box, matrix *geom.Affine) {
	v.Overlay.TopLines.Box(box, matrix, shape2d.Faded(shape2d.HotColor(), 0.7))
	showSize(v, box, matrix)
}

// showSize labels the edges at the corner of a box that is nearest to the eye.
func showSize(v *tools.Viewport, box geom.Box, matrix *geom.Affine) {
	corner, eye := box.Min, v.Camera().Position
	for i := range 8 {
		if matrix.Point(box.Corner(i)).Sub(eye).Len() < matrix.Point(corner).Sub(eye).Len() {
			corner = box.Corner(i)
		}
	}
	for axis, size := range box.Size() {
		at := corner
		if at[axis] = box.Center()[axis]; size > 0 {
			v.Label(matrix.Point(at), tools.Metres(size*matrix.Axis(axis).Len()))
		}
	}
}
