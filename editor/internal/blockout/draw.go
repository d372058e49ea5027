package blockout

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

// drawTool draws a block: its footprint or outline, then its height.
type drawTool struct {
	tools.Base
	shape  string
	walls  float64
	height float64 // of the last one, which the next starts with
}

func (t *drawTool) Pick(v *tools.Viewport) tools.Drag {
	v.Screen.Hint = "Drag a footprint on the grid or any surface · A click selects · Shift ignores corners · Ctrl inverts snapping"
	if t.shape == block.Prism {
		v.Screen.Hint = "Click the first corner of an outline · Shift ignores corners · Ctrl inverts snapping"
	}
	if !v.Pointing() || v.In.Alt || overHandle(v) {
		return nil
	}
	hit, ok := v.SurfaceAt(v.In.Pointer, v.Visible)
	if !ok {
		return nil
	}
	start, pressed := startAt(v, hit), v.Pressed()
	v.Claim()
	switch v.Dot(start.Point, 3.5, shape2d.HotColor()); {
	case !pressed:
		return nil
	case t.shape == block.Prism:
		start.Normal = up
		return &drawing{tool: t, v: v, stage: &outlineStage{sheet: sheetAt(v, start), corners: []mgl64.Vec2{{}}}}
	}
	return &drawing{tool: t, v: v, stage: &footprintStage{rectangle: rectangle{sheet: sheetAt(v, start)}, under: hit.Entity, from: v.In.Pointer}}
}

// drawing is a block that is being drawn, in stages. It is one undo step.
type drawing struct {
	tool   *drawTool
	v      *tools.Viewport
	stage  stage
	tx     *core.Tx // nil until there is a block
	entity ecs.Entity
}

// stage follows one frame of a drawing, and returns the stage for the next, or nil at the end.
type stage interface{ update(*drawing) stage }

func (d *drawing) Update() bool {
	if d.tx != nil && d.tx.Ended() {
		return false
	}
	if d.stage = d.stage.update(d); d.stage == nil {
		d.Finish()
	}
	return d.stage != nil
}

func (d *drawing) Finish() {
	if d.tx != nil {
		d.v.Doc.Editor().Log.Error(d.tx.Commit())
	}
}

func (d *drawing) Cancel() {
	if d.tx != nil {
		d.tx.Rollback()
	}
}

// show puts the block in the scene, and reports whether it could.
func (d *drawing) show(b *block.Block, matrix geom.Affine) bool {
	var err error
	if d.tx == nil {
		d.tx = d.v.Doc.Begin("Draw Block")
		d.entity, err = spawn(d.tx, b, 0)
		d.v.Doc.Selection().Set(d.entity)
	}
	if err == nil {
		err = place(d.tx, d.entity, b, matrix)
	}
	if d.v.Doc.Editor().Log.Error(err); err != nil {
		d.Cancel()
	}
	return err == nil
}

func (t *drawTool) newBlock() block.Block {
	b := block.Default()
	if b.Shape = t.shape; isUpright(t.shape) {
		b.Hollow = t.walls
	}
	return b
}

type footprintStage struct {
	rectangle
	under ecs.Entity
	from  mgl64.Vec2
}

func (s *footprintStage) update(d *drawing) stage {
	v := d.v
	s.follow(v, visibleBlocks(v))
	showBox(v, s.box(), &s.Affine)
	v.Screen.Hint = "Type two lengths and Enter · Shift ignores corners · Ctrl inverts snapping · Escape cancels"
	switch {
	case !s.done(&v.In):
		return s
	case s.typed == "" && v.In.Pointer.Sub(s.from).Len() < 4*v.In.Scale:
		selectOnly(v, s.under)
		return nil
	case !s.hasArea():
		v.Doc.Editor().Log.Warn("A block needs a footprint of at least 0.01 m each way.")
		return nil
	}
	return newHeightStage(d, s.sheet, s.corner, func(height float64) (block.Block, geom.Affine) {
		corner := s.corner
		corner[s.across] = height
		return d.tool.blockTo(corner, &s.sheet)
	})
}

func selectOnly(v *tools.Viewport, e ecs.Entity) {
	if e != 0 && v.Selectable(e) {
		v.Doc.Selection().Set(e)
	} else {
		v.Doc.Selection().Set()
	}
}

// blockTo returns the block that fills a box from a sheet's origin to a corner. Stairs and
// wedges rise the way that the footprint was dragged, and an arch spans its long side.
func (t *drawTool) blockTo(corner vec, s *sheet) (block.Block, geom.Affine) {
	b, box, yaw := t.newBlock(), geom.Box{}.Extend(corner), 0.0
	b.Size = box.Size()
	switch wide := b.Size[0] > b.Size[2]; {
	case isUpright(b.Shape):
	case b.Shape == block.Arch && !wide:
		yaw = 90
	case b.Shape == block.Arch:
	case wide:
		yaw = -math.Copysign(90, corner[0])
	case corner[2] > 0 && s.across == 1:
		yaw = 180
	}
	if math.Abs(yaw) == 90 {
		b.Size[0], b.Size[2] = b.Size[2], b.Size[0]
	}
	return b, s.Mul(geom.EulerTRS(vec{box.Center()[0], box.Min[1], box.Center()[2]}, vec{0, yaw, 0}, vec{1, 1, 1}))
}

