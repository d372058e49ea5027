package assets

// KeptMaterial is what a glTF material holds that is not drawn. An export writes it again.
type KeptMaterial struct {
	Extras     string // custom properties, as a JSON object
	Extensions []MaterialExtension
}

// MaterialExtension is one member of a glTF material's "extensions".
type MaterialExtension struct {
	Name string
	JSON string // as in the file but for what [Extensions] holds; its texture indices mean nothing
	Maps []ExtensionMap
}

// ExtensionMap is the texture that a member of an extension refers to.
type ExtensionMap struct {
	Member  string
	Texture Texture
}

// allMaps returns the textures of Maps, of the extensions, and those that are only kept.
func (m *Material) allMaps() []*Texture {
	own := m.Maps()
	all := own[:]
	if m.Extensions != nil {
		more := m.Extensions.Maps()
		all = append(all, more[:]...)
	}
	if m.Kept != nil {
		for _, extension := range m.Kept.Extensions {
			for i := range extension.Maps {
				all = append(all, &extension.Maps[i].Texture)
			}
		}
	}
	return all
}
