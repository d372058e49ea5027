package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/lighting"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// shadowPass draws the shadow maps of the sun and of the lamps.
type shadowPass struct {
	sun, lamps atlas
	cascades   []lighting.Cascade
}

// atlas is a square of shadow maps that is kept between pictures. A tile is
// drawn again only when its projection, or something that it sees, has changed.
type atlas struct {
	image        vk.Image
	across, size int
	tiles        []tile
	// The picture reads the tiles in aimed, and has to draw those in stale.
	aimed, stale []int
}

type tile struct {
	aim     tileAim
	casters drawList
	// drawn is set while the tile shows the casters with this stamp.
	drawn bool
	stamp uint64
}

// tileAim is all that decides a tile's casters.
type tileAim struct {
	projection lighting.Projection
	lens       batch.Lens
	fullDetail bool
	version    uint64
	// reach is a lamp's range.
	reach float64
	// With receivers, the casters also depend on the picture's view and size.
	receivers batch.Receivers
	width     int
}

func (s *shadowPass) forget() {
	for _, a := range []*atlas{&s.sun, &s.lamps} {
		for i := range a.tiles {
			a.tiles[i].drawn = false
		}
	}
}

func (s *shadowPass) cull(p *picture) {
	s.cascades = s.cascades[:0]
	size := min(p.quality.cascadeSize, p.gpu.Limits.ImageSize/2)
	if 2*p.width*p.height < p.fullPixels {
		size /= 2 // as the picture has shrunk
	}
	s.sun.begin(2, size)
	s.lamps.begin(p.quality.tilesAcross, p.quality.tileSize)
	if p.surfaces.showsLitSurfaces() {
		s.cullSun(p)
		s.cullLamps(p)
	}
}

func (s *shadowPass) cullSun(p *picture) {
	suns := p.lights.suns
	if len(suns) == 0 || !suns[0].shadows {
		return
	}
	s.cascades = lighting.SunShadow{Direction: suns[0].direction, Distance: p.environment.ShadowDistance, Count: p.quality.cascades, Resolution: s.sun.size}.
		Cascades(s.cascades, p.camera, p.aspect, p.scene.Bounds)
	slice := p.camera
	for i := range s.cascades {
		cascade := &s.cascades[i]
		aim := tileAim{projection: cascade.Projection, lens: batch.Lens{Scale: 1 / cascade.Texel, Orthographic: true}}
		slice.Far = max(min(cascade.End, p.camera.Far), slice.Near+cascade.Texel)
		// A light scene keeps all its casters, and so its maps while the camera turns.
		if !p.fullDetail && isHeavy(p.scene) {
			const filterTexels = 4
			view := lighting.CameraProjection(slice, p.aspect)
			aim.receivers, aim.width = batch.Receivers{Frustum: view.Frustum(), Direction: suns[0].direction, Margin: filterTexels * cascade.Texel}, p.width
		}
		s.sun.aim(p, i, aim)
		p.stats.HiddenCasters += s.sun.tiles[i].casters.Culling.Hidden
		slice.Near = slice.Far
	}
}

// cullLamps leaves out the maps that nothing in view reads.
func (s *shadowPass) cullLamps(p *picture) {
	frustum, depths := p.projection.Frustum(), p.occluders.depths()
	isSeen := func(centre, half mgl64.Vec3) bool {
		return frustum.OverlapsBox(geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}) && (depths == nil || !depths.Hides(&centre, &half))
	}
	for i := range p.lights.lamps {
		lamp := &p.lights.lamps[i]
		for face := 0; lamp.FirstTile >= 0 && face < lamp.Tiles(); face++ {
			if isSeen(lamp.TileBounds(face)) {
				tangent, _, _ := lamp.Lens(s.lamps.size)
				lens := batch.Lens{Eye: lamp.Position, Scale: float64(s.lamps.size) / (2 * tangent)}
				s.lamps.aim(p, lamp.FirstTile+face, tileAim{projection: lamp.Projection(face, s.lamps.size), lens: lens, reach: lamp.Range})
			}
		}
	}
}

// appendLists appends the casters of the maps that the picture reads.
func (s *shadowPass) appendLists(lists []*batch.List) []*batch.List {
	for _, a := range []*atlas{&s.sun, &s.lamps} {
		for _, index := range a.aimed {
			lists = append(lists, &a.tiles[index].casters.List)
		}
	}
	return lists
}

