package render

import (
	"errors"

	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// A viewport gets ready for the other views of its scene, so that flying on holds up no picture.

// prefetched is what the pipelines that were last asked for depend on.
type prefetched struct {
	opaque       meshPass
	kinds        int
	heavy, lamps bool
}

// prefetch has the pipelines compiled that another view of the scene would need.
func (s *scenePass) prefetch(p *picture, opaque, blended meshPass) {
	opaque.backdrop = vk.Set{} // which differs in every picture
	now := prefetched{opaque, len(p.buffers.kinds), isHeavy(p.scene), p.mode == view.Lit && p.scene.World.Lights.Len() > len(p.lights.suns)}
	if s.prefetched == now {
		return
	}
	s.prefetched = now
	pipelines := p.gpu.pipelines
	passes := func(kind features) []meshPass {
		shaded := opaque
		if kind&(isBlended|hasTransmission) != 0 {
			shaded = blended
		}
		list := []meshPass{shaded, shadowMeshPass(p)}
		if now.heavy && kind&(isSpeck|isDeformed|isMasked|isBlended) == 0 {
			list = append(list, occluderMeshPass(p))
		}
		// Lamps come into view and leave it.
		for _, lamps := range []features{0, hasLocalLights, hasLocalLights | hasLocalShadows} {
			if other := shaded; now.lamps {
				other.features = shaded.features&^(hasLocalLights|hasLocalShadows|hasSoftShadows) | lamps
				other.features |= hasSoftShadows.when(p.quality.softShadows && other.features&(hasSunShadow|hasLocalShadows) != 0)
				list = append(list, other)
			}
		}
		return list
	}
	for _, asSpeck := range []bool{false, true} {
		for kind := range p.buffers.kinds {
			if kind&isDeformed != 0 {
				pipelines.prefetch(variant{program: deformProgram})
			}
			if asSpeck {
				kind = speckFeatures(kind)
				pipelines.prefetch(specksVariant(p))
			}
			for _, pass := range passes(kind) {
				pipelines.prefetch(pass.variant(kind))
			}
		}
	}
	if now.heavy {
		pipelines.prefetch(farthestVariant(p))
	}
}

// preload uploads one frame's share of the meshes that no picture has drawn yet, and reports whether more are left.
func (s *sceneBuffers) preload() (more bool, err error) {
	isDone := func(m *mesh) bool { return m.pool != nil || m.users == 0 }
	for len(s.unloaded) > 0 && isDone(s.unloaded[0]) {
		s.unloaded = s.unloaded[1:]
	}
	if len(s.unloaded) == 0 {
		s.unloaded = nil
		return false, nil
	}
	f, err := s.content.device.Begin()
	if err != nil {
		return false, err
	}
	const mostMeshes = 256 // since many small ones take time too
	for count := 0; len(s.unloaded) > 0 && count < mostMeshes && f.Uploaded() < uploadStep/2 && !f.Fail(nil); count++ {
		if m := s.unloaded[0]; !isDone(m) {
			s.content.uploadMesh(f, m)
		}
		s.unloaded = s.unloaded[1:]
	}
	if err = f.Submit(); errors.Is(err, vk.ErrOutOfMemory) {
		s.unloaded, err = nil, nil // what is never seen need not fit
	}
	return len(s.unloaded) > 0, err
}
