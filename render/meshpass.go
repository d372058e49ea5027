package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

func meshProgram(vertex, fragment string) *program {
	return &program{shader: vertex, fragment: fragment, layout: sceneLayout, streams: meshStreams}
}

var (
	// These three shade alike, and differ as varyings.glsl says.
	shadedProgram  = meshProgram("mapped.vert", "mapped.frag")
	plainProgram   = meshProgram("plain.vert", "plain.frag")
	relayedProgram = meshProgram("relayed.vert", "relayed.frag")

	extendedProgram = &program{shader: "mapped.vert", fragment: "extended.frag", layout: extendedLayout, streams: meshStreams}
	layeredProgram  = meshProgram("mapped.vert", "layered.frag")
	flatProgram     = meshProgram("mapped.vert", "flat.frag")
	cutoutProgram   = meshProgram("mapped.vert", "cutout.frag")
	depthProgram    = meshProgram("depth.vert", "")

	// maskedPrograms choose the samples that a cut-out covers. They are programs of their own since
	// a shader that may do so must always do so, which keeps a GPU from testing depth before shading.
	maskedPrograms = map[*program]*program{
		shadedProgram:   meshProgram("mapped.vert", "mapped_masked.frag"),
		plainProgram:    meshProgram("mapped.vert", "mapped_masked.frag"),
		relayedProgram:  meshProgram("relayed.vert", "relayed_masked.frag"),
		extendedProgram: {shader: "mapped.vert", fragment: "extended_masked.frag", layout: extendedLayout, streams: meshStreams},
	}
)

func meshStreams(f features) []vk.Stream {
	speck, rigid := f&isSpeck != 0, f&(isSpeck|isDeformed) == 0
	stream := func(format vk.Format, read bool) vk.Stream {
		return vk.Stream{Attributes: []vk.Format{format}, Absent: speck || !read}
	}
	return []vk.Stream{
		{Attributes: []vk.Format{vk.Float4, vk.Float4, vk.Float4, vk.RGBA16, vk.RG16, vk.Uint}, PerInstance: true, Absent: speck},
		stream(vk.Float3, rigid), stream(vk.Float3, rigid && f&(isShaded|hasWorldTiling) != 0),
		stream(vk.Float4, rigid && f&tangentFeatures != 0 && f&hasWorldTiling == 0),
		stream(vk.Float2, f&hasUVs != 0), stream(vk.Float2, f&hasUVs != 0), stream(vk.Float4, f&hasColors != 0),
	}
}

const (
	// shapeFeatures place the vertices, and cutFeatures decide which pixels exist.
	shapeFeatures = isDeformed | isSpeck
	cutFeatures   = isMasked | hasUVs | hasColorMap | hasColors | hasWorldTiling | scrolls
	// tangentFeatures need a tangent, and lobeFeatures the extended program.
	tangentFeatures = hasNormalMap | hasAnisotropy | hasExtensionMap<<4
	lobeFeatures    = hasSpecular | hasClearcoat | hasSheen | hasTransmission | hasVolume | hasIridescence | hasAnisotropy | isWater |
		(hasExtensionMap<<extensionMaps - hasExtensionMap)
	notForSpecks = isDeformed | hasColors | tangentFeatures | isDoubleSided | hasWorldGrid | hasVolume
	// lightFeatures matter only to a lit surface.
	lightFeatures = lobeFeatures | hasMetalRoughMap | hasNormalMap | hasOcclusionMap | hasSunShadow | hasMoreSuns | hasLocalLights |
		hasLocalShadows | hasSoftShadows | hasEnvironmentMap | hasOcclusion | isOrthographic | hasProbes | hasCaptures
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
	// backdrop is what the extended program shows through glass.
	backdrop vk.Set
}

// passConstants mirrors Pass in material.glsl.
type passConstants struct {
	color mgl32.Vec4
	rig   int32
	joint uint32
}

