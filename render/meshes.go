package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

var (
	// These three shade alike, and differ as varyings.glsl says.
	shadedProgram  = &program{"mapped.vert", "mapped.frag", sceneLayout, meshStreams}
	plainProgram   = &program{"plain.vert", "plain.frag", sceneLayout, meshStreams}
	relayedProgram = &program{"relayed.vert", "relayed.frag", sceneLayout, meshStreams}

	flatProgram   = &program{"mapped.vert", "flat.frag", sceneLayout, meshStreams}
	cutoutProgram = &program{"mapped.vert", "cutout.frag", sceneLayout, meshStreams}
	depthProgram  = &program{"depth.vert", "", sceneLayout, meshStreams}
)

func meshStreams(f features) []vk.Stream {
	stream := func(format vk.Format, readBy features) vk.Stream {
		return vk.Stream{Attributes: []vk.Format{format}, Absent: f&readBy == 0}
	}
	return []vk.Stream{
		{Attributes: []vk.Format{vk.Float4, vk.Float4, vk.Float4, vk.Float3, vk.RGBA16, vk.RG16}, PerInstance: true},
		{Attributes: []vk.Format{vk.Float3}},
		stream(vk.Float3, isShaded), stream(vk.Float4, hasNormalMap), stream(vk.Float2, hasUVs), stream(vk.Float2, hasUVs),
		stream(vk.Float4, hasColors), stream(vk.Uint16x4, isSkinned), stream(vk.Float4, isSkinned),
	}
}

const (
	// shapeFeatures place the vertices, and cutFeatures decide which pixels exist.
	shapeFeatures = hasNode | isPosed | isSkinned | isMorphed
	cutFeatures   = isMasked | hasUVs | hasColorMap | hasColors
	// lightFeatures matter only to a lit surface.
	lightFeatures = hasMetalRoughMap | hasNormalMap | hasOcclusionMap | hasSunShadow | hasMoreSuns | hasLocalLights |
		hasLocalShadows | hasSoftShadows | hasEnvironmentMap | hasOcclusion | isOrthographic
)

// meshPass says how a pass draws meshes.
type meshPass struct {
	program  *program
	state    vk.State
	features features
	// bothSides draws back faces whatever the material says.
	bothSides bool
	// solid draws without cutting holes.
	solid bool
	// relays asks for relayedProgram where a surface is lit.
	relays bool
	color  mgl32.Vec4
	joint  uint32
}

// materialUniforms and partConstants mirror material.glsl.
type materialUniforms struct {
	color                                               mgl32.Vec4
	emissive                                            mgl32.Vec3
	cutoff                                              float32
	metallic, roughness, normalScale, occlusionStrength float32
	transforms                                          [5][2]mgl32.Vec4
}

type partConstants struct {
	node                                 [3]batch.Texel
	color                                mgl32.Vec4
	poseTexels, matrixTexel, weightTexel int32
	morphTargets, vertexCount            int32
	joint                                uint32
}

// featuresOf is all that a part could need.
func featuresOf(b *batch.Batch, part *batch.Part) features {
	m, s := &b.Materials[part.Material], part.Surface
	f := hasNode.when(!part.Posed && part.Node.Rest != geom.Identity32()) | isPosed.when(part.Posed) | isSkinned.when(part.Skinned) |
		isMorphed.when(part.Morphed) | hasColors.when(s.Colors != nil) | isMasked.when(m.Alpha == assets.AlphaMask) |
		isBlended.when(m.Alpha == assets.AlphaBlend) | isUnlit.when(m.Unlit) | isDoubleSided.when(m.DoubleSided) | hasWorldGrid.when(b.WorldGrid)
	for slot, use := range m.Maps() {
		f |= (hasUVs | hasColorMap<<slot).when(use.Image != nil && s.UVs[0] != nil)
	}
	if m.Unlit || m.Emissive == (mgl32.Vec3{}) {
		f &^= hasEmissiveMap
	} else {
		f |= isEmissive
	}
	return f &^ hasNormalMap.when(s.Tangents == nil)
}

// variant leaves out every feature that the pass would not show, which keeps
// both the shaders and the number of pipelines small.
func (pass *meshPass) variant(f features) variant {
	v := variant{program: pass.program, features: f | pass.features, State: pass.state}
	switch {
	case pass.program != shadedProgram:
		// A see-through surface casts shadows where it is mostly opaque.
		cut := !pass.solid && (f&isMasked != 0 || f&isBlended != 0 && pass.program == depthProgram)
		v.features = f&shapeFeatures | (f&cutFeatures | isMasked).when(cut)
		if cut && pass.program == depthProgram {
			v.program = cutoutProgram
		}
	case v.features&showsWeights != 0:
		v.features = f&shapeFeatures | pass.features
	case v.features&showsNormals != 0:
		v.features &= shapeFeatures | cutFeatures | pass.features | hasNormalMap | isDoubleSided
	case v.features&isUnlit != 0:
		v.features &^= lightFeatures
	case v.features&isBlended != 0:
		v.features &^= hasOcclusion // which belongs to what lies behind
	}
	if v.program == shadedProgram && pass.relays && v.features&(isUnlit|showsNormals) == 0 {
		v.program = relayedProgram
	} else if v.program == shadedProgram && v.features&hasUVs == 0 {
		v.program = plainProgram
	}
	return v
}

