package assimp

// #include "library.h"
import "C"

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/imported"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// materialUse is one of Assimp's materials on a surface with or without vertex colours.
type materialUse struct {
	index   int
	painted bool
}

type propertyKey struct {
	name    string
	texture C.uint
}

// properties holds a material's values, and those of the first texture of each type.
type properties map[propertyKey]*C.struct_aiMaterialProperty

func readProperties(source *C.struct_aiMaterial) properties {
	p := properties{}
	for _, property := range list(source.mProperties, source.mNumProperties) {
		if property.mIndex == 0 {
			p[propertyKey{text(&property.mKey), property.mSemantic}] = property
		}
	}
	return p
}

// numbers returns at least count numbers of a property, or nil.
func (p properties) numbers(name string, texture C.uint, count int) (values []float32) {
	property := p[propertyKey{name, texture}]
	if property == nil {
		return nil
	}
	switch data := unsafe.Pointer(property.mData); property.mType {
	case C.aiPTI_Float:
		values = list((*float32)(data), property.mDataLength/4)
	case C.aiPTI_Integer:
		values = mapped(list((*int32)(data), property.mDataLength/4), func(v int32) float32 { return float32(v) })
	case C.aiPTI_Buffer:
		if values = list((*float32)(data), property.mDataLength/4); count == 1 && property.mDataLength > 0 {
			values = []float32{float32(*(*uint8)(data))} // a bool or an enumeration
		}
	}
	if len(values) < count {
		return nil
	}
	return values
}

func (p properties) number(name string, texture C.uint, fallback float32) float32 {
	return append(slices.Clip(p.numbers(name, texture, 1)), fallback)[0]
}

func (p properties) color(name string, fallback mgl32.Vec3) mgl32.Vec3 {
	if values := p.numbers(name, 0, 3); values != nil {
		return mgl32.Vec3(values)
	}
	return fallback
}

func (p properties) text(name string, texture C.uint) string {
	if property := p[propertyKey{name, texture}]; property != nil && property.mType == C.aiPTI_String {
		var value C.struct_aiString
		copy(unsafe.Slice((*byte)(unsafe.Pointer(&value)), unsafe.Sizeof(value)), list((*byte)(unsafe.Pointer(property.mData)), property.mDataLength))
		return text(&value)
	}
	return ""
}

// material returns the model's index for a material, and converts it on first use.
func (c *converter) material(use materialUse) int {
	p := readProperties(list(c.scene.mMaterials, c.scene.mNumMaterials)[use.index])
	m := assets.DefaultMaterial()
	m.Name = p.text("?mat.name", 0)
	madeUp := m.Name == "DefaultMaterial" || m.Name == "" && len(p.text("$tex.file", C.aiTextureType_DIFFUSE)) == 0
	if use.painted = use.painted && madeUp; madeUp && !use.painted {
		return assets.None
	}
	if index, known := c.used[use]; known {
		return index
	}
	var separate separateMaps
	if madeUp {
		m.Name, m.Color = "Vertex colours", mgl32.Vec4{1, 1, 1, 1}
	} else {
		c.readFactors(&m, p)
		separate = c.readMaps(&m, p)
	}
	return c.add(use, m, separate)
}

func (c *converter) add(use materialUse, m assets.Material, separate separateMaps) int {
	c.used[use] = len(c.model.Materials)
	c.model.Materials, c.maps = append(c.model.Materials, m), append(c.maps, separate)
	return c.used[use]
}

func (c *converter) readFactors(m *assets.Material, p properties) {
	opacity := p.number("$mat.opacity", 0, 1)
	if opacity <= 0 {
		opacity = 1 // exporters disagree about which end is clear, and nobody models the invisible
	}
	if m.Color = p.color("$clr.diffuse", m.Color.Vec3()).Vec4(opacity); opacity < 0.999 {
		m.Alpha = assets.AlphaBlend
	}
	m.Emissive = p.color("$clr.emissive", mgl32.Vec3{})
	m.DoubleSided = p.number("$mat.twosided", 0, 0) != 0
	phong := imported.NewMaterial("")
	phong.SetShininess(float64(p.number("$mat.shininess", 0, 0)), 100)
	m.Roughness = phong.Roughness
}

func (c *converter) readMaps(m *assets.Material, p properties) separateMaps {
	m.ColorMap, m.EmissiveMap = c.texture(p, C.aiTextureType_DIFFUSE), c.texture(p, C.aiTextureType_EMISSIVE)
	m.NormalMap = c.texture(p, C.aiTextureType_NORMALS, C.aiTextureType_HEIGHT)
	return separateMaps{c.texture(p, C.aiTextureType_OPACITY), c.texture(p, C.aiTextureType_SHININESS), c.texture(p, C.aiTextureType_REFLECTION)}
}

// texture returns the material's texture of the first of the types that it has.
func (c *converter) texture(p properties, types ...C.uint) assets.Texture {
	for _, kind := range types {
		name := strings.Trim(p.text("$tex.file", kind), `" `)
		if name == "" {
			continue
		}
		t := assets.NewTexture(c.image(name))
		wraps := map[float32]assets.Wrap{C.aiTextureMapMode_Clamp: assets.WrapClamp, C.aiTextureMapMode_Mirror: assets.WrapMirror}
		t.Sampler.WrapU, t.Sampler.WrapV = wraps[p.number("$tex.mapmodeu", kind, 0)], wraps[p.number("$tex.mapmodev", kind, 0)]
		if p.number("$tex.uvwsrc", kind, 0) == 1 {
			t.UVSet = 1
		}
		if v := p.numbers("$tex.uvtrafo", kind, 4); v != nil && v[2] != 0 && v[3] != 0 {
			t.Offset, t.Scale = mgl32.Vec2{v[0], 1 - v[3] - v[1]}, mgl32.Vec2{v[2], v[3]} // with V flipped
		}
		return t
	}
	return assets.Texture{}
}

func (c *converter) image(name string) *assets.Image {
	if c.images[name] != nil {
		return c.images[name]
	}
	img := &assets.Image{Name: name}
	for i, embedded := range list(c.scene.mTextures, c.scene.mNumTextures) {
		base := path.Base(vfs.Slash(text(&embedded.mFilename)))
		// A height of zero marks an image file, with its size as the width.
		if embedded.mHeight == 0 && embedded.mWidth > 0 && (name == "*"+strconv.Itoa(i) || img.Source == nil && base == path.Base(vfs.Slash(name))) {
			img = &assets.Image{Name: base, Source: list((*byte)(embedded.pcData), embedded.mWidth)}
			if base == "." {
				img.Name = fmt.Sprint("image ", i)
			}
		}
	}
	c.images[name] = img
	return img
}