// featuresOf is all that a part could need.
func featuresOf(b *batch.Batch, part *batch.Part, m *material) features {
	s, blended := part.Surface, m.Alpha == assets.AlphaBlend && part.Alpha == assets.AlphaBlend
	f := isDeformed.when(part.Deformed()) | hasColors.when(s.Colors != nil) | isMasked.when(m.Alpha == assets.AlphaMask) |
		isBlended.when(blended) | isUnlit.when(m.Unlit) | isDoubleSided.when(m.DoubleSided) | offersUVs.when(s.UVs[0] != nil) |
		hasWorldGrid.when(b.WorldGrid) | hasLayers.when(m.layers != nil) | m.lobes |
		hasSolidParts.when(blended && m.Color[3] >= solidAlpha && !b.Faded() && m.lobes&hasTransmission == 0)
	placed := hasUVs.when(s.UVs[0] != nil)
	if m.WorldTiling {
		placed = hasWorldTiling
	}
	for _, use := range m.maps {
		feature := hasColorMap << use.slot
		if m.layers != nil {
			feature = [...]features{hasColorMap, hasNormalMap}[use.slot%2]
		} else if use.slot >= ownMaps {
			feature = hasExtensionMap << (use.slot - ownMaps)
		}
		f |= (placed | feature | (scrolls | isAnimated).when(m.Scroll != mgl32.Vec2{})).when(placed != 0)
	}
	if m.Unlit || m.Emissive == (mgl32.Vec3{}) {
		f &^= hasEmissiveMap
	} else {
		f |= isEmissive
	}
	return f &^ tangentFeatures.when(s.Tangents == nil && f&hasWorldTiling == 0)
}

// solidAlpha mirrors that of mesh_fragment.glsl.
const solidAlpha = 0.95

// skips reports whether the pass leaves a part out.
func (pass *meshPass) skips(f features) bool {
	return pass.features&drawsSolidParts != 0 && f&hasSolidParts == 0 || pass.program == depthProgram && f&isClear != 0
}

// variant leaves out every feature that the pass would not show, which keeps
// both the shaders and the number of pipelines small.
func (pass *meshPass) variant(f features) variant {
	v := variant{program: pass.program, features: (f | pass.features) &^ notForShaders, State: pass.state}
	switch {
	case pass.program != shadedProgram:
		// A see-through surface casts shadows where it is mostly opaque. Shadow maps are kept, so they do not scroll.
		cut := !pass.solid && (f&isMasked != 0 || f&isBlended != 0 && pass.program == depthProgram)
		v.features = f&shapeFeatures | (f&(cutFeatures|isBlended)|isMasked).when(cut)&^scrolls.when(v.Depth == vk.ShadowDepth)
		if cut && pass.program == depthProgram {
			v.program = cutoutProgram
		}
		return v
	case v.features&(showsWeights|showsLevels) != 0:
		v.features, v.Blend = f&shapeFeatures|pass.features, vk.Replace
	case v.features&showsNormals != 0:
		v.features &= shapeFeatures | cutFeatures | pass.features | hasNormalMap | isDoubleSided | hasLayers
	case v.features&showsChannel != 0:
		v.features = v.features&(shapeFeatures|cutFeatures|pass.features|hasMetalRoughMap|hasLayers|hasWorldGrid) | hasUVs.when(f&offersUVs != 0)
	case v.features&isUnlit != 0:
		v.features &^= lightFeatures
	case v.features&showsIndirect != 0:
		v.features &^= lobeFeatures | hasOcclusion.when(f&(isBlended|hasTransmission) != 0)
	case v.features&(isBlended|hasTransmission) != 0:
		v.features &^= hasOcclusion // which belongs to what lies behind
	}
	switch {
	case v.features&isBlended != 0 && v.features&isUnlit == 0:
		v.Blend = vk.Cover // see hdr.glsl
	case v.features&(isBlended|showsWeights) != 0:
	case v.features&isWater != 0:
		v.Blend = vk.Replace
	default:
		v.Blend, v.Depth = vk.Replace, vk.WriteDepth
	}
	switch {
	case v.features&hasLayers != 0:
		v.program = layeredProgram
	case v.features&lobeFeatures != 0:
		v.program = extendedProgram
	case pass.relays && v.features&(isUnlit|showsNormals|showsLevels) == 0:
		v.program = relayedProgram
	case v.features&(hasUVs|hasWorldTiling) == 0:
		v.program = plainProgram
	}
	if v.features&isMasked != 0 && v.Samples > 1 {
		v.program, v.features = maskedPrograms[v.program], v.features|isMultisampled
	}
	return v
}

