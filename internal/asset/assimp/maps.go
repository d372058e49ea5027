package assimp

import (
	"cmp"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// separateMaps are the grey images that glTF's material holds as channels of other images.
type separateMaps struct{ Opacity, Gloss, Reflection assets.Texture }

// packMaps runs in the parent, which alone can read image files.
func packMaps(m *assets.Model, maps []separateMaps, read func(string) ([]byte, error)) (warnings []string) {
	packer := imported.Packer{Read: read}
	to, from := map[*assets.Image]*imported.Image{nil: nil}, map[*imported.Image]*assets.Image{}
	mapOf := func(t assets.Texture) imported.Map {
		if _, known := to[t.Image]; !known {
			to[t.Image] = &imported.Image{Name: t.Image.Name, Data: t.Image.Source}
			from[to[t.Image]] = t.Image
		}
		return imported.Map{Image: to[t.Image]}
	}
	show := func(place assets.Texture, img *imported.Image) assets.Texture {
		if img == nil {
			return assets.Texture{}
		}
		if from[img] == nil {
			from[img] = &assets.Image{Name: img.Name, Source: img.Data}
		}
		place.Image = from[img]
		return place
	}
	for i, s := range maps {
		out := &m.Materials[i]
		p := imported.Material{
			Color: out.Color, Emissive: out.Emissive, Roughness: out.Roughness, Alpha: imported.Alpha(out.Alpha),
			ColorMap: mapOf(out.ColorMap), EmissiveMap: mapOf(out.EmissiveMap), OpacityMap: mapOf(s.Opacity),
			RoughnessMap: mapOf(s.Gloss).IfNamed("rough"), MetallicMap: mapOf(s.Reflection).IfNamed("metal"),
		}
		packer.Pack(&p)
		out.Color, out.Emissive, out.Roughness, out.Metallic, out.Alpha = p.Color, p.Emissive, p.Roughness, p.Metallic, assets.AlphaMode(p.Alpha)
		out.ColorMap, out.MetalRoughMap = show(cmp.Or(out.ColorMap, s.Opacity), p.ColorMap.Image), show(cmp.Or(s.Gloss, s.Reflection), p.MetalRoughMap.Image)
	}
	return packer.Warnings
}
