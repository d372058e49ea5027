package assets

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

func (d *load) material(ctx context.Context, data []byte) (*Material, error) {
	if catalog.TypeOf(d.path) != catalog.Material {
		return nil, fmt.Errorf("%s: it is not a material: the name of one ends in .material.yaml", d.path)
	}
	f, warnings, err := materialfile.Parse(d.path, data)
	if err != nil {
		return nil, err
	}
	d.warnings = warnings
	m := &Material{
		Name: catalog.Stem(d.path), Color: linearColor(f.Color), Metallic: float32(f.Metallic), Roughness: float32(f.Roughness),
		Emissive:    linearColor(f.Emissive).Vec3().Mul(float32(f.EmissiveStrength)),
		NormalScale: float32(f.NormalScale), OcclusionStrength: float32(f.OcclusionStrength),
		AlphaCutoff: float32(f.AlphaCutoff), DoubleSided: f.DoubleSided, Unlit: f.Unlit,
	}
	m.Scroll, m.WorldTiling = mgl32.Vec2{float32(f.Scroll[0]), float32(f.Scroll[1])}, f.WorldTiling
	var wanted []*wantedImage
	var textures []*Texture
	want := func(ref materialfile.Ref, texture *Texture) {
		if ref != (materialfile.Ref{}) {
			wanted, textures = append(wanted, d.wantFile(d.resolveTexture(Ref(ref)))), append(textures, texture)
		}
	}
	for i, ref := range []materialfile.Ref{f.Texture, f.MetalRoughMap, f.NormalMap, f.OcclusionMap, f.EmissiveMap} {
		want(ref, m.Maps()[i])
	}
	x := &Extensions{Water: f.Water}
	for _, p := range x.Parameters() {
		field, _ := f.Field(p.Key)
		switch value := field.Value.(type) {
		case *float64:
			*p.Number = float32(*value)
		case *materialfile.Color:
			*p.Color = linearColor(*value).Vec3()
		case *materialfile.Ref:
			want(*value, p.Map)
		}
	}
	x.AnisotropyRotation = mgl32.DegToRad(x.AnisotropyRotation)
	if err := d.decodeAll(ctx, wanted); err != nil {
		return nil, fmt.Errorf("%s: %w", d.path, err)
	}
	for i, w := range wanted {
		if w.image != nil {
			*textures[i] = fileTexture(&f, w.image)
		}
	}
	m.Extensions = x.orNil()
	switch auto := f.Alpha == "auto"; {
	case f.Alpha == "blend", auto && m.Color[3] < 1:
		m.Alpha = AlphaBlend
	case f.Alpha == "mask", auto && m.ColorMap.Image != nil && !m.ColorMap.Image.Opaque:
		m.Alpha = AlphaMask
	}
	return m, nil
}

func (d *load) resolveTexture(ref Ref) (string, error) {
	found := track(d, func() catalog.Dependency {
		// A material outside the project is relative to a root that is not known: the nearest that fits.
		for dir := d.path; vfs.IsAbs(dir) && dir != path.Dir(dir); {
			dir = path.Dir(dir)
			if found := d.library.files.Locate(path.Join(dir, vfs.Slash(ref.Path))); found != "" {
				return catalog.Dependency{Path: found}
			}
		}
		found, note, err := d.library.Resolve(ref)
		if err != nil {
			note = err.Error()
		}
		return catalog.Dependency{Path: found, Note: note}
	})
	if found.Path == "" {
		return "", errors.New(found.Note)
	}
	if found.Note != "" {
		d.warnings = append(d.warnings, found.Note)
	}
	return found.Path, nil
}

func fileTexture(f *materialfile.File, img *Image) Texture {
	wrap, nearest := map[string]Wrap{"clamp": WrapClamp, "mirror": WrapMirror}[f.Wrap], f.Filter == "nearest"
	t := Texture{
		Image: img, Sampler: Sampler{WrapU: wrap, WrapV: wrap, NearestMag: nearest, NearestMin: nearest},
		Offset:   mgl32.Vec2{float32(f.Offset[0]), float32(f.Offset[1])},
		Scale:    mgl32.Vec2{float32(f.Tiling[0]), float32(f.Tiling[1])},
		Rotation: mgl32.DegToRad(float32(f.Rotation)),
	}
	if f.UVSet == "second" {
		t.UVSet = 1
	}
	return t
}

func linearColor(c materialfile.Color) mgl32.Vec4 {
	out := mgl32.Vec4{3: float32(c[3]) / 255}
	for i, channel := range c[:3] {
		if v := float64(channel) / 255; v <= 0.04045 {
			out[i] = float32(v / 12.92)
		} else {
			out[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return out
}