// draw records a range of the picture's commands. Those that need the same state
// and material go in one call, and a pass that reads no material ignores that.
func (pass *meshPass) draw(p *picture, commands span) {
	f, t := p.f, &p.tables
	var state drawState
	var bound *material
	var ready, readsMaterial bool
	for i, end := commands.start, commands.start+commands.count; i < end && !f.Fail(nil); {
		part := &t.parts[i]
		if i == commands.start || part.drawState != state {
			v := pass.variant(part.features)
			if state, ready, readsMaterial = part.drawState, !pass.skips(part.features) && p.use(v), v.features&(isShaded|isMasked) != 0; ready {
				pass.setState(p, part)
			}
		}
		count := 1
		for ; i+count < end && t.parts[i+count].drawState == state && pass.features&showsWeights == 0; count++ {
			if readsMaterial && t.parts[i+count].material != part.material {
				break
			}
		}
		if ready {
			if m := part.material; m != bound && (readsMaterial || bound == nil) {
				pass.bindMaterial(p, m)
				bound = m
			}
			if pass.features&showsWeights != 0 {
				pass.setState(p, part)
			}
			t.call(p, i, count)
		}
		i += count
	}
}

func (pass *meshPass) bindMaterial(p *picture, m *material) {
	if !m.isCurrent(&p.gpu.content, p.quality.anisotropy) && !p.f.Fail(nil) {
		p.gpu.prepareMaterial(p.f, m, p.quality.anisotropy)
	}
	if p.f.Bind(m.set); m.furtherSet != (vk.Set{}) {
		p.f.Bind(m.furtherSet)
	}
	if m.lobes != 0 && pass.backdrop != (vk.Set{}) {
		p.f.Bind(pass.backdrop)
	}
}

func (pass *meshPass) setState(p *picture, part *commandPart) {
	f, constants := p.f, passConstants{color: pass.color, joint: pass.joint}
	if pool := part.pool; pool != nil {
		f.Faces(part.cullBack && !pass.bothSides, part.clockwise)
		f.Vertices(0, vk.Slice{Buffer: p.tables.recordBuffer.buffer})
		f.Vertices(1, pool.streams[:]...)
		f.Indices(pool.indices, 4)
		constants.rig = int32(part.mesh.rig.start - rigTexels*part.mesh.vertices.start)
	} else {
		// Specks read no stream, but each must have a buffer.
		q := vk.Slice{Buffer: p.gpu.content.quads}
		f.Vertices(0, q, q, q, q, q, q, q)
		f.Indices(q, 2)
	}
	f.Push(vk.BytesOf(&constants))
}

// call runs some commands that share all state.
func (t *drawTables) call(p *picture, first, count int) {
	if t.parts[first].pool == nil || count > 1 && p.gpu.Limits.MultiDraw {
		p.f.DrawIndirect(t.commandBuffer.buffer, first, count)
		p.stats.Draws++
		return
	}
	for _, c := range t.commands[first : first+count] {
		p.f.DrawIndexed(int(c.FirstIndex), int(c.Indices), int(c.BaseVertex), int(c.FirstInstance), int(c.Instances))
		p.stats.Draws++
	}
}
