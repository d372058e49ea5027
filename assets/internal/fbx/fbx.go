// Package fbx reads FBX files, binary and ASCII, of versions 6.1 to 7.7.
//
// A file is parsed into elements, the elements into connected objects, and those are converted to a scene.
// What the scene cannot hold is folded away: pivots and scale inheritance go into plain transforms,
// and curves and layers are sampled into linear keys.
package fbx

import (
	"context"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// Read converts an FBX file.
func Read(ctx context.Context, data []byte) (*imported.Scene, error) {
	return imported.Read(ctx, len(data), func(budget *imported.Budget) *imported.Scene {
		r := reader{
			file: &file{Budget: budget}, Scene: &imported.Scene{},
			nodeOf: map[*object]*node{}, meshes: map[meshKey]*mesh{}, materials: map[materialKey]int{},
			images: map[string]*imported.Image{}, curves: map[*object]*curve{},
		}
		r.parse(data)
		r.readHeader()
		r.readObjects()
		r.readNodes()
		takes := r.readTakes()
		r.placeNodes(takes)
		r.readMeshes()
		r.readAttachments()
		r.writeRestPose()
		r.sampleTakes(takes)
		r.warnOfUnsupported()
		r.SettleMaterials()
		return r.Scene
	})
}

// reader converts one file.
type reader struct {
	*file
	*imported.Scene

	ticksPerSecond float64
	fromBlender    bool
	space          space

	objects []*object
	byID    map[objectID]*object
	top     *object // what root models are connected to

	nodes     []*node // depth first
	nodeOf    map[*object]*node
	meshes    map[meshKey]*mesh
	materials map[materialKey]int
	images    map[string]*imported.Image
	embedded  map[string]*object // the videos that have content, by file name
	curves    map[*object]*curve
}

func checkVersion(version int) {
	const oldest = 6000
	if version < oldest {
		imported.Fail("FBX version %d.%d is too old; export it again as FBX 6.1 or later, or as glTF", version/1000, version%1000/100)
	}
}

func (r *reader) readHeader() {
	const newest = 7700
	if r.version > 0 {
		checkVersion(r.version)
	}
	header := r.root.child("FBXHeaderExtension")
	switch hasObjects := r.root.child("Objects") != absent; {
	case !hasObjects:
		imported.Fail("the file is truncated or corrupt: it has no Objects section")
	case r.root.child("Connections") == absent:
		imported.Fail("the file is truncated or corrupt: it has no Connections section")
	case r.version > newest:
		r.Warn("FBX version %d.%d is newer than 7.7, and is read as that", r.version/1000, r.version%1000/100)
	}
	r.fromBlender = strings.HasPrefix(r.first(header.child("Creator")).text, "Blender")

	// A file may opt into the newer, shorter tick; 127 keeps the old one.
	r.ticksPerSecond = 46186158000
	if v := r.first(header.child("OtherFlags").child("TCDefinition")); v.isNumber() && v.integer != 127 && r.version >= 7700 {
		r.ticksPerSecond = 141120000
	}
}

func (r *reader) warnOfUnsupported() {
	for _, o := range r.objects {
		switch {
		case o.name == "Constraint":
			r.Warn("the constraint %q (%s) is not evaluated; bake it when exporting", o.title(), imported.Name(o.kind))
		case o.name == "Deformer" && o.kind == "VertexCacheDeformer":
			r.Warn("the geometry cache %q is not played", o.title())
		case o.name == "Model" && (strings.Contains(o.kind, "Nurb") || o.kind == "Patch" || o.kind == "Line"):
			r.Warn("%q is a curve or a NURBS surface (%s), which is not drawn; convert it to polygons", o.title(), imported.Name(o.kind))
		case o.name == "Model" && o.kind == "LodGroup":
			r.Warn("%q is a LOD group, of which every level is drawn", o.title())
		case r.nodeOf[o] != nil && r.nodeOf[o].mesh != nil && o.number("Visibility", 1) == 0:
			r.Warn("%q is hidden in the file, but is drawn unless the model's hidden field lists it", o.title())
		case o.name == "Audio":
			r.Warn("the audio clip %q is left out", o.title())
		}
	}
}
