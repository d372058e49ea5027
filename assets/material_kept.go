package assets

// KeptMaterial is what a glTF material holds that is not drawn. An export writes it again.
type KeptMaterial struct {
	Extras     string // custom properties, as a JSON object
	Extensions []MaterialExtension

	// Glass is set when the material's AlphaBlend only stands in for transmission. The file has it
	// opaque, with an alpha of Alpha.
	Glass bool
	Alpha float32
}

// MaterialExtension is one member of a glTF material's "extensions".
type MaterialExtension struct {
	Name string
	JSON string // as in the file, so its texture indices mean nothing
	Maps []ExtensionMap
}

// ExtensionMap is the texture that a member of an extension refers to.
type ExtensionMap struct {
	Member  string
	Texture Texture
}

// allMaps returns the textures of Maps and then those that are only kept.
func (m *Material) allMaps() []*Texture {
	own := m.Maps()
	all := own[:]
	if m.Kept != nil {
		for _, extension := range m.Kept.Extensions {
			for i := range extension.Maps {
				all = append(all, &extension.Maps[i].Texture)
			}
		}
	}
	return all
}
