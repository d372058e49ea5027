package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/lighting"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// atlas is a square of shadow maps that is kept between pictures. A tile is
// drawn again only when its projection, or something that it sees, has changed.
type atlas struct {
	image        vk.Image
	across, size int
	tiles        []tile
	stale        []int
}

type tile struct {
	projection lighting.Projection
	casters    batch.List
	// The tile shows the casters with this stamp, of the scene at this version.
	drawn          bool
	stamp, version uint64
}

func (p *picture) forgetShadows() {
	for _, a := range []*atlas{&p.sun, &p.lamps} {
		clear(a.tiles)
	}
}

// begin readies the atlas for a picture's calls of aim.
func (a *atlas) begin(across, size int) {
	if a.across != across || a.size != size {
		a.across, a.size, a.tiles = across, size, make([]tile, across*across)
	}
	a.stale = a.stale[:0]
}

// aim says what a tile is to show.
func (a *atlas) aim(index int, projection lighting.Projection, scene *batch.Scene) {
	t := &a.tiles[index]
	same := t.drawn && t.projection == projection
	if same && t.version == scene.Version {
		return
	}
	scene.Cull(&batch.Query{Frustum: projection.Frustum(), Layer: batch.Everything}, &t.casters)
	t.projection, t.version = projection, scene.Version
	if !same || t.stamp != t.casters.Stamp {
		t.drawn, a.stale = false, append(a.stale, index)
	}
}

// addAtlas declares the atlas, and the pass that draws its stale tiles.
func (p *picture) addAtlas(name string, a *atlas) graph.Image {
	format := p.gpu.Limits.Depth
	maps := p.keep(name, &a.image, vk.ImageSpec{Width: a.across * a.size, Height: a.across * a.size, Format: format, Target: true})
	if len(a.stale) == 0 {
		return maps
	}
	p.graph.Pass(name, func() {
		pass := meshPass{program: depthProgram, state: vk.State{Targets: vk.Targets{Depth: format}, Depth: vk.ShadowDepth}}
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
			p.bindView(&t.projection)
			p.drawMeshes(&pass, t.casters.Draws)
			t.drawn, t.stamp = true, t.casters.Stamp
		}
		p.f.EndPass()
		p.stats.ShadowMaps += len(a.stale)
	}, graph.Update(maps, resource.DepthTarget))
	return maps
}

func (p *picture) addSunShadows() graph.Image {
	l := &p.lights
	l.cascades = l.cascades[:0]
	if len(l.suns) == 0 || !l.suns[0].shadows || !p.showsLitSurfaces() {
		return 0
	}
	size := min(p.quality.cascadeSize, p.gpu.Limits.ImageSize/2)
	l.cascades = lighting.SunShadow{Direction: l.suns[0].direction, Distance: p.environment.ShadowDistance, Count: p.quality.cascades, Resolution: size}.
		Cascades(l.cascades, p.camera, p.aspect, p.scene.Bounds)
	if len(l.cascades) == 0 {
		return 0
	}
	p.sun.begin(2, size)
	for i := range l.cascades {
		p.sun.aim(i, l.cascades[i].Projection, p.scene)
	}
	return p.addAtlas("sun shadows", &p.sun)
}

// addLampShadows gives the atlas's tiles to the most important lamps.
func (p *picture) addLampShadows() graph.Image {
	l, q := &p.lights, &p.quality
	l.tiles = l.tiles[:0]
	var casters []int
	free := q.tilesAcross * q.tilesAcross
	for i := range l.lamps {
		l.tiles = append(l.tiles, -1)
		if lamp := &l.lamps[i]; lamp.Shadows && lamp.Tiles() <= free {
			casters, free = append(casters, i), free-lamp.Tiles()
		}
	}
	if len(casters) == 0 || !p.showsLitSurfaces() {
		return 0
	}
	// In an order that the camera does not change, so that lamps keep their tiles.
	slices.SortFunc(casters, func(a, b int) int { return cmp.Compare(l.lamps[a].ID, l.lamps[b].ID) })
	p.lamps.begin(q.tilesAcross, q.tileSize)
	next := 0
	for _, i := range casters {
		l.tiles[i] = next
		for face := range l.lamps[i].Tiles() {
			p.lamps.aim(next, l.lamps[i].Projection(face, q.tileSize), p.scene)
			next++
		}
	}
	return p.addAtlas("lamp shadows", &p.lamps)
}

// describeCascades maps positions relative to the eye into the sun's atlas.
func (p *picture) describeCascades(u *relayedUniforms) {
	cascades := p.lights.cascades
	if len(cascades) == 0 {
		return
	}
	first, fade := &cascades[0], cascades[len(cascades)-1].End/10
	if p.camera.Orthographic {
		fade = p.camera.Height / 4
	}
	u.shadowX, u.shadowY = narrow(first.X.Vec3().Normalize(), 0.5/float64(p.sun.size)), narrow(first.Y.Vec3().Normalize(), 1/fade)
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
