package inspectops

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
)

// MaterialSuffix ends the name of every material file.
const MaterialSuffix = ".material.yaml"

func runSaveMaterial(d *core.Document, args core.Args) (any, error) {
	defer d.AsAuthored()()
	if err := args.Count(1, 2); err != nil {
		return nil, err
	}
	entities, err := selected(d)
	if err != nil {
		return nil, err
	}
	file, err := projectPath(d, args.Words[0])
	if err != nil {
		return nil, err
	}
	return file, d.Edit("Save "+path.Base(file), func(tx *core.Tx) error {
		if len(args.Words) == 2 {
			return saveSlot(tx, entities, args.Words[1], file)
		}
		return saveComponent(tx, entities, file)
	})
}

// projectPath is how the scene will refer to a new material file.
func projectPath(d *core.Document, file string) (string, error) {
	if !strings.HasSuffix(file, MaterialSuffix) {
		return "", fmt.Errorf("%s: the name of a material ends in %s", file, MaterialSuffix)
	}
	if filepath.IsAbs(file) && d.Root() != "" {
		relative, err := filepath.Rel(d.Root(), file)
		if err != nil || !filepath.IsLocal(relative) {
			return "", fmt.Errorf("%s is outside the project, %s", file, d.Root())
		}
		file = relative
	}
	return filepath.ToSlash(filepath.Clean(file)), nil
}

func saveComponent(tx *core.Tx, entities []ecs.Entity, file string) error {
	w, active := tx.World(), entities[len(entities)-1]
	schema := w.Registry.Lookup("material")
	own := w.Materials.Get(active)
	if own == nil {
		return fmt.Errorf("%q has no material component", w.Name(active))
	}
	m := &Material{File: materialfile.Default()}
	if !own.Asset.IsZero() {
		var err error
		if m, err = ReadMaterial(tx.Document(), own.Asset); err != nil {
			return err
		}
	} else {
		for _, f := range MaterialFields() {
			if same := schema.Field(f.Name); same != nil && same.Kind == f.Kind {
				if err := m.Set(f, w.Get(active, same)); err != nil {
					return err
				}
			}
		}
		finished := engine.SurfaceMaterial(assets.Material{}, own, nil, tx.Document().Library())
		if finished.Extensions != nil {
			if !own.Tint {
				m.Metallic, m.Roughness = short(finished.Metallic), short(finished.Roughness)
			}
			setExtensions(&m.File, finished.Extensions)
		}
		if own.Grid || own.Tint {
			tx.Warn("A material file has no grid or tint, so %s is without them.", path.Base(file))
		}
	}
	ref, err := writeAsset(tx, file, materialfile.Format(m.File))
	if err != nil {
		return err
	}
	uses := component{schema: schema}
	for _, f := range schema.Fields {
		uses.values = append(uses.values, f.Default)
	}
	uses.values[schema.Field("asset").Index()] = engine.AssetValue(ref)
	for _, e := range entities {
		if err := uses.giveTo(tx, e); err != nil {
			return err
		}
	}
	return nil
}

// saveSlot writes one of a model's own materials as a file, with its images beside it.
func saveSlot(tx *core.Tx, entities []ecs.Entity, slot, file string) error {
	own, err := slotMaterial(tx.Document(), entities[len(entities)-1], slot)
	if err != nil {
		return err
	}
	f := fileOf(own)
	refs := []*materialfile.Ref{&f.Texture, &f.MetalRoughMap, &f.NormalMap, &f.OcclusionMap, &f.EmissiveMap}
	roles := []string{"color", "metal_rough", "normal", "occlusion", "emissive"}
	maps := own.Maps()
	textures := maps[:]
	if own.Extensions != nil {
		for _, p := range own.Extensions.Parameters() {
			if field, _ := f.Field(p.Key); p.Map != nil {
				refs, roles, textures = append(refs, field.Value.(*materialfile.Ref)), append(roles, strings.TrimSuffix(p.Key, "_map")), append(textures, p.Map)
			}
		}
	}
	if !placedAlike(textures) {
		tx.Warn("A material file has one tiling and UV set for all its images, so %s looks different from the model's own.", path.Base(file))
	}
	written := map[*assets.Image]assets.Ref{}
	for i, texture := range textures {
		if texture.Image == nil || texture.Image.HDR != nil {
			continue
		}
		if written[texture.Image].IsZero() {
			stem := strings.TrimSuffix(file, MaterialSuffix) + "_" + roles[i]
			if written[texture.Image], err = writeImage(tx, stem, texture.Image); err != nil {
				return err
			}
		}
		*refs[i] = materialfile.Ref(written[texture.Image])
	}
	ref, err := writeAsset(tx, file, materialfile.Format(f))
	if err != nil {
		return err
	}
	return setSlot(tx, entities, slot, ref)
}

