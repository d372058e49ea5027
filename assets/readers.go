package assets

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// reader is the way that one model format is read.
type reader struct {
	read Importer
	// cached keeps the result in the import cache. It pays where reading costs much more than copying.
	cached bool
	// readsImages lets read ask for image files, besides buffers and material libraries, and for the libraries that a .blend file links.
	readsImages bool
}

// builtInReader is the table of the model formats that every program reads, by lower-case extension.
// The catalog lists the same extensions.
func builtInReader(ext string) (r reader, found bool) {
	switch ext {
	case ".gltf", ".glb", ".vrm":
		r = reader{read: importGLTF}
	case ".fbx":
		r = reader{read: importFBX, cached: true, readsImages: true}
	case ".obj":
		r = reader{read: importOBJ, cached: true, readsImages: true}
	case ".stl":
		r = reader{read: importSTL}
	case ".ply":
		r = reader{read: importPLY}
	case ".blend":
		r = reader{read: importBlend, cached: true, readsImages: true}
	case ".bvh":
		r = reader{read: importBVH}
	}
	return r, r.read != nil
}

var errLFSPointer = errors.New("it is a Git LFS pointer; run git lfs pull")

func isLFSPointer(data []byte) bool { return bytes.HasPrefix(data, []byte("version https://git-lfs")) }

// readerFor chooses the reader of a file. One that the program added comes before a built-in one.
func (l *Library) readerFor(ext string, data []byte) (reader, error) {
	switch {
	case len(data) == 0:
		return reader{}, errors.New("the file is empty")
	case isLFSPointer(data):
		return reader{}, errLFSPointer
	case bytes.HasPrefix(data, []byte("glTF")):
		ext = ".glb" // a baked project holds every model as GLB, under its own name
	case l.options.Importers[ext] != nil:
		return reader{read: l.options.Importers[ext], cached: true, readsImages: true}, nil
	}
	if r, found := builtInReader(ext); found {
		return r, nil
	}
	if catalog.TypeOf(ext) == catalog.Model {
		return reader{}, fmt.Errorf("this program cannot read %s files; `diorama bake` packs a project with every model as GLB", ext)
	}
	return reader{}, fmt.Errorf("it is not a model: the known types are %s", strings.Join(catalog.Model.Extensions(), ", "))
}