// outlineStage collects a prism's corners.
type outlineStage struct {
	sheet
	corners []mgl64.Vec2
	typed   typed
	begun   bool // the frame of the first click has passed
}

func (s *outlineStage) point(corner mgl64.Vec2) vec { return s.Point(vec{corner[0], 0, corner[1]}) }

func (s *outlineStage) update(d *drawing) stage {
	v, in := d.v, &d.v.In
	if len(in.Text) > 0 && in.Text[0] == '\b' && s.typed == "" && len(s.corners) > 1 {
		s.corners = s.corners[:len(s.corners)-1]
	}
	s.typed.follow(in)
	last := s.corners[len(s.corners)-1]
	next := last
	if at, ok := s.pointer(v, visibleBlocks(v)); ok {
		next = mgl64.Vec2{at[0], at[2]}
	}
	if length := next.Sub(last).Len(); length > 0 {
		next = last.Add(next.Sub(last).Mul(s.typed.length(0, length) / length))
	}
	first, _ := v.Lens().Project(s.Translation())
	closing := len(s.corners) > 2 && s.typed == "" && first.Sub(in.Pointer).Len() < cornerGrip*in.Scale
	if closing {
		next = s.corners[0]
	}
	s.show(v, next)
	clicked := in.Clicked == tools.Left && s.begun
	s.begun = true
	switch {
	case in.Enter && s.typed == "" || clicked && (closing || next == last):
		return s.close(d)
	case (clicked || in.Enter) && next != last && len(s.corners) < block.MaxCorners:
		s.corners, s.typed = append(s.corners, next), ""
	}
	return s
}

func (s *outlineStage) show(v *tools.Viewport, next mgl64.Vec2) {
	from := s.Translation()
	for _, corner := range append(s.corners[1:len(s.corners):len(s.corners)], next) {
		to := s.point(corner)
		v.Dot(from, 3.5, shape2d.HotColor())
		v.Overlay.TopLines.Line(from, to, shape2d.HotColor())
		if length := to.Sub(from).Len(); length > 0 {
			v.Label(geom.Lerp(from, to, 0.5), tools.Metres(length))
		}
		from = to
	}
	v.Overlay.TopLines.Line(from, s.Translation(), shape2d.Faded(shape2d.HotColor(), 0.35))
	v.Screen.Hint = "Click each corner, or type a length and Enter · The first corner or Enter closes it · Backspace takes one back · Escape cancels"
}

func (s *outlineStage) close(d *drawing) stage {
	b := d.tool.newBlock()
	middle, err := fitOutline(&b, s.corners)
	if err != nil {
		d.v.Doc.Editor().Log.Error(err)
		return s
	}
	at, _ := s.pointer(d.v, visibleBlocks(d.v))
	return newHeightStage(d, s.sheet, at, func(height float64) (block.Block, geom.Affine) {
		b.Size[1], middle[1] = math.Abs(height), min(height, 0)
		return b, s.Mul(geom.EulerTRS(middle, vec{}, vec{1, 1, 1}))
	})
}

// heightStage pulls the block out of its sheet, with the button up.
type heightStage struct {
	sheet
	foot   vec // in the world
	rail   *gizmo.Drag
	from   mgl64.Vec2
	moved  bool
	typed  typed
	height float64
	build  func(height float64) (block.Block, geom.Affine)
}

func newHeightStage(d *drawing, s sheet, foot vec, build func(float64) (block.Block, geom.Affine)) stage {
	h := &heightStage{sheet: s, foot: s.Point(foot), from: d.v.In.Pointer, height: d.tool.height, build: build}
	if s.across != 1 {
		h.height = 1
	}
	h.rail, _ = d.v.Rail(h.foot, s.normal())
	if b, matrix := build(h.height); !d.show(&b, matrix) {
		return nil
	}
	return h
}

func (s *heightStage) update(d *drawing) stage {
	v, in := d.v, &d.v.In
	s.typed.follow(in)
	if s.moved = s.moved || in.Pointer.Sub(s.from).Len() > 6*in.Scale; s.moved && s.rail != nil {
		step := stepAt(v, s.foot)
		pulled := roundTo(s.rail.Update(in.Pointer, false, gizmo.Snap{}).Offset.Dot(s.normal()), step)
		if corner, ok := v.VertexAt(in.Pointer, cornerGrip, apartFrom(v, d.entity)); ok && !in.Shift {
			pulled = s.local(corner)[s.across]
		}
		if math.Abs(pulled) >= block.MinSize {
			s.height = mgl64.Clamp(pulled, -block.MaxSize, block.MaxSize)
		}
	}
	height := s.height
	if wanted := s.typed.length(0, 1); s.typed != "" && math.Abs(wanted) >= block.MinSize {
		height = wanted
	}
	b, matrix := s.build(height)
	if !d.show(&b, matrix) {
		return nil
	}
	showBox(v, b.Bounds(), &matrix)
	v.Screen.Hint = "Move to set the height and click, or type it and Enter · Point at a corner to match it · Escape cancels"
	if in.Clicked != tools.Left && !in.Enter {
		return s
	}
	if s.across == 1 {
		d.tool.height = math.Abs(height)
	}
	return nil
}
