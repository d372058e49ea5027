package assimp

// #include "library.h"
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// converter turns Assimp's scene into a model. It runs in the child, which never frees the scene.
type converter struct {
	scene  *C.struct_aiScene
	model  *assets.Model
	space  space
	nodes  []node         // for each of the model's
	byName map[string]int // the model's node for each of Assimp's names
	meshes map[string]int
	maps   []separateMaps
	images map[string]*assets.Image
	used   map[materialUse]int
}

func convert(data []byte) (res *response, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file is corrupt: %v", cause)
		}
	}()
	if err := openLibrary(); err != nil || len(data) == 0 {
		return &response{}, err
	}
	c := converter{
		model:  &assets.Model{},
		byName: map[string]int{}, meshes: map[string]int{}, images: map[string]*assets.Image{}, used: map[materialUse]int{},
	}
	if c.scene, err = open(data); err != nil {
		return nil, err
	}
	c.readNodes()
	for i := range c.nodes {
		if err := c.readMeshes(i); err != nil {
			return nil, fmt.Errorf("node %q: %w", c.model.Nodes[i].Name, err)
		}
	}
	for _, animation := range list(c.scene.mAnimations, c.scene.mNumAnimations) {
		c.model.Clips = append(c.model.Clips, c.readClip(animation))
	}
	if len(c.nodes) == 0 {
		return nil, errors.New("it holds no triangles")
	}
	return &response{Model: c.model, Maps: c.maps}, nil
}

func open(data []byte) (*C.struct_aiScene, error) {
	const name = "model.dae"
	scene := C.import_from_memory(C.CString(name), (*C.char)(unsafe.Pointer(&data[0])), C.size_t(len(data)))
	if scene != nil && scene.mRootNode != nil {
		return scene, nil
	}
	cause := strings.TrimSpace(strings.ToValidUTF8(C.GoString(C.last_error()), "?"))
	if strings.Contains(cause, "bad_alloc") {
		return nil, errMemory
	}
	cause = strings.Join(strings.Fields(strings.ReplaceAll(cause, name, "the file")), " ")
	return nil, fmt.Errorf("the file is truncated or corrupt: %.300s", cause)
}

// list views a C array.
func list[T any](first *T, count C.uint) []T {
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, count)
}

func text(s *C.struct_aiString) string {
	return imported.Name(C.GoStringN(&s.data[0], C.int(min(int(s.length), len(s.data)))))
}

func vector(v C.struct_aiVector3D) mgl64.Vec3 {
	return mgl64.Vec3{float64(v.x), float64(v.y), float64(v.z)}
}

func matrix(m *C.struct_aiMatrix4x4) geom.Affine {
	var out geom.Affine
	for i := range out {
		out[i] = float64(m.rows[i%3][i/3])
	}
	return out
}

func (c *converter) warn(format string, args ...any) {
	const most = 50
	if len(c.model.Warnings) < most {
		c.model.Warnings = append(c.model.Warnings, fmt.Sprintf(format, args...))
	}
}