func placedAlike(textures []*assets.Texture) bool {
	used := slices.DeleteFunc(slices.Clone(textures), func(t *assets.Texture) bool { return t.Image == nil })
	return !slices.ContainsFunc(used, func(t *assets.Texture) bool { return t.Transform() != used[0].Transform() || t.UVSet != used[0].UVSet })
}

// writeAsset gives the file an id too, so that references follow it when it moves.
func writeAsset(tx *core.Tx, file string, content []byte) (assets.Ref, error) {
	if err := tx.WriteFile(file, content); err != nil {
		return assets.Ref{}, err
	}
	return tx.Identify(file)
}

// writeImage picks a name that no other file has.
func writeImage(tx *core.Tx, stem string, img *assets.Image) (assets.Ref, error) {
	extension := ".png"
	data, err := img.File()
	switch {
	case err != nil:
		return assets.Ref{}, err
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		extension = ".jpg"
	case !bytes.HasPrefix(data, []byte("\x89PNG")):
		pix, err := img.Pixels()
		if err != nil {
			return assets.Ref{}, err
		}
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, &image.NRGBA{Pix: pix, Stride: 4 * img.Width, Rect: image.Rect(0, 0, img.Width, img.Height)}); err != nil {
			return assets.Ref{}, err
		}
		data = encoded.Bytes()
	}
	name := stem + extension
	for n := 2; ; n++ {
		if _, _, err := tx.Document().Library().Resolve(assets.Ref{Path: name}); err != nil {
			return writeAsset(tx, name, data)
		}
		name = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
}

// fileOf converts all of a material but its images.
func fileOf(m *assets.Material) materialfile.File {
	f := materialfile.Default()
	strength := max(m.Emissive[0], m.Emissive[1], m.Emissive[2], 1)
	f.Color, f.Emissive, f.EmissiveStrength = encodeColor(m.Color), encodeColor(m.Emissive.Mul(1/strength).Vec4(1)), short(strength)
	f.Metallic, f.Roughness, f.Unlit, f.DoubleSided = short(m.Metallic), short(m.Roughness), m.Unlit, m.DoubleSided
	f.NormalScale, f.OcclusionStrength = short(m.NormalScale), short(m.OcclusionStrength)
	switch {
	case m.Alpha == assets.AlphaBlend:
		f.Alpha = "blend"
	case m.Alpha == assets.AlphaMask:
		f.Alpha, f.AlphaCutoff = "mask", min(short(m.AlphaCutoff), 1)
	case m.Color[3] < 1 || m.ColorMap.Image != nil && !m.ColorMap.Image.Opaque:
		f.Alpha = "opaque"
	}
	if m.Extensions != nil {
		setExtensions(&f, m.Extensions)
	}
	// A file has one transform for all its images.
	if t := cmp.Or(m.ColorMap, m.NormalMap, m.MetalRoughMap); t.Image != nil {
		f.Tiling, f.Offset = [2]float64{short(t.Scale[0]), short(t.Scale[1])}, [2]float64{short(t.Offset[0]), short(t.Offset[1])}
		f.Rotation = short(mgl32.RadToDeg(t.Rotation))
		f.Wrap = map[assets.Wrap]string{assets.WrapRepeat: "repeat", assets.WrapClamp: "clamp", assets.WrapMirror: "mirror"}[t.Sampler.WrapU]
		if t.Sampler.NearestMag {
			f.Filter = "nearest"
		}
		if t.UVSet == 1 {
			f.UVSet = "second"
		}
	}
	return f
}

func short(v float32) float64 { return math.Round(float64(v)*1e4) / 1e4 }

// setExtensions converts all of x but its images.
func setExtensions(f *materialfile.File, x *assets.Extensions) {
	for _, p := range x.Parameters() {
		field, _ := f.Field(p.Key)
		switch value := field.Value.(type) {
		case *float64:
			*value = short(*p.Number)
		case *materialfile.Color:
			*value = encodeColor(p.Color.Vec4(1))
		}
	}
	f.Water, f.AnisotropyRotation = x.Water, math.Round(float64(mgl32.RadToDeg(x.AnisotropyRotation))*100)/100
}

// encodeColor turns linear light into sRGB.
func encodeColor(linear mgl32.Vec4) (c materialfile.Color) {
	for i, channel := range linear {
		v := min(max(float64(channel), 0), 1)
		switch {
		case i == 3:
		case v <= 0.0031308:
			v *= 12.92
		default:
			v = 1.055*math.Pow(v, 1/2.4) - 0.055
		}
		c[i] = uint8(v*255 + 0.5)
	}
	return c
}
