package catalog

import (
	"path"
	"strings"
)

// Type is the kind of an asset, told from its name.
type Type uint8

// The types. Support files are a model's buffers and material libraries, and the file that stands for a terrain.
const (
	Unknown Type = iota
	Folder
	Model
	Image
	Material
	Scene
	Support
)

func (t Type) String() string {
	return [...]string{"file", "folder", "model", "image", "material", "scene", "support file"}[t]
}

var extensions = [...][]string{
	Model:    {".glb", ".gltf", ".vrm", ".fbx", ".obj", ".dae", ".stl", ".ply", ".bvh", ".blend"},
	Image:    {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".tif", ".tiff", ".dds", ".ktx2", ".hdr", ".exr"},
	Material: {".material.yaml"},
	Scene:    {".scene.yaml"},
	Support:  {".bin", ".glbin", ".glbuf", ".buf", ".dat", ".mtl", ".terrain"},
}

// Extensions lists the endings of the type's file names.
func (t Type) Extensions() []string { return extensions[t] }

// TileSuffix ends the name of a terrain's tile, which is not listed as an asset but whose changes are reported.
const TileSuffix = ".tile"

// TypeOf returns the type of the file with this name.
func TypeOf(name string) Type {
	t, _ := classify(name)
	return t
}

// Ext returns the ending of a name in its own letter case. That of a scene is ".scene.yaml".
func Ext(name string) string {
	_, ext := classify(name)
	return ext
}

// Stem returns a file's name without folder and ending.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), Ext(name)) }

func classify(name string) (Type, string) {
	for t, endings := range extensions {
		for _, ending := range endings {
			if at := len(name) - len(ending); at >= 0 && strings.EqualFold(name[at:], ending) {
				return Type(t), name[at:]
			}
		}
	}
	return Unknown, path.Ext(name)
}

// Ignored reports whether a file or folder name is hidden, or a program's temporary file.
func Ignored(base string) bool {
	if base == "" || base[0] == '.' || base[0] == '~' || base == "node_modules" || base == "__MACOSX" {
		return true
	}
	// Blender saves to .blend@, and keeps the versions before as .blend1 and so on.
	if ext := path.Ext(base); ext != ".blend" && strings.TrimRight(ext, "@0123456789") == ".blend" {
		return true
	}
	inner := strings.ToLower(path.Ext(Stem(base)))
	return inner == ".tmp" || inner == ".temp" || inner == ".part"
}
