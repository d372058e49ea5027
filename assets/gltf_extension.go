package assets

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets/internal/gltf"
)

// gltfExtensions are those whose meaning the model holds.
var gltfExtensions = []string{
	"KHR_lights_punctual", "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_texture_transform",
	"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_texture_basisu", "MSFT_texture_dds",
	"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression",
}

const (
	transmissionExtension = "KHR_materials_transmission"
	glossinessExtension   = "KHR_materials_pbrSpecularGlossiness"
)

// keptForExport reports whether a material carries an extension through unchanged. By glTF's
// conventions such an extension refers to nothing in the file but textures.
func keptForExport(extension string) bool {
	return strings.Contains(extension, "_materials_") && !slices.Contains(gltfExtensions, extension) &&
		extension != glossinessExtension && extension != "KHR_materials_variants"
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
		case slices.Contains(gltfExtensions, name):
			continue
		case required && !changesOnlyLook(name):
			return fmt.Errorf("it requires the extension %s, which is not supported; export it without", name)
		case name == transmissionExtension, name == glossinessExtension: // materials approximate them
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

// keep returns what a material holds beyond the fields of [Material], or nil.
func (g *gltfImport) keep(source *gltf.Material) (*KeptMaterial, error) {
	kept := KeptMaterial{Extras: g.extras(source.Extras)}
	for _, name := range slices.Sorted(maps.Keys(source.Extensions)) {
		var members map[string]json.RawMessage
		if !keptForExport(name) || json.Unmarshal(source.Extensions[name], &members) != nil {
			continue
		}
		extension := MaterialExtension{Name: name, JSON: string(source.Extensions[name])}
		for _, member := range slices.Sorted(maps.Keys(members)) {
			var use gltf.TextureUse
			if !strings.HasSuffix(member, "Texture") || json.Unmarshal(members[member], &use) != nil || !use.Index.Set {
				continue
			}
			texture, err := g.texture(&use)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			extension.Maps = append(extension.Maps, ExtensionMap{member, texture})
		}
		kept.Extensions = append(kept.Extensions, extension)
	}
	if kept.Extras == "" && kept.Extensions == nil {
		return nil, nil
	}
	return &kept, nil
}