// drawMeshes records draws, and sets only the state that differs from the last.
func (p *picture) drawMeshes(pass *meshPass, draws []batch.Draw) {
	f := p.f
	var current variant
	var part *batch.Part
	for i := range draws {
		d := &draws[i]
		if d.Part != part {
			part = d.Part
			data, m := p.stage.batches[d.Batch], p.gpu.content.mesh(f, part.Surface)
			if f.Fail(nil) {
				return
			}
			if v := pass.variant(featuresOf(d.Batch, part)); v != current {
				p.gpu.pipelines.use(f, v)
				current = v
			}
			f.Faces(!pass.bothSides && !d.Batch.Materials[part.Material].DoubleSided, d.Batch.Mirrored != part.Flipped)
			f.Bind(p.materialSet(d, data, m))
			p.pushPart(pass, d)
			f.Vertices(0, vk.Slice{Buffer: data.instances})
			f.Vertices(1, m.streams[:]...)
			f.Indices(m.indices, m.indexSize)
		}
		f.DrawIndexed(0, len(part.Surface.Indices), 0, d.First, d.Count)
		p.stats.Draws++
		p.stats.Triangles += len(part.Surface.Indices) / 3 * d.Count
	}
}

func (p *picture) pushPart(pass *meshPass, d *batch.Draw) {
	c := partConstants{
		color: pass.color, joint: pass.joint, matrixTexel: int32(d.Part.MatrixTexel), weightTexel: int32(d.Part.WeightTexel),
		morphTargets: int32(len(d.Part.Surface.Targets)), vertexCount: int32(len(d.Part.Surface.Positions)),
	}
	batch.AppendRows(c.node[:0], &d.Part.Node.Rest)
	if d.Batch.Posed {
		c.poseTexels = int32(d.Batch.PoseTexels)
	}
	p.f.Push(vk.BytesOf(&c))
}

func (p *picture) materialSet(d *batch.Draw, data *batchData, m *mesh) vk.Set {
	if data.picture != p.number {
		data.picture, data.sets = p.number, append(data.sets[:0], make([]vk.Set, len(d.Batch.Materials))...)
	}
	shared := &data.sets[d.Part.Material]
	if *shared != (vk.Set{}) && !d.Part.Morphed {
		return *shared
	}
	c, material := &p.gpu.content, &d.Batch.Materials[d.Part.Material]
	bindings := [8]vk.Binding{0: {Data: p.stageMaterial(material)}, 1: c.texels(m.morphs), 7: c.texels(data.poses)}
	for slot, use := range material.Maps() {
		bindings[2+slot].Image = c.noImage
		if use.Image != nil {
			bindings[2+slot] = vk.Binding{Image: c.texture(p.f, keyOfMap(slot, use.Image)), Sampler: samplerOf(use.Sampler, p.quality.anisotropy)}
		}
	}
	*shared = p.newSet(sceneLayout, materialSet, bindings[:]...)
	return *shared
}

// texels binds a buffer of four-float texels that may be absent.
func (c *content) texels(buffer vk.Buffer) vk.Binding {
	if buffer.IsZero() {
		buffer = c.noTexels
	}
	return vk.Binding{Data: vk.Slice{Buffer: buffer}}
}

func (p *picture) stageMaterial(m *assets.Material) vk.Slice {
	u := materialUniforms{
		color: m.Color, cutoff: m.AlphaCutoff, metallic: m.Metallic, roughness: m.Roughness,
		normalScale: m.NormalScale, occlusionStrength: m.OcclusionStrength, emissive: m.Emissive.Mul(p.exposure()),
	}
	if m.Alpha == assets.AlphaBlend {
		u.cutoff = 0.6
	}
	for slot, use := range m.Maps() {
		if use.Image != nil {
			t := use.Transform()
			u.transforms[slot] = [2]mgl32.Vec4{t.Row(0).Vec4(float32(use.UVSet)), t.Row(1).Vec4(0)}
		}
	}
	return p.f.Stage(vk.BytesOf(&u))
}

func samplerOf(s assets.Sampler, anisotropy uint8) vk.Sampler {
	wraps := [...]vk.Wrap{assets.WrapRepeat: vk.Repeat, assets.WrapClamp: vk.Clamp, assets.WrapMirror: vk.Mirror}
	sampler := vk.Sampler{WrapU: wraps[s.WrapU], WrapV: wraps[s.WrapV], NearestMag: s.NearestMag, NearestMin: s.NearestMin, NoLevels: s.NoMipmaps}
	// Anisotropy would override a nearest filter on some devices.
	if !s.NearestMag && !s.NearestMin && !s.NoMipmaps {
		sampler.Anisotropy = anisotropy
	}
	return sampler
}
