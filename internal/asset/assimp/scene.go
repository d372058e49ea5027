package assimp

/*
#cgo pkg-config: assimp
#include <assimp/cimport.h>
#include "memory_io.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/charmap"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// converter turns Assimp's scene into a model. It runs in the child, which never frees the scene.
type converter struct {
	scene  *C.struct_aiScene
	format string // the extension
	model  *assets.Model
	space  space
	nodes  []node         // for each of the model's
	byName map[string]int // the model's node for each of Assimp's names, helpers included
	meshes map[string]int
	maps   []separateMaps
	images map[string]*assets.Image
	used   map[materialUse]int
}

func convert(files []file) (res *response, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file is corrupt: %v", cause)
		}
	}()
	c := converter{
		format: path.Ext(files[0].Name), model: &assets.Model{},
		byName: map[string]int{}, meshes: map[string]int{}, images: map[string]*assets.Image{}, used: map[materialUse]int{},
	}
	if c.scene, err = open(files); err != nil {
		return nil, err
	}
	c.readNodes(files[0].Name)
	for i := range c.nodes {
		if err := c.readMeshes(i); err != nil {
			return nil, fmt.Errorf("node %q: %w", c.model.Nodes[i].Name, err)
		}
	}
	for _, animation := range list(c.scene.mAnimations, c.scene.mNumAnimations) {
		c.model.Clips = append(c.model.Clips, c.readClip(animation))
	}
	if hasNodes := c.format == ".fbx" || c.format == ".dae"; c.model.Triangles() == 0 && (!hasNodes || len(c.nodes) == 0) {
		return nil, errors.New("it holds no triangles")
	}
	return &response{Model: c.model, Maps: c.maps}, nil
}

func open(files []file) (*C.struct_aiScene, error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	table := make([]C.memory_file, len(files)+1)
	for i, f := range files {
		data := unsafe.SliceData(f.Data)
		pins.Pin(data)
		table[i] = C.memory_file{name: C.CString(f.Name), data: (*C.char)(unsafe.Pointer(data)), size: C.size_t(len(f.Data))}
	}
	scene := C.import_from_memory(&table[0])
	if scene != nil && scene.mRootNode != nil {
		return scene, nil
	}
	cause := strings.TrimSpace(strings.ToValidUTF8(C.GoString(C.aiGetErrorString()), "?"))
	if strings.Contains(cause, "bad_alloc") {
		return nil, errMemory
	}
	cause = strings.Join(strings.Fields(strings.ReplaceAll(cause, files[0].Name, "the file")), " ")
	return nil, fmt.Errorf("the file is truncated or corrupt: %.300s", cause)
}

// list views a C array.
func list[T any](first *T, count C.uint) []T {
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, count)
}

// text reads a string that is not UTF-8 as Windows-1252, which older tools write.
func text(s *C.struct_aiString) string {
	value := C.GoStringN(&s.data[0], C.int(min(int(s.length), len(s.data))))
	if !utf8.ValidString(value) {
		value, _ = charmap.Windows1252.NewDecoder().String(value)
	}
	return value
}

func vector(v C.struct_aiVector3D) mgl64.Vec3 {
	return mgl64.Vec3{float64(v.x), float64(v.y), float64(v.z)}
}

func matrix(m *C.struct_aiMatrix4x4) geom.Affine {
	var out geom.Affine
	for i, v := range [...]C.ai_real{m.a1, m.b1, m.c1, m.a2, m.b2, m.c2, m.a3, m.b3, m.c3, m.a4, m.b4, m.c4} {
		out[i] = float64(v)
	}
	return out
}

// metadata returns a number from the scene's metadata.
func (c *converter) metadata(key string, fallback float64) float64 {
	data := c.scene.mMetaData
	if data == nil {
		return fallback
	}
	keys := list(data.mKeys, data.mNumProperties)
	for i, entry := range list(data.mValues, data.mNumProperties) {
		if text(&keys[i]) != key {
			continue
		}
		switch entry.mType {
		case C.AI_INT32:
			return float64(*(*int32)(entry.mData))
		case C.AI_FLOAT:
			return float64(*(*float32)(entry.mData))
		case C.AI_DOUBLE:
			return *(*float64)(entry.mData)
		}
	}
	return fallback
}

func (c *converter) warn(format string, args ...any) {
	const most = 50
	if len(c.model.Warnings) < most {
		c.model.Warnings = append(c.model.Warnings, fmt.Sprintf(format, args...))
	}
}