// begin readies the atlas for a picture's calls of aim.
func (a *atlas) begin(across, size int) {
	if a.across != across || a.size != size {
		a.across, a.size, a.tiles = across, size, make([]tile, across*across)
	}
	a.aimed, a.stale = a.aimed[:0], a.stale[:0]
}

// aim says what a tile is to show.
func (a *atlas) aim(p *picture, index int, aim tileAim) {
	t := &a.tiles[index]
	// A lamp's map outlives a reduced picture, and the sun's does not.
	if !p.quality.reduced || aim.reach > 0 {
		aim.lens.Scale *= p.fineness()
	}
	aim.version, aim.fullDetail, a.aimed = p.scene.Version, p.fullDetail, append(a.aimed, index)
	if t.drawn && t.aim == aim {
		return
	}
	t.drawn, t.aim = t.drawn && t.aim.projection == aim.projection && t.aim.lens == aim.lens && t.aim.fullDetail == aim.fullDetail, aim
	q := batch.Query{Purpose: batch.ForShadow, Frustum: aim.projection.Frustum(), Lens: aim.lens, Reach: aim.reach, FullDetail: p.fullDetail, Layer: batch.Everything}
	if aim.width > 0 {
		q.Receivers, q.Depths = &t.aim.receivers, p.occluders.depths()
	}
	if p.scene.Cull(&q, &t.casters.List); !t.drawn || t.stamp != t.casters.Stamp {
		t.drawn, a.stale = false, append(a.stale, index)
		p.tables.add(p, &t.casters, target{&t.aim.projection, a.size, a.size, 1})
	}
}

func shadowMeshPass(p *picture) meshPass {
	return meshPass{program: depthProgram, state: vk.State{Targets: vk.Targets{Depth: p.gpu.Limits.Depth}, Depth: vk.ShadowDepth}}
}

// add declares the atlas, if the picture reads it, and the pass that draws its stale tiles.
func (a *atlas) add(p *picture, name string) graph.Resource {
	if len(a.aimed) == 0 {
		return 0
	}
	maps := p.keep(name, &a.image, vk.ImageSpec{Width: a.across * a.size, Height: a.across * a.size, Format: p.gpu.Limits.Depth, Target: true})
	if len(a.stale) == 0 {
		return maps
	}
	p.addMeshPass(name, func() {
		pass := shadowMeshPass(p)
		// A roof that keeps the sky out keeps the sun out too, even one that has no upper side.
		pass.bothSides = p.environment.Bounce && a == &p.shadows.sun
		p.f.BeginPass(vk.Attachment{Image: a.image})
		area := func(index int) image.Rectangle {
			return image.Rect(0, 0, a.size, a.size).Add(image.Pt(index%a.across, index/a.across).Mul(a.size))
		}
		for _, index := range a.stale {
			p.f.ClearDepth(area(index), 1)
		}
		for _, index := range a.stale {
			t := &a.tiles[index]
			p.f.Viewport(area(index))
			p.bindView(&t.aim.projection)
			pass.draw(p, t.casters.draws)
			t.drawn, t.stamp = true, t.casters.Stamp
		}
		p.f.EndPass()
		p.stats.ShadowMaps += len(a.stale)
	}, graph.Update(maps, resource.DepthTarget))
	return maps
}

// describeCascades maps positions relative to the eye into the sun's atlas.
func (s *shadowPass) describeCascades(p *picture, u *relayedUniforms) {
	cascades := s.cascades
	if len(cascades) == 0 {
		return
	}
	first, fade := &cascades[0], cascades[len(cascades)-1].End/10
	if p.camera.Orthographic {
		fade = p.camera.Height / 4
	}
	u.shadowX, u.shadowY = narrow(first.X.Vec3().Normalize(), 0.5/float64(s.sun.size)), narrow(first.Y.Vec3().Normalize(), 1/fade)
	u.shadowZ = narrow(first.Z.Vec3().Normalize(), 0)
	for i := range lighting.MaxCascades {
		index := min(i, len(cascades)-1)
		c := &cascades[index]
		eye := c.Clip(p.camera.Position)
		u.cascadeEnd[i], u.cascadeScale[i] = float32(c.End), float32(c.X.Vec3().Len()/4)
		u.cascadeU[i], u.cascadeV[i] = float32((eye[0]+1)/4+float64(index%2)/2), float32((eye[1]+1)/4+float64(index/2)/2)
		u.cascadeDepthScale[i], u.cascadeDepth[i] = float32(c.Z.Vec3().Len()), float32(eye[2])
	}
}
