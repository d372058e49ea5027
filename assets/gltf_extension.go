package assets

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets/internal/gltf"
)

// gltfExtensions are those whose meaning the model holds.
var gltfExtensions = []string{
	"KHR_lights_punctual", "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_texture_transform",
	"KHR_materials_variants", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_texture_basisu", "MSFT_texture_dds",
	"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_animation_pointer",
}

const glossinessExtension = "KHR_materials_pbrSpecularGlossiness"

// keptForExport reports whether a material carries an extension through unchanged. By glTF's
// conventions such an extension refers to nothing in the file but textures.
func keptForExport(extension string) bool {
	return strings.Contains(extension, "_materials_") && !slices.Contains(gltfExtensions, extension) && extension != glossinessExtension
}

// changesOnlyLook reports whether the geometry can be read without an extension.
func changesOnlyLook(extension string) bool {
	_, name, _ := strings.Cut(strings.ToLower(extension), "_")
	subject, _, _ := strings.Cut(name, "_")
	return strings.HasPrefix(extension, "VRM") || slices.Contains([]string{
		"materials", "material", "texture", "lights", "light", "techniques", "blend", "packing", "environment",
		"xmp", "animation", "node", "lod", "audio", "primitive",
	}, subject)
}

func (g *gltfImport) extensions() error {
	for _, name := range slices.Concat(g.ExtensionsRequired, g.ExtensionsUsed) {
		required := slices.Contains(g.ExtensionsRequired, name)
		switch {
		case slices.Contains(gltfExtensions, name), drawsExtension(name):
			continue
		case required && !changesOnlyLook(name):
			return fmt.Errorf("it requires the extension %s, which is not supported; export it without", name)
		case name == glossinessExtension: // materials approximate it
		case required:
			g.model.warn("it requires the extension %s, which is ignored, so it may look different", name)
		default:
			g.model.warn("the extension %s is ignored", name)
		}
		if !keptForExport(name) {
			g.model.omit("the extension %s", name)
		}
	}
	return nil
}

// omit notes something in the file that the model does not hold.
func (m *Model) omit(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(m.Omitted) < maxWarnings && !slices.Contains(m.Omitted, text) {
		m.Omitted = append(m.Omitted, text)
	}
}

// extras returns custom properties as compact JSON. The specification lets them be any value, but advises an object.
func (g *gltfImport) extras(raw json.RawMessage) string {
	var text bytes.Buffer
	if json.Compact(&text, raw) != nil || text.String() == "{}" || text.String() == "null" {
		return ""
	}
	if text.Bytes()[0] != '{' {
		g.model.omit("extras that are not JSON objects")
		return ""
	}
	return text.String()
}

// omitExtras notes custom properties in a place where the model holds none.
func (g *gltfImport) omitExtras(raw json.RawMessage, owners string) {
	if g.extras(raw) != "" {
		g.model.omit("the extras of %s", owners)
	}
}

// materialExtensions returns what is drawn of a material's further extensions, and what is only kept. Each may be nil.
func (g *gltfImport) materialExtensions(source *gltf.Material) (*Extensions, *KeptMaterial, error) {
	drawn, kept := DefaultExtensions(), KeptMaterial{Extras: g.extras(source.Extras)}
	for _, name := range slices.Sorted(maps.Keys(source.Extensions)) {
		var members map[string]json.RawMessage
		if !keptForExport(name) || json.Unmarshal(source.Extensions[name], &members) != nil {
			continue
		}
		for _, p := range drawn.Parameters() {
			if text := members[p.Member]; p.Extension == name && text != nil {
				if err := g.parameter(&drawn, p, text); err != nil {
					return nil, nil, fmt.Errorf("%s: %s: %w", name, p.Member, err)
				}
				delete(members, p.Member)
			}
		}
		extension, err := g.keep(name, members)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
		kept.Extensions = append(kept.Extensions, extension)
	}
	if kept.Extras == "" && kept.Extensions == nil {
		return nil, nil, nil
	}
	return drawn.orNil(), &kept, nil
}

func (g *gltfImport) parameter(x *Extensions, p Parameter, text json.RawMessage) (err error) {
	// Numbers are read wide, since exporters write "infinity" as the largest double.
	switch {
	case p.Number != nil:
		number := float64(*p.Number)
		err = json.Unmarshal(text, &number)
		if *p.Number = float32(number); p.Number == &x.AttenuationDistance && number > float64(p.Max) {
			*p.Number = 0
		}
	case p.Color != nil:
		color := mgl64.Vec3{float64(p.Color[0]), float64(p.Color[1]), float64(p.Color[2])}
		err = json.Unmarshal(text, &color)
		*p.Color = narrow(color)
	default:
		var use gltf.TextureUse
		if err = json.Unmarshal(text, &use); err == nil {
			*p.Map, err = g.texture(&use)
		}
		if p.Map == &x.ClearcoatNormalMap {
			x.ClearcoatNormalScale = gltf.Or(use.Scale, 1)
		}
	}
	return err
}

func (g *gltfImport) keep(name string, members map[string]json.RawMessage) (MaterialExtension, error) {
	text, err := json.Marshal(members)
	extension := MaterialExtension{Name: name, JSON: string(text)}
	for _, member := range slices.Sorted(maps.Keys(members)) {
		var use gltf.TextureUse
		if !strings.HasSuffix(member, "Texture") || json.Unmarshal(members[member], &use) != nil || !use.Index.Set {
			continue
		}
		texture, err := g.texture(&use)
		if err != nil {
			return extension, err
		}
		extension.Maps = append(extension.Maps, ExtensionMap{member, texture})
	}
	return extension, err
}

// drawsExtension reports whether [Extensions] holds a material extension.
func drawsExtension(name string) bool {
	return name != "" && slices.ContainsFunc(new(Extensions).Parameters(), func(p Parameter) bool { return p.Extension == name })
}
