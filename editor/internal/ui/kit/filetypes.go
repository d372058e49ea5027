package kit

import (
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

var fileTypes = []struct {
	name     string
	icon     Icon
	color    Color
	suffixes []string
}{
	{"scene", IconScene, ColorPrefab, []string{".scene.yaml"}},
	{"material", IconMaterial, ColorError, []string{".material.yaml"}},
	{"model", IconModel, ColorAccent, catalog.Model.Extensions()},
	{"image", IconTexture, ColorSuccess, catalog.Image.Extensions()},
}

// FileIcon picks the icon and colour for a file by its name.
func FileIcon(name string) (Icon, Color) {
	for _, t := range fileTypes {
		if HasSuffix(name, t.suffixes) {
			return t.icon, t.color
		}
	}
	return IconFile, ColorDim
}

// Suffixes lists how the files of a type of asset end. It is nil for an unknown type, which stands for any file.
func Suffixes(assetType string) []string {
	for _, t := range fileTypes {
		if t.name == assetType {
			return t.suffixes
		}
	}
	return nil
}

// HasSuffix reports whether a name ends in one of the suffixes, in any letter case. No suffixes allow any name.
func HasSuffix(name string, suffixes []string) bool {
	name = strings.ToLower(name)
	return len(suffixes) == 0 || slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
